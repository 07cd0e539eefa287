"""Upper bounds on the instructions of a pairing. Counts under emulation are deterministic."""

import pytest

from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.emulation.counting import count_calls

from .matrix import every_target, exhaustive

pytestmark = pytest.mark.slow

MILLIONS = {
    "aarch64": {"bn254_nogami": 2.3, "bls12_381": 5.5},
    "armv7a": {"bn254_nogami": 5, "bls12_381": 13},
    "armv5": {"bn254_nogami": 7, "bls12_381": 20},
    "x86": {"bn254_nogami": 9, "bls12_381": 26},
    "riscv32": {"bn254_nogami": 16, "bls12_381": 44},
    "riscv64": {"bn254_nogami": 5, "bls12_381": 12.5},
}


@every_target
@pytest.mark.parametrize("curve", ["bn254_nogami", exhaustive("bls12_381")])
def test_a_pairing_is_within_its_budget(firmware, target, curve):
    built = firmware(target, (curve, "speed", "pairing"))
    [counts] = count_calls(built, select_calls(public_calls(built.package, curve), ["pairing"]))
    assert counts.instructions <= MILLIONS[target][curve] * 1e6
