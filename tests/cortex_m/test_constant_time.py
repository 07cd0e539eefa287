"""The same instructions run, and touch the same addresses, whatever the secrets are."""

import shutil
from array import array
from random import Random

import pytest
import unicorn

from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.emulation.counting import operands, start_driver

pytestmark = pytest.mark.slow

LIMB_BYTES = 20
SECRETS = {"fp12_in": 12, "g1_affine_in": 2, "g2_affine_in": 4, "noise": 2}
"""The inputs, and how many elements of Fp each has."""


def trace(machine, call, elements):
    """Of blocks and of accesses, when the inputs are made of what `elements` returns."""
    for symbol, count in SECRETS.items():
        limbs = b"".join(elements().to_bytes(LIMB_BYTES, "little") for _ in range(2 * count))
        machine.write(machine.image.symbols[symbol], limbs)
    seen = array("I")
    accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
    with (
        machine.watching(unicorn.UC_HOOK_BLOCK, lambda _, address, *rest: seen.append(address)),
        machine.watching(accesses, lambda _, kind, address, *rest: seen.append(address)),
    ):
        machine.call(*operands(machine, call))
    return seen


def leaking_calls(built, p, names):
    """Zeros, which as points are the identity, against random limbs."""
    calls = select_calls(public_calls(built.package, "bn158"), names)
    machine = start_driver(built, calls)
    rng = Random(0)
    leaks = []
    for call in calls:
        zeros = trace(machine, call, lambda: 0)
        assert zeros
        if zeros != trace(machine, call, lambda: rng.randrange(p)):
            leaks.append(call.name)
    return leaks


@pytest.mark.parametrize(
    ("target", "optimize", "cc", "whole"),
    [
        ("cortex-m33", "speed", "gcc", True),
        ("cortex-m33", "size", "zig", False),
        ("cortex-m4", "speed", "clang", False),
        pytest.param("cortex-m4", "size", "clang", False, marks=pytest.mark.exhaustive),
        ("cortex-m0plus", "speed", "clang", False),
        ("cortex-m0plus", "size", "gcc", True),
    ],
)
def test_the_trace_is_the_same(generated, firmware, proved, target, optimize, cc, whole):
    verbs = ("add", "sub", "neg", "mul", "sqr", "inv", "is_zero", "equal", "to_bytes")
    names = [
        *(f"fp12_{verb}" for verb in verbs),
        "g?_affine_*",
        "g?_to_xy",
        *["pairing_randomized"] * whole,
    ]
    built = firmware(generated("bn158", target, optimize), cc)
    assert leaking_calls(built, proved("bn158").p, names) == []


@pytest.mark.parametrize(
    "leak",
    [
        "if (p->x.limb[0]) { bn158_fp_sqr(&out->x, &p->x); }",
        "out->x.limb[0] = ((const volatile uint8_t *)p)[p->x.limb[0] & 15];",
    ],
    ids=["branch", "address"],
)
def test_a_planted_leak_is_caught(generated, firmware, proved, tmp_path, leak):
    folder = shutil.copytree(generated("bn158", "cortex-m4", "size"), tmp_path / "package")
    signature = "void bn158_leak(bn158_g1_affine *out, const bn158_g1_affine *p)"
    with open(folder / "include/bn158.h", "a") as header:
        header.write(f"{signature};\n")
    (folder / "src/leak.c").write_text(f'#include "bn158.h"\n{signature} {{ {leak} }}\n')
    assert leaking_calls(firmware(folder), proved("bn158").p, ["leak"]) == ["leak"]
