"""One package's assembly as ELF, Mach-O and COFF, with unwind data that is true of its code."""

import re
import shutil
from functools import partial
from pathlib import Path

import pytest

from tests.support.builds import STEPPING_EMULATOR, attempt, require, run
from tests.support.frames import (
    frames_by_code,
    frames_by_dwarf,
    routines,
    windows_arm64_codes,
    windows_x64_frames,
)
from tests.support.packages import MINGW, dll_exports, public_functions, sources

pytestmark = pytest.mark.slow

SINGLE_STEP = Path(__file__).parent / "programs/single_step.c"
FEWEST_ROUTINES = [("_adx", 50), ("_baseline", 50), ("_a64", 50), ("_mod_r", 5)]
"""By the end of a file's name. A vector path may take so little work that it has only three."""
both_targets = pytest.mark.parametrize("target", ["x86_64", "aarch64"])


@pytest.fixture(params=["bn158", pytest.param("bls12_638", marks=pytest.mark.exhaustive)])
def subject(request, whole, package):
    """`subject(target)` is a package. The larger curve has frames of more than a page."""
    return whole if request.param == "bn158" else partial(package, request.param)


@pytest.fixture
def assembled(subject, tmp_path):
    def assemble(target, system):
        objects = []
        for source in sources(subject(target), "*.S"):
            objects.append(tmp_path / f"{source.stem}.o")
            done = run("clang", f"--target={target}-{system}", "-c", source, "-o", objects[-1])
            assert done.stderr == ""
            fewest = next((n for end, n in FEWEST_ROUTINES if source.stem.endswith(end)), 2)
            assert len(routines(objects[-1])) > fewest
        assert objects
        return objects

    return assemble


@both_targets
def test_make_links_a_dylib_for_macos(target, small, make, tmp_path):
    require("clang", "lld")
    make(
        small(target),
        "shared",
        CC=f"clang --target={target}-apple-macos11 -ffreestanding -fno-stack-protector",
        LDFLAGS="-fuse-ld=lld -mlinker-version=600 -nostdlib -Wl,-undefined,dynamic_lookup",
        PREFIX="/opt/pairing",
    )
    dylib = tmp_path / "build/libbn158.dylib"

    def symbols(*options):
        return set(run("llvm-nm", "--just-symbol-name", *options, dylib).stdout.split())

    public = {f"_{name}" for name in public_functions(small(target))}
    assert symbols("--extern-only", "--defined-only") == public
    libc = {"_memcpy", "_memset", "___bzero", "_bzero", "dyld_stub_binder", "___chkstk_darwin"}
    assert symbols("--undefined-only") <= libc
    identity = run("llvm-objdump", "--macho", "--dylib-id", dylib).stdout
    assert "/opt/pairing/lib/libbn158.dylib" in identity


def test_aarch64_links_a_dll_for_windows(small, tmp_path):
    folder, dll = small("aarch64"), tmp_path / "bn158.dll"
    flags = "--target=aarch64-windows-msvc", "-O1", "-ffreestanding", "-Wall", "-Wextra", "-Werror"
    run("clang", *flags, f"-I{folder}/include", "-c", *sources(folder), cwd=tmp_path)
    (tmp_path / "system.def").write_text("LIBRARY ntdll.dll\nEXPORTS __chkstk memcpy memset\n")
    run("llvm-dlltool", "-m", "arm64", "-dsystem.def", "-lsystem.lib", cwd=tmp_path)
    inputs = *tmp_path.glob("*.o"), tmp_path / "system.lib", f"/def:{folder}/exports.def"
    run("lld-link", "/dll", "/noentry", "/WX", *inputs, f"/out:{dll}")
    assert dll_exports(dll) == public_functions(folder)


def assert_described(routine, frames, table):
    """A row of the unwind table holds from its offset until the next row's."""
    described = None
    for offset, frame in frames:
        described = table.get(offset, described)
        assert described == frame, f"{routine.name}+{offset}"


@both_targets
@pytest.mark.parametrize("system", ["linux-gnu", "apple-macos11"])
def test_dwarf_describes_every_instruction(target, system, assembled):
    for path in assembled(target, system):
        for routine, table in zip(routines(path), frames_by_dwarf(path), strict=True):
            assert_described(routine, frames_by_code(routine).items(), table)


def test_windows_on_arm64_has_a_code_for_each_step_of_a_frame(assembled):
    def described(instruction):
        instruction = re.sub(r"(\d+), lsl #12", lambda size: str(int(size[1]) << 12), instruction)
        return "nop" if instruction in ("hint #34", "bti c", "str xzr, [sp]") else instruction

    codes, found = {}, []
    for path in assembled("aarch64", "windows-msvc"):
        codes |= windows_arm64_codes(path)
        found += routines(path)
    assert len(codes) == len(found)
    for routine in found:
        *code, _ = map(described, routine.instructions.values())
        prologue, epilogue = codes[routine.name]
        undoing = [step for step in prologue if step != "nop"]
        end = len(code) - len(undoing)
        assert code[: len(prologue)] == prologue, routine.name
        assert not epilogue or epilogue == (4 * end, code[end:]), routine.name
        depths = [depth for depth, _ in frames_by_code(routine).values()]
        assert len(set(depths[len(prologue) : end + 1])) == 1, routine.name


def test_windows_on_x86_64_has_a_code_for_each_step_of_a_frame(assembled):
    """The unwinder reads no codes in an epilogue, which it knows by its form: add, pops, ret."""
    for path in assembled("x86_64", "windows-msvc"):
        tables, found = windows_x64_frames(path), routines(path)
        assert len(tables) == len(found)
        for routine in found:
            code = "".join(f"{text}\n" for text in routine.instructions.values())
            epilogue = re.search(r"(addq \$\w+, %rsp\n)?(popq %\w+\n)*retq\n$", code)[0]
            frames = list(frames_by_code(routine).items())
            start_of_epilogue = len(frames) - epilogue.count("\n")
            assert_described(routine, frames[: start_of_epilogue + 1], tables[routine.name])


def test_an_entry_for_windows_also_saves_rdi_and_rsi(assembled):
    """Stepping through the entries for Linux shows that those save all that they must. The kernels
    on residues are declared with System V's convention, so there the compiler saves the two.
    """

    def saved_by_entries(system):
        objects = assembled("x86_64", system)
        entries = run("llvm-nm", "--extern-only", *objects).stdout.split()
        return {
            routine.name: {name for _, saved in frames_by_code(routine).values() for name in saved}
            for path in objects
            for routine in routines(path)
            if routine.name in entries
        }

    on_linux = saved_by_entries("linux-gnu")
    assert len(on_linux) > 50
    assert saved_by_entries("windows-msvc") == {
        name: saved if "_residue_" in name else saved | {"rdi", "rsi"}
        for name, saved in on_linux.items()
    }


@pytest.fixture(params=["linux", pytest.param("windows", marks=pytest.mark.wine)])
def single_step(request, need, tmp_path):
    """`single_step(source, pattern)` runs the entries whose names match under the unwinder."""
    need("qemu-x86_64", x86_64=True)
    compiler, runner = "cc", STEPPING_EMULATOR
    if request.param == "windows":
        request.getfixturevalue("wine")
        compiler, runner = MINGW, ["wine"]

    def step(source, pattern):
        kernels, program = tmp_path / "kernels.o", tmp_path / "single_step.exe"
        run(compiler, "-c", source, "-o", kernels)
        names = re.findall(rf" T (\w*{pattern})$", run("llvm-nm", kernels).stdout, re.MULTILINE)
        listed = " ".join(f"KERNEL({name})" for name in names)
        run(
            compiler,
            "-O1",
            "-mno-red-zone",
            f"-DKERNELS={listed}",
            SINGLE_STEP,
            kernels,
            "-o",
            program,
        )
        return attempt(*runner, program).stdout

    return step


@pytest.mark.parametrize("path", ["adx", pytest.param("baseline", marks=pytest.mark.exhaustive)])
def test_the_systems_unwinder_finds_the_caller_from_every_instruction(path, single_step, subject):
    [source] = sources(subject("x86_64"), f"*_{path}.S")
    assert re.fullmatch(r"\d{5,} steps\n", single_step(source, ""))
    for source in sources(subject("x86_64"), f"*_{path}_mod_r.S"):
        assert re.fullmatch(r"\d{3,} steps\n", single_step(source, ""))


@pytest.mark.parametrize(
    "fault",
    [("SAVE(rbx)", "pushq %rbx"), ("RESTORE(rbx)", "RESTORE(rbx) ; notq %rbx")],
    ids=["an undescribed push", "a destroyed register"],
)
def test_a_planted_fault_is_caught(fault, single_step, small, tmp_path):
    copy = shutil.copytree(small("x86_64"), tmp_path / "package")
    [source] = sources(copy, "*_baseline.S")
    source.write_text(source.read_text().replace(*fault))
    assert "the unwinder lost the caller" in single_step(source, "_fp6_mul")
