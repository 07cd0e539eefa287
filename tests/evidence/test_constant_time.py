"""Under valgrind, with the inputs marked undefined, no branch or address depends on them."""

import re

import pytest

from .builds import Variant, variants
from .tour import take_tour

pytestmark = pytest.mark.slow

SUBJECTS = [
    *variants("bls12_381", "x86_64", "c64"),
    *variants("alt_bn128", "c32"),
    *variants("fp256bn", "c64"),
    *variants("bn158", "c64", optimize="size", coordinates="affine"),
    *variants("alt_bn128", "c64", optimize="size"),
]
OTHER_LEVELS = [Variant("alt_bn128", "c64", "portable")]


@pytest.fixture
def complaints(build, reference_of):
    """How many times valgrind complains during the tour, and the finished process."""

    def count(variant, compiler, flags, *extra):
        built = build(variant, compiler, flags)
        if variant.path == "adx":
            extra += "-DASSUME_ADX", f"-Wl,--wrap={built.prefix}_has_adx"
        program = built.program("tour", "-DSECRET", *extra)
        done = take_tour(program, reference_of(variant.curve), variant.path, ["valgrind"])
        assert done.returncode == 0
        return int(re.search(r"ERROR SUMMARY: (\d+)", done.stderr)[1]), done

    return count


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("variant", SUBJECTS, ids=str)
def test_nothing_depends_on_a_secret(variant, compiler, complaints):
    errors, done = complaints(variant, compiler, ("-O2", "-fPIC"))
    assert errors == 0, done.stderr


@pytest.mark.parametrize("level", ["-O1", "-O3", "-Os", "-O2 -flto"])
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("variant", OTHER_LEVELS, ids=str)
def test_no_optimiser_turns_a_mask_into_a_branch(variant, compiler, level, complaints):
    errors, done = complaints(variant, compiler, tuple(level.split()))
    assert errors == 0, done.stderr


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("variant", SUBJECTS[:1], ids=str)
def test_a_planted_branch_is_caught_on_every_result(variant, compiler, complaints):
    """So the marks reach through each function, and a clean report means something."""
    errors, done = complaints(variant, compiler, ("-O2", "-fPIC"), "-DPLANT_BRANCH")
    public = ("backend", "empty_product_is_one")
    assert errors == sum(not line.startswith(public) for line in done.stdout.splitlines())
