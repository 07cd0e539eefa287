import re

import pytest


@pytest.mark.slow
@pytest.mark.usefixtures("board")
@pytest.mark.parametrize("name", ["mps2-an505", "microbit"])
def test_it_boots_and_passes(make, name):
    output = make("firmware", "run", f"BOARD={name}")
    for line in ("kernels in RAM: N", "pairings: N checks", "N passed, 0 failed", "taken: N"):
        assert re.search(line.replace("N", r"[1-9]\d*"), output), output
