"""A package among other code: a second copy, hardening, threads, small stacks, odd flags."""

import re
from pathlib import Path

import pytest
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from pairsmith.cli.main import run as pairsmith
from pairsmith.package.folder.manifest import Sampling, read_manifest
from pairsmith.targets import TARGETS
from pairsmith.toolchain.calls import public_calls

from tests.support.builds import STEPPING_EMULATOR, WARNINGS, attempt, run
from tests.support.cross import without_layers
from tests.support.drivers import write_calls
from tests.support.packages import FIRST_OUTPUT, first_program, paths_here, sources

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "programs"
X86_PATHS = TARGETS["x86_64"].paths
WITH_ASSEMBLY = [name for name, target in TARGETS.items() if not target.is_portable]


def objects(folder, into, *command, pattern="*.[cS]"):
    into.mkdir(exist_ok=True)
    run(*command, f"-I{folder}/include", "-c", *sources(folder, pattern), cwd=into)
    return sorted(into.glob("*.o"))


def compiler_for(target):
    cross = TARGETS[target].cross
    return [f"{cross.triple}-gcc", *cross.flags] if cross else ["cc"]


def test_two_prefixes_of_one_curve_share_a_cpp_file(small, package, tmp_path):
    """tests/templates/library has two curves."""
    folders = {"bn158": small(None), "twin": package("bn158", None, "twin")}
    built = [
        file for name, folder in folders.items() for file in objects(folder, tmp_path / name, "cc")
    ]
    source = tmp_path / "both.cpp"
    lines = [f'#include "{folder}/include/{name}.h"' for name, folder in folders.items()]
    lines += "#include <cstring>", "int main() {"
    for name in folders:
        lines += (
            f"{name}_gt {name}; uint8_t {name}_bytes[{name.upper()}_GT_BYTES];",
            f"{name}_pairing(&{name}, {name}_g1_generator(), {name}_g2_generator());",
            f"{name}_gt_to_bytes({name}_bytes, &{name});",
        )
    lines.append("return std::memcmp(bn158_bytes, twin_bytes, sizeof twin_bytes) != 0; }\n")
    source.write_text("\n".join(lines))
    run("c++", *WARNINGS, "-Werror", source, *built, "-o", tmp_path / "both")
    run(tmp_path / "both")


def test_the_build_files_ask_for_no_processor_feature(whole):
    for name in ("Makefile", "CMakeLists.txt"):
        text = (whole("x86_64") / name).read_text()
        assert re.findall(r"(?<![\w-])-m[a-z]\S*|/arch:", text) == []


def test_vectors_are_used_only_if_the_system_saves_them(small, need, tmp_path):
    need("qemu-x86_64", x86_64=True)
    folder, program = small("x86_64"), tmp_path / "other_system"
    built = objects(folder, tmp_path, "cc")
    run("cc", f"-I{folder}/include", PROGRAMS / "other_system.c", *built, "-o", program)
    assert run(*STEPPING_EMULATOR, program, "0xe7").stdout.strip() == X86_PATHS[0].name
    # Only AVX; and all but one part of AVX-512's state.
    for state in ("0x07", "0x67", "0xa7", "0xc7"):
        assert run(*STEPPING_EMULATOR, program, state).stdout == "avx2\n"
    # No XSAVE; and only SSE.
    for state in ("none", "0x03"):
        assert run(*STEPPING_EMULATOR, program, state).stdout == "adx\n"


@pytest.mark.parametrize(
    ("major", "minor", "left"), [(4, 7, ["baseline"]), (7, 3, ["avx2", "adx", "baseline"])]
)
def test_an_older_compiler_leaves_paths_out(major, minor, left, small, need, tmp_path):
    """GCC is told that it is older. The docs name the real ones that were tried."""
    need("gcc", x86_64=True)
    version = "-U__GNUC__", "-U__GNUC_MINOR__", f"-D__GNUC__={major}", f"-D__GNUC_MINOR__={minor}"
    built = objects(small("x86_64"), tmp_path, "gcc", "-ffreestanding", *version)
    names, symbols = [path.name for path in X86_PATHS], run("nm", *built).stdout
    assert [
        name for name in names if re.search(f"bn158_(has_{name}$|{name}_)", symbols, re.M)
    ] == left

    (tmp_path / "first.c").write_text(first_program(small("x86_64")))
    run("gcc", f"-I{small('x86_64')}/include", "first.c", *built, cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == FIRST_OUTPUT


def data_in_code(path):
    """The sections of ARM code that hold data, which the assembler marks with $d."""
    with open(path, "rb") as file:
        elf = ELFFile(file)
        marks = (s for s in elf.get_section_by_name(".symtab").iter_symbols() if s.name[:2] == "$d")
        sections = [elf.get_section(mark["st_shndx"]) for mark in marks]
        return [each.name for each in sections if each["sh_flags"] & SH_FLAGS.SHF_EXECINSTR]


@pytest.fixture
def small_code(package):
    """Shared with tests/targets/cross."""
    few = Sampling(count=1)
    return lambda target: package("fp256bn", target, sampling=few, optimize="size")


@pytest.mark.parametrize("target", WITH_ASSEMBLY)
def test_constants_lie_in_read_only_data(target, small_code):
    """Only ARMv5, which has no execute-only memory, keeps its tables' offsets in the code."""
    for source in sources(small_code(target), "*.S"):
        flags = "-DFP256BN_EXECUTE_ONLY", "-E", "-P"
        text = run(*compiler_for(target), *flags, source).stdout
        if target == "armv5":
            text = re.sub(r"\.word \w+ - \(1b \+ 8\)", "", text)
        section, holders = ".text", set()
        for statement in re.split(r"[;\n]", re.sub(r"(?s)\.macro .*?\.endm", "", text)):
            if found := re.match(r'\s*(?:\.section\s+"?([\w.]+)|(begin)\w* )', statement):
                section = found[1] or ".text"
            elif re.search(r"\.(quad|long|word|dword|byte)\b", statement):
                holders.add(section.split(".")[1])
        # On 32-bit x86 this profile has all its constants as immediates.
        assert holders - {"note"} == ({"rodata"} if target != "x86" else set())


@pytest.mark.parametrize("target", ["cortex-m0plus", "cortex-m33"])
def test_a_cortex_m_can_run_from_execute_only_memory(target, small_code, tmp_path):
    folder, gcc = small_code(target), compiler_for(target)
    flags = "-Os", "-mpure-code", "-DFP256BN_EXECUTE_ONLY"
    built = objects(folder, tmp_path / "pure", *gcc, *flags)
    assert [name for path in built for name in data_in_code(path)] == []

    [usual] = objects(folder, tmp_path / "usual", *gcc, pattern="*.S")
    assert bool(data_in_code(usual)) == (target == "cortex-m0plus")
    if data_in_code(usual):
        copy = without_layers(folder, tmp_path, "(?!fp)")
        assert pairsmith(["verify", str(copy), "--cc", gcc[0], "--cflags", " ".join(flags)]) == 0


@pytest.mark.parametrize("target", WITH_ASSEMBLY)
def test_it_builds_unoptimised_with_a_frame_pointer_and_reserved_registers(
    target, small_code, tmp_path
):
    gcc = compiler_for(target)
    reserved = {"arm": ["-ffixed-r9"], "aarch64": ["-ffixed-x18"]}.get(gcc[0].split("-")[0], [])
    flags = "-O0", "-fno-omit-frame-pointer", "-Wall", "-Wextra", "-Werror", *reserved
    assert objects(small_code(target), tmp_path, *gcc, *flags)


@pytest.mark.parametrize(
    ("target", "flag", "strictness", "feature", "pad"),
    [
        ("x86_64", "-fcf-protection=full", "cet-report=error", "IBT, SHSTK", "endbr64"),
        ("x86", "-fcf-protection=full", "cet-report=error", "IBT, SHSTK", "endbr32"),
        ("aarch64", "-mbranch-protection=standard", "force-bti", "BTI, PAC", "hint\t#34"),
    ],
)
def test_no_object_turns_off_control_flow_protection(
    target, flag, strictness, feature, pad, small_code, tmp_path
):
    gcc, shared = compiler_for(target), tmp_path / "library.so"
    built = objects(small_code(target), tmp_path, *gcc, "-fPIC", flag)
    run(*gcc, "-shared", "-nostdlib", f"-Wl,-z,{strictness},--fatal-warnings", *built, "-o", shared)
    assert feature in run("readelf", "--notes", shared).stdout

    for source in sources(small_code(target), "*.S"):
        assembled = tmp_path / f"{source.stem}.o"
        listing = run("llvm-objdump", "--disassemble", "--no-show-raw-insn", assembled).stdout
        firsts = re.findall(r"<fp256bn_\w+>:\n\s+\w+:\s+(.*)", listing)
        assert {first.strip().replace("bti\tc", "hint\t#34") for first in firsts} == {pad}


def test_sixteen_threads_may_make_the_first_call(small, tmp_path):
    folder, gcc = small("x86_64"), ("gcc", "-O1", "-fsanitize=thread")
    built = objects(folder, tmp_path, *gcc)

    def race(*flags):
        program = tmp_path / "first_calls"
        run(*gcc, *flags, f"-I{folder}/include", PROGRAMS / "first_calls.c", *built, "-o", program)
        # Older sanitizers fail where addresses are randomised widely.
        done = attempt("setarch", "--addr-no-randomize", program)
        return done.stdout, done.stderr

    assert race() == (f"{paths_here('x86_64')[0]}\n", "")
    assert "data race" in race("-DPLANT_RACE")[1]


@pytest.mark.parametrize(
    ("target", "path", "compiler"),
    [
        *(("x86_64", path, "gcc") for path in X86_PATHS[:-1]),
        ("x86_64", X86_PATHS[0], "clang"),
        *(
            pytest.param(target, path, compiler, marks=pytest.mark.exhaustive)
            for target in ("x86_64", "c64", "c32")
            for path in TARGETS[target].paths
            for compiler in ("gcc", "clang")
            if (compiler == "clang" and not path.lanes) or path == TARGETS[target].paths[-1]
        ),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_readme_bounds_the_stack_for_one_pair_and_a_thousand(
    target, path, compiler, whole, tmp_path
):
    if path.name not in paths_here(target):
        pytest.skip(f"this processor lacks {path.needs}")
    folder = whole(target)
    many = [call for call in public_calls(folder, 1000, 1000) if call.pairs]
    calls = [*public_calls(folder, 1, 1), *many]
    write_calls(folder, calls, tmp_path)

    macro = read_manifest(folder).options.macro_that_selects(path)
    built = objects(folder, tmp_path, compiler, "-O2", *[f"-D{macro}"] * bool(macro))
    program, includes = tmp_path / "painted_stack", (f"-I{tmp_path}", f"-I{folder}/include")
    run(
        compiler,
        "-O1",
        "-Wl,-z,now",
        *includes,
        PROGRAMS / "painted_stack.c",
        *built,
        "-o",
        program,
    )
    taken, *depths = run(program).stdout.split()
    assert taken == path.name

    rows = re.findall(r"^\| `bn158_(\w+)` \| (\d+) \|$", (folder / "STACK.md").read_text(), re.M)
    promised = {name: int(size) for name, size in rows}
    used = {
        call.label: (int(depth), promised[call.name])
        for call, depth in zip(calls, depths, strict=True)
    }
    assert used["pairing_product_1000_0"][0] > 1000
    if path.lanes:
        for name in ("pairing_product", "pairing_batch"):
            assert used[f"{name}_1_0"] == used[f"{name}_1000_0"]
    assert {label: each for label, each in used.items() if each[0] > each[1]} == {}
