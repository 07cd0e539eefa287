"""Upper bounds on one pairing. Counts under emulation are deterministic."""

from dataclasses import asdict

import pytest

from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.cortex_m.counting import count_calls

pytestmark = pytest.mark.slow

FIGURES = ("instructions", "cycles", "flash", "stack")
BUDGETS = {
    ("bn254_nogami", "cortex-m33", "speed"): (4_200_000, 6_400_000, 48_000, 8_000),
    ("bn254_nogami", "cortex-m33", "size"): (8_000_000, None, 10_000, 2_200),
    ("bls12_381", "cortex-m4", "speed"): (10_000_000, 14_000_000, 64_000, 12_000),
    ("bls12_381", "cortex-m4", "size"): (20_000_000, None, 9_800, 4_096),
    # The goal is 30M instructions, which only the speed profile reaches: see docs/cortex-m.md.
    ("bn254_nogami", "cortex-m0plus", "size"): (41_000_000, None, 13_000, 2_200),
    ("bn254_nogami", "cortex-m0plus", "speed"): (30_000_000, None, None, None),
}


@pytest.mark.parametrize("build", BUDGETS, ids="-".join)
def test_a_pairing_is_within_its_budget(generated, firmware, build):
    folder = generated(*build)
    calls = select_calls(public_calls(folder, build[0]), ["pairing"])
    [counts] = map(asdict, count_calls(firmware(folder), calls))
    limits = dict(zip(FIGURES, BUDGETS[build], strict=True))
    over = {name: counts[name] for name, limit in limits.items() if limit and counts[name] > limit}
    assert over == {}, limits
