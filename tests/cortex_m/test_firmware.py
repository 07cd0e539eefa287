"""examples/firmware, on QEMU's boards."""

import re
import shlex
import subprocess
import sys

import pytest


@pytest.mark.slow
@pytest.mark.parametrize("board", ["mps2-an505", "microbit"])
def test_it_boots_and_passes(root, need, tmp_path, board):
    need("make", "arm-none-eabi-gcc", "qemu-system-arm")
    pairsmith = shlex.join([sys.executable, "-m", "pairsmith"])
    result = subprocess.run(
        ["make", "run", f"BOARD={board}", f"BUILD={tmp_path}", f"PAIRSMITH={pairsmith}"],
        cwd=root / "examples/firmware",
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stdout
    for line in ("kernels in RAM: N", "pairings: N checks", "N passed, 0 failed", "taken: N"):
        assert re.search(line.replace("N", r"[1-9]\d*"), result.stdout), result.stdout
