import shlex
import subprocess
import sys

import pytest


@pytest.fixture
def make(root, need, tmp_path, shared_cache):
    """`make(example, *arguments)` is the output of a build under tmp_path."""
    need("make", "cc")
    settings = {
        "BUILD": tmp_path,
        "PYTHON": sys.executable,
        "PAIRSMITH": shlex.join([sys.executable, "-m", "pairsmith"]),
    }

    def run(example, *arguments, succeeds=True):
        result = subprocess.run(
            ["make", "-s", *(f"{name}={value}" for name, value in settings.items()), *arguments],
            cwd=root / "examples" / example,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
        )
        assert (result.returncode == 0) == succeeds, result.stdout
        assert "[-W" not in result.stdout, result.stdout
        return result.stdout

    return run


@pytest.fixture
def board(need):
    need("arm-none-eabi-gcc", "qemu-system-arm")
