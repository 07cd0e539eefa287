"""Other people's builds: a C library, shared objects, other object formats, make and CMake."""

import os
import re
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from pairsmith.targets import PROCESSORS, TARGETS

from tests.support.builds import cases
from tests.support.cross import CROSS, FOR_SIZE, WHOLE, without_layers

pytestmark = pytest.mark.slow

# Debian has no C library for RV32 or SPARC V8.
WITH_LIBC = [name for name in CROSS if not TARGETS[name].cross.is_freestanding]


def run(*command):
    environment = {name: value for name, value in os.environ.items() if name != "CC"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def gcc(need, target):
    cross = TARGETS[target].cross
    need(f"{cross.triple}-gcc", x86_64=True)
    return [f"{cross.triple}-gcc", *cross.flags]


@pytest.mark.parametrize(
    ("target", "flags"),
    [
        *((name, "-mbranch-protection=standard" * (name == "aarch64")) for name in WITH_LIBC),
        # The other state than the compiler's default.
        ("armv7a", "-marm"),
        ("armv5", "-mthumb"),
    ],
)
def test_make_cross_compiles_and_tests_with_a_c_library(
    generated, gcc, need, tmp_path, target, flags
):
    qemu = PROCESSORS[target].qemu[0]
    need("make", qemu)
    folder = without_layers(generated(target, FOR_SIZE), tmp_path, '(?!fp|gt")')
    printed = run("make", "-C", folder, "test", f"CFLAGS=-O1 -fPIC {flags}", f"RUNNER={qemu}")
    assert re.search(r"[1-9]\d* passed, 0 failed", printed)
    assert " verify . " in run("make", "-C", folder, "test", "PAIRSMITH=echo")


@pytest.mark.parametrize("target", cases(slow=["aarch64", "armv5", "x86"], exhaustive=CROSS))
def test_a_shared_library_needs_no_writable_code_and_no_runtime(generated, gcc, tmp_path, target):
    folder, shared = generated(target, WHOLE), tmp_path / "library.so"
    strict = "-shared", "-nostdlib", "-Wl,-z,text,--fatal-warnings"
    sources = sorted(folder.glob("src/*.[cS]"))
    warnings = "-Wall", "-Wextra", "-Werror"
    run(*gcc, "-Os", "-fPIC", *warnings, f"-I{folder}/include", *strict, *sources, "-o", shared)
    assert re.search(r"GNU_STACK .* RW +0x", run("readelf", "--wide", "--segments", shared))
    with open(shared, "rb") as file:
        symbols = list(ELFFile(file).get_section_by_name(".dynsym").iter_symbols())
    needed = {symbol.name for symbol in symbols if symbol["st_shndx"] == "SHN_UNDEF"}
    assert needed - {"", "__stack_chk_fail", "__stack_chk_guard"} <= {"memcpy", "memset"}


@pytest.mark.parametrize("target", ["aarch64"])
def test_branch_protection_stays_on(generated, gcc, tmp_path, target):
    [source] = generated(target, FOR_SIZE).glob("src/*.S")
    run(*gcc, "-mbranch-protection=standard", "-c", source, "-o", tmp_path / "kernels.o")
    assert "BTI, PAC" in run("readelf", "--notes", tmp_path / "kernels.o")
    listing = run("aarch64-linux-gnu-objdump", "-d", tmp_path / "kernels.o")
    assert set(re.findall(r"<fp256bn_\w+>:\n\s+0:\s+\w+\s+(.*)", listing)) == {"bti\tc"}


@pytest.mark.parametrize(
    ("triple", "stem"),
    [("arm64-apple-macos11", "_bn158_a64"), ("aarch64-windows-msvc", "bn158_a64")],
)
def test_aarch64_assembles_for_other_systems(generated, need, tmp_path, triple, stem):
    need("clang", "llvm-nm")
    symbols = ""
    for source in generated("aarch64", WHOLE).glob("src/*.S"):
        assert run("clang", f"--target={triple}", "-c", source, "-o", tmp_path / "kernels.o") == ""
        symbols += run("llvm-nm", tmp_path / "kernels.o")
    assert f" T {stem}_fp_mul\n" in symbols
    assert f" T {stem}_fr_mul\n" in symbols


@pytest.mark.parametrize("target", ["aarch64"])
def test_cmake_cross_compiles(generated, gcc, need, tmp_path, target):
    need("cmake", "qemu-aarch64")
    folder, build = (
        without_layers(generated(target, FOR_SIZE), tmp_path, "(?!fp)"),
        tmp_path / "build",
    )
    settings = {
        "SYSTEM_NAME": "Linux",
        "C_COMPILER": gcc[0],
        "BUILD_TYPE": "Debug",
        "EXE_LINKER_FLAGS": "-static",
        "CROSSCOMPILING_EMULATOR": "qemu-aarch64",
    }
    run("cmake", folder, "-B", build, *(f"-DCMAKE_{name}={to}" for name, to in settings.items()))
    run("cmake", "--build", build)
    assert "0 tests failed out of 1" in run("ctest", "--test-dir", build)
