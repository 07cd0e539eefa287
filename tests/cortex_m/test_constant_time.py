"""The same instructions run, and touch the same addresses, whatever the secrets are."""

import shutil

import pytest

from ..probes import leaking_calls

pytestmark = pytest.mark.slow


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
