"""Choosing algorithms for a stack, and binding a prefix to a library."""

import re
from dataclasses import replace

import pytest

from pairsmith.errors import Refusal
from pairsmith.kinds.prime import PrimeKind
from pairsmith.package import compiling, contents
from pairsmith.package.compiling import compile_library
from pairsmith.package.folder.manifest import Sampling
from pairsmith.package.options import prefixes, resolve_options

PLACEHOLDER = prefixes.placeholder_outside("")


def options(target="c32", prefix=PLACEHOLDER, **others):
    return resolve_options(target=target, prefix=prefix, final_exponent="fast", **others)


@pytest.fixture
def library(proved):
    return lambda **others: compile_library(proved("bn158"), options(**others), None)


def deepest(library):
    return max(library.stack_bytes.values())


def test_a_refused_stack_names_the_least_that_fits(library):
    with pytest.raises(Refusal) as refusal:
        library(optimize="size", max_stack=100)
    least = int(re.search(r"--max-stack (\d+)", refusal.value.fix)[1])
    assert deepest(library(optimize="size", max_stack=least)) == least
    with pytest.raises(Refusal):
        library(optimize="size", max_stack=least - 1)


@pytest.mark.slow
def test_a_small_stack_first_shortens_the_blocks_and_then_changes_the_profile(library):
    free = library()
    shorter = library(max_stack=deepest(free) - 1)
    assert shorter.block < free.block
    assert not shorter.for_size and not shorter.warning
    tight = library(max_stack=deepest(library(optimize="size")))
    assert tight.for_size and "size profile" in tight.warning


@pytest.mark.slow
def test_the_lanes_are_there_unless_size_or_the_stack_forbids_it(library):
    assert "avx512" in library(target="x86_64").paths
    assert "avx512" not in library(target="x86_64", optimize="size").paths
    fitted = library(target="x86_64", max_stack=12_000)
    assert deepest(fitted) <= 12_000
    assert "avx512" not in fitted.paths and not any("lane_" in name for name in fitted.files)
    assert "avx512 is left out" in fitted.warning


def test_known_answers_come_from_a_manifest_without_compiling(proved, monkeypatch):
    curve = proved("bn158")
    package = contents.make_package(
        PrimeKind(), curve, options(prefix="p", max_stack=7000), Sampling(count=1)
    )
    assert package.manifest.block < package.manifest.options.target.pairs_in_a_block
    monkeypatch.delattr(compiling, "compile_library")
    tests = contents.known_answer_files(PrimeKind(), curve, package.manifest)
    assert tests and tests.items() <= package.files.items()


@pytest.mark.parametrize(
    ("prefix", "name"), [("spare", "spare_fp"), ("fp12_mul", "fp12_mul_normal_line")]
)
def test_a_prefix_that_would_make_a_private_name_is_refused(proved, prefix, name):
    with pytest.raises(Refusal, match=name):
        contents.make_package(
            PrimeKind(), proved("bn158"), options(prefix=prefix, optimize="size"), Sampling()
        )


@pytest.mark.parametrize("target", ["c64", "x86_64", "cortex-m4"])
def test_short_and_likely_prefixes_are_accepted(library, target):
    files = library(target=target, optimize="size").files
    for prefix in ("p", "P", "fp", "g1", "line", "pairing"):
        prefixes.check_no_clash(files, PLACEHOLDER, prefix)
        assert f"include/{prefix}.h" in prefixes.bind(files, PLACEHOLDER, prefix)


def test_a_name_that_looks_like_the_placeholder_stays_as_it_is(proved):
    curve = replace(proved("bn158"), name=f"my_{PLACEHOLDER}")
    chosen = options(prefix="p", optimize="size", tests=False, ram_section=f".{PLACEHOLDER}0")
    text = "".join(contents.make_package(PrimeKind(), curve, chosen, Sampling()).files.values())
    assert f".{PLACEHOLDER}0" in text
    assert not re.search(r"\bmy_p\b", text)
