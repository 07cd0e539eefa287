"""The goals that the feature blst adds to a package's Makefile and CMakeLists.txt."""

import shlex
import shutil
import tomllib

import pytest

from tests.support.builds import require, run

pytestmark = pytest.mark.slow

INSTALLED = {
    "include/bls12_381-blst/blst.h",
    "include/bls12_381-blst/blst_aux.h",
    "lib/bls12_381-blst/libblst.a",
}
STD, NO_THREADS = 'feature="std"', 'feature="no-threads"'
PROGRAM = """
#include <blst.h>
int main(void) { return !blst_p1_in_g1(blst_p1_generator()); }
"""


@pytest.fixture
def copy(blst_package, blst_archive, tmp_path):
    """A package in a folder with an awkward name. Its archive is already built."""
    folder = shutil.copytree(blst_package, tmp_path / """it's "a" \\n $name, #1 é""")
    (folder / "build").mkdir()
    shutil.copy(blst_archive, folder / "build")
    return folder


def make(folder, *arguments):
    run("make", "-sC", folder, "--assume-old=build/libblst.a", *arguments)


def cargo_settings(folder, *variables):
    """For each target, what replaces the build script."""
    make(folder, "blst", *variables)
    targets = tomllib.loads((folder / "build/blst-cargo.toml").read_text())["target"]
    return {name: table["blst"] for name, table in targets.items()}


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


def test_cargo_gets_absolute_paths_that_follow_the_folder(copy):
    cargo_settings(copy)
    moved = copy.rename(copy.with_name(f"{copy.name} moved"))
    [settings] = cargo_settings(moved).values()
    assert settings["rustc-link-search"] == [f"native={moved}/build"]
    assert (settings["BINDINGS"], settings["C_SRC"]) == (f"{moved}/include", f"{moved}/src")


def test_the_settings_change_with_the_archive(copy):
    """Otherwise Cargo and Go would keep the programs that they linked with the old one."""
    files = copy / "build/blst-cargo.toml", copy / "build/blst-go.env"
    make(copy, "blst")
    before = [file.read_text() for file in files]
    (copy / "build/libblst.a").write_bytes(b"!<arch>\n")
    make(copy, "blst")
    assert not {file.read_text() for file in files} & set(before)


@pytest.mark.parametrize(
    ("compiler", "target", "features"),
    [
        ("aarch64-linux-gnu-gcc", "aarch64-unknown-linux-gnu", [STD]),
        ("arm-linux-gnueabihf-gcc", "armv7-unknown-linux-gnueabihf", [STD]),
        ("i686-linux-gnu-gcc", "i686-unknown-linux-gnu", [STD]),
        ("riscv64-linux-gnu-gcc", "riscv64gc-unknown-linux-gnu", [STD]),
        ("x86_64-w64-mingw32-gcc", "x86_64-pc-windows-gnu", [STD]),
        ("clang --target=arm64-apple-macos -nostdlibinc", "aarch64-apple-darwin", [STD]),
        ("clang --target=wasm32-wasi", "wasm32-wasip1", [STD, NO_THREADS]),
        ("clang --target=wasm32", "wasm32-unknown-unknown", []),
        ("arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard", "thumbv7em-none-eabihf", []),
    ],
)
def test_the_compiler_names_the_target_for_cargo(copy, compiler, target, features):
    require(compiler.split()[0])
    assert cargo_settings(copy, f"CC={compiler}")[target]["rustc-cfg"] == features


def test_the_user_may_name_several_targets_for_cargo(copy):
    targets = ["x86_64-unknown-linux-musl", "x86_64-unknown-none"]
    assert list(cargo_settings(copy, f"RUST_TARGET={' '.join(targets)}")) == targets


def test_go_gets_the_paths_and_keeps_the_users_flags(copy, need):
    """Go itself cannot take a double quote or a backslash in a path."""
    need("go")
    folder = copy.rename(copy.with_name("it's a $name"))
    make(folder, "blst")
    script = 'export CGO_CFLAGS=-O1 CGO_LDFLAGS=-lm; . "$0"; go env CGO_CFLAGS CGO_LDFLAGS'
    printed = run("sh", "-c", script, folder / "build/blst-go.env").stdout
    [stand_ins, _checksum, users_flag], link_flags = map(shlex.split, printed.splitlines())
    assert (stand_ins, users_flag) == (f"-I{folder}/build/blst-go", "-O1")
    assert link_flags == [f"{folder}/build/libblst.a", "-lm"]


def test_make_installs_beside_a_real_blst_and_cleans_up(copy, tmp_path):
    root, source, program = tmp_path / "usr", tmp_path / "main.c", tmp_path / "main"
    make(copy, "blst", "install-blst", f"PREFIX={root}")
    assert files_under(root) == INSTALLED
    source.write_text(PROGRAM)
    folders = f"-I{root}/include/bls12_381-blst", f"-L{root}/lib/bls12_381-blst"
    run("cc", *folders, source, "-lblst", "-o", program)
    run(program)
    make(copy, "clean")
    assert not (copy / "build").exists()


def test_cmake_links_and_installs_it_on_request(blst_package, tmp_path):
    build, root = tmp_path / "build", tmp_path / "usr"
    (tmp_path / "main.c").write_text(PROGRAM)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        project(user C)
        add_subdirectory("{blst_package}" package)
        target_compile_definitions(bls12_381_library PRIVATE BLS12_381_NO_ADX)
        add_executable(main main.c)
        add_library(module SHARED main.c)
        target_link_libraries(main bls12_381::blst)
        target_link_libraries(module bls12_381::blst)
    """)
    options = "-DBLS12_381_INSTALL=ON", "-DCMAKE_INSTALL_LIBDIR=lib"
    run("cmake", "-S", tmp_path, "-B", build, *options)
    run("cmake", "--build", build, "--target", "main", "module")
    run(build / "main")
    run("cmake", "--install", build, "--component", "blst", "--prefix", root)
    assert files_under(root) == INSTALLED


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", ["cortex-m33", "wasm32", "aarch64", "riscv32", "c32"])
def test_the_archive_builds_for_other_targets(blst_package_for, make_blst, target):
    archive = make_blst(blst_package_for(target))
    assert " T blst_pairing_finalverify" in run("llvm-nm", archive).stdout
