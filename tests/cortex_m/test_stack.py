"""The painted stack of every public call, against what its package promises."""

import re

import pytest

from pairsmith.toolchain.emulation.counting import paint_stacks

pytestmark = pytest.mark.slow


def painted(built):
    """With one pair, and with more than a block holds."""
    return paint_stacks(built, [1, built.options.target.pairs_in_a_block + 1])


def beyond_the_readme(built, depths):
    readme = (built.package / "README.md").read_text()
    rows = re.findall(rf"^\| `{built.options.prefix}_(\w+)` \| (\d+) \|$", readme, re.MULTILINE)
    promised = {name: int(size) for name, size in rows}
    assert promised.keys() == depths.keys()
    return {name: (used, promised[name]) for name, used in depths.items() if used > promised[name]}


@pytest.mark.parametrize(
    ("curve", "target", "optimize", "cc", "cflags"),
    [
        ("bn158", "cortex-m33", "speed", "gcc", None),
        ("bn158", "cortex-m33", "size", "zig", None),
        pytest.param("bn158", "cortex-m4", "speed", "clang", None, marks=pytest.mark.exhaustive),
        ("bn158", "cortex-m4", "size", "clang", "-O2"),
        pytest.param("bn158", "cortex-m4", "size", "gcc", "-O2", marks=pytest.mark.exhaustive),
        pytest.param(
            "bn158", "cortex-m0plus", "speed", "clang", None, marks=pytest.mark.exhaustive
        ),
        ("bn158", "cortex-m0plus", "speed", "gcc", None),
        ("bn158", "cortex-m0plus", "size", "gcc", None),
    ],
)
def test_the_readme_holds(generated, firmware, curve, target, optimize, cc, cflags):
    built = firmware(generated(curve, target, optimize), cc, cflags)
    assert beyond_the_readme(built, painted(built)) == {}


def test_it_holds_in_affine_coordinates(generated, firmware):
    built = firmware(generated("bn158", "cortex-m4", "size", "--coordinates", "affine"))
    assert beyond_the_readme(built, painted(built)) == {}


def test_max_stack_holds(generated, firmware):
    built = firmware(generated("bls12_381", "cortex-m33", "speed", "--max-stack", "6144"))
    depths = painted(built)
    assert 12 * 48 < max(depths.values()) <= 6144
    assert beyond_the_readme(built, depths) == {}


def test_the_stack_does_not_grow_with_the_number_of_pairs(generated, firmware):
    built = firmware(generated("bn158", "cortex-m4", "speed"))
    assert paint_stacks(built, [1, 20]) == painted(built)
