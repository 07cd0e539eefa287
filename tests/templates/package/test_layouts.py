"""The sources build however a project lays them out, joins them or instruments them."""

import shutil

import pytest

from pairsmith.package.folder.manifest import Sampling

from tests.support.builds import WARNINGS, attempt, cases, require, run

SYNTAX = ("cc", "-std=c99", *WARNINGS, "-Werror", "-fsyntax-only")


def one_unit(folder, tmp_path, reverse=False):
    unit = tmp_path / "unit.c"
    sources = sorted(folder.glob("src/*.c"), reverse=reverse)
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    return unit


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("name", ["bls12_381", "bls12_381_c64", "bn254_nogami_cortex_m33"])
def test_the_committed_packages_form_one_unit_in_either_order(name, reverse, root, tmp_path):
    run(*SYNTAX, one_unit(root / "generated" / name, tmp_path, reverse))


@pytest.mark.slow
@pytest.mark.parametrize("reverse", [False, True])
def test_so_do_the_lanes_with_every_feature_and_small_characteristic(
    reverse, whole, package, tmp_path
):
    run(*SYNTAX, one_unit(whole("x86_64"), tmp_path, reverse))
    run(*SYNTAX, "-DBN158_LANE_MODEL", one_unit(whole("x86_64"), tmp_path, reverse))
    run(*SYNTAX, one_unit(package("eta3_97", "c64", features=["groups"]), tmp_path, reverse))


@pytest.mark.slow
@pytest.mark.parametrize("reverse", [False, True])
def test_so_does_the_feature_blst(reverse, package, tmp_path):
    folder = package("bls12_381", "x86_64", sampling=Sampling(count=1), features=["blst"])
    run(*SYNTAX, one_unit(folder, tmp_path, reverse))


@pytest.mark.slow
def test_cmakes_unity_build_passes_on_every_path(small, need, tmp_path):
    need("cmake", "ctest", x86_64=True)
    options = "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_BUILD_TYPE=None"
    run("cmake", "-S", small("x86_64"), "-B", tmp_path, *options)
    run("cmake", "--build", tmp_path)
    assert list(tmp_path.glob("CMakeFiles/bn158_library.dir/Unity/*.c"))
    run("ctest", "--no-tests=error", cwd=tmp_path)


def test_no_include_path_is_needed(root, tmp_path):
    folder = root / "generated/alt_bn128_c64"
    run(*SYNTAX, *folder.glob("src/*.c"), *folder.glob("tests/*.c"), cwd=tmp_path)


def test_a_flat_copy_takes_its_own_header_and_no_installed_one(root, tmp_path):
    flat, installed = tmp_path / "flat", tmp_path / "usr/include"
    for part in ("include", "src"):
        shutil.copytree(root / "generated/alt_bn128_c64" / part, flat, dirs_exist_ok=True)
    installed.mkdir(parents=True)
    (installed / "alt_bn128.h").write_text("#error a stale header\n")
    run(*SYNTAX, "-isystem", installed, *flat.glob("*.c"))


@pytest.mark.slow
@pytest.mark.parametrize("target", cases(slow=["c64"], exhaustive=["c32"]))
def test_webassembly_with_no_c_library(target, whole, tmp_path):
    require("clang", "wasm-ld")
    compiler = "clang", "--target=wasm32-unknown-unknown", "-Werror"
    sources = list(whole(target).glob("src/*.c"))
    run(*compiler, "-fsyntax-only", *sources)
    linking = "-O1", "-mbulk-memory", "-nostdlib", "-Wl,--no-entry,--export-all"
    run(*compiler, *linking, *sources, "-o", tmp_path / "library.wasm")


@pytest.mark.slow
def test_memory_sanitizer_sees_what_the_assembly_stores(whole, need, tmp_path):
    need("clang", x86_64=True)
    folder, program = whole("x86_64"), tmp_path / "known_answers"
    compiler = "clang", "-O1", "-fsanitize=memory", *WARNINGS, "-Werror"
    run(*compiler, "-c", *folder.glob("tests/*.c"), *folder.glob("src/*.S"), cwd=tmp_path)
    for flags in ((), ("-DBN158_NO_ADX",)):
        run(*compiler, *flags, one_unit(folder, tmp_path), *tmp_path.glob("*.o"), "-o", program)
        # MemorySanitizer's runtime before clang 18 cannot start under the newest address layouts.
        done = attempt("setarch", "--addr-no-randomize", program)
        assert done.returncode == 0, done.stdout + done.stderr
