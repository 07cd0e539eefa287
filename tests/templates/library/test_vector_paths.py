"""What is promised of the vector paths beyond their values, which the other files test."""

import re
from pathlib import Path

import pytest

from pairsmith.toolchain.calls import public_calls

from tests.support import bochs
from tests.support.builds import PROGRAMS, Variant, attempt, cases, run, variants
from tests.support.cross import without_layers
from tests.support.drivers import write_calls
from tests.support.matrix import AVX2, AVX512F, LANE_MODEL, LANES, SMALL_LANES
from tests.support.narrowing import NO_CLEARING, in_plain_c, narrowed
from tests.support.packages import passing_paths, sources
from tests.support.tour import take_tour

pytestmark = pytest.mark.slow

OWN_PROGRAMS = Path(__file__).parent / "programs"
NEON = Variant("bn254_nogami", "aarch64", "neon")
ROUNDINGS = (1, 2, 3)
"""Upwards, downwards and towards zero, in the order of either processor."""


def answering(folder, prefix, **answers):
    """Arguments for the compiler, which answer the library's questions to the processor."""
    lines = [
        f"_Bool __wrap_{prefix}_{name}(void) {{ return {x:d}; }}" for name, x in answers.items()
    ]
    (folder / "answers.c").write_text("\n".join(lines))
    return folder / "answers.c", *(f"-Wl,--wrap={prefix}_{name}" for name in answers)


@pytest.fixture
def on_aarch64(build):
    return build(NEON, "aarch64-linux-gnu-gcc", ("-O2", "-static"), runs_here=False)


def test_together_they_add_at_most_350_kb_to_the_pairing_of_bls12_381(root, need, tmp_path):
    """The drift check shows that the committed package is what the generator writes."""
    need("size", x86_64=True)
    folder = root / "generated/bls12_381"
    run("cc", "-O2", f"-I{folder}/include", "-c", *sources(folder, "*_avx*.[cS]"), cwd=tmp_path)
    totals = run("size", "--totals", *tmp_path.glob("*.o")).stdout.splitlines()[-1]
    text, data, bss = map(int, totals.split()[:3])
    assert 100_000 < text <= 350_000
    assert data == bss == 0


def test_only_their_own_files_use_the_wide_registers(build, need):
    need("objdump", x86_64=True)
    users = {"%ymm": set(), "%zmm": set()}
    for each in build(LANES, runs_here=False).objects:
        listing = run("objdump", "-d", each).stdout
        for register in (register for register in users if register in listing):
            users[register].add(re.sub(r".*_|\..*", "", each.name))
    assert users["%zmm"] == {"avx512", "avx512f"}
    assert users["%ymm"] - users["%zmm"] == {"avx2"}


@pytest.mark.parametrize(
    "case",
    cases(
        slow=[
            (SMALL_LANES[0], "gcc", "-O0"),
            (SMALL_LANES[0], "gcc", "-Os -masm=intel"),
            (SMALL_LANES[0], "clang", "-Os -masm=intel"),
            (AVX2, "clang", "-O2 -flto -ffast-math -ffp-contract=fast -masm=intel"),
        ],
        exhaustive=[
            (SMALL_LANES[0], "clang", "-O0"),
            (SMALL_LANES[0], "gcc", "-O3 -flto"),
            (AVX2, "gcc", "-O0"),
            (AVX2, "gcc", "-Ofast -flto=auto -march=native"),
            (AVX512F, "gcc", "-Ofast -flto=auto -march=native"),
        ],
    ),
)
def test_other_flags_give_the_same_values(case, build, reference_of):
    variant, compiler, flags = case
    built = build(variant, compiler, tuple(flags.split()))
    done = take_tour(built.program("tour"), reference_of(variant.curve), variant.path)
    assert done.returncode == 0
    assert built.diagnostics == ""


@pytest.mark.parametrize("rounding", ROUNDINGS)
@pytest.mark.parametrize("variant", [AVX2, AVX512F], ids=str)
def test_mxcsr_changes_no_value_and_is_kept(variant, rounding, build, reference_of):
    program = build(variant).program(
        "tour", f"-DROUNDING={rounding}", OWN_PROGRAMS / "odd_floats.c"
    )
    assert take_tour(program, reference_of(variant.curve), variant.path).returncode == 0


@pytest.mark.parametrize("rounding", cases(slow=ROUNDINGS[:1], exhaustive=ROUNDINGS))
def test_fpcr_changes_no_value_and_is_kept(rounding, on_aarch64, reference_of):
    program = on_aarch64.program("tour", f"-DROUNDING={rounding}", OWN_PROGRAMS / "odd_floats.c")
    emulator = "qemu-aarch64", "-cpu", "neoverse-n1"
    assert take_tour(program, reference_of(NEON.curve), "neon", emulator).returncode == 0


@pytest.mark.parametrize(
    ("options", "path"),
    [
        ("-cpu neoverse-n1", "neon"),
        ("-cpu cortex-a76", "neon"),
        ("-cpu cortex-a76 -r 4.11.0", "neon"),
        ("-cpu cortex-a76 -r 4.9.0", "a64"),
        ("-cpu cortex-a72", "a64"),
        ("-cpu cortex-a53", "a64"),
        ("-cpu a64fx", "a64"),
    ],
)
def test_neon_is_taken_on_the_cores_that_gain(options, path, on_aarch64):
    program = on_aarch64.program(OWN_PROGRAMS / "backend.c", f"-I{PROGRAMS}")
    assert run("qemu-aarch64", *options.split(), program).stdout == f"{path}\n"


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_secret_scalar_or_key_meets_doubles_only_if_the_user_asks(is_asked, build, tmp_path):
    built = build(AVX2) if is_asked else build(LANES, runs_here=False)
    build(AVX2)  # This skips the test where the processor lacks the path.
    calls = public_calls(built.package)
    write_calls(built.package, calls, tmp_path)
    flags = [f"-I{tmp_path}", f"-I{PROGRAMS}", f"-Wl,--wrap={built.prefix}_avx2_residue_to_weights"]
    flags += answering(
        tmp_path, built.prefix, has_avx512=False, has_avx512f=False, has_avx2_adders=True
    )
    lines = run(built.program(OWN_PROGRAMS / "uses_doubles.c", *flags)).stdout.split()
    users = {call.name for call, line in zip(calls, lines, strict=True) if line == "1"}
    assert {"pairing", "pairing_product", "g2_from_xy", "hash_to_g2", "bls_minpk_verify"} <= users
    with_secrets = users & {
        function.name for function in built.api.functions if function.wipes_stack
    }
    if is_asked:
        assert {"g2_mul", "gt_pow", "bls_minpk_sign"} <= with_secrets
    else:
        assert with_secrets == set()


@pytest.mark.parametrize(
    "variant", [LANES, AVX512F, AVX2, *variants("bls12_381", "x86_64")], ids=str
)
def test_every_call_at_381_bits_runs_in_a_thread_of_64_kb(variant, build, tmp_path):
    built = build(variant)
    many = [call for call in public_calls(built.package, 70, 70) if call.pairs]
    write_calls(built.package, [*public_calls(built.package, 1, 1), *many], tmp_path)

    def in_thread(size):
        flags = f"-DTHREAD_BYTES={size}", f"-I{tmp_path}", f"-I{PROGRAMS}", "-pthread", "-Wl,-z,now"
        return attempt(built.program(OWN_PROGRAMS / "small_thread.c", *flags))

    done = in_thread(64 << 10)
    assert (done.returncode, done.stdout) == (0, f"{variant.path}\n")
    assert in_thread(16 << 10).returncode < 0


def test_the_bound_of_every_path_at_381_bits_leaves_a_page_for_the_thread(build):
    """This also covers the paths that this processor lacks."""
    text = (build(LANE_MODEL).package / "STACK.md").read_text()
    bounds = list(map(int, re.findall(r"^\| `\w+` \| (\d+) \|$", text, re.MULTILINE)))
    assert 30_000 < max(bounds) <= (64 << 10) - 4096


def test_the_bound_counts_lanes_that_have_no_residues_beside_them(package):
    """Eight lanes of a dozen elements, in four limbs, are 3 KB. A batch holds a dozen of those."""
    folder = package("bn158", "x86_64", paths=["avx512"])
    assert not list(folder.glob("src/*_kernels_avx512.S"))
    bound = re.search(r"`bn158_pairing_batch` \| (\d+)", (folder / "STACK.md").read_text())
    assert int(bound[1]) > 36_000


def test_the_assembly_of_avx512f_passes_the_known_answers_in_halves(build, tmp_path):
    build(AVX2)  # The halves need that path's instructions.
    built, prefix = build(LANES, runs_here=False), "bls12_381"
    source = built.package / "src"
    kernels, path, header = (tmp_path / name for name in ("kernels.S", "path.c", "header.h"))
    kernels.write_text(narrowed((source / f"{prefix}_kernels_avx512f.S").read_text()))
    path.write_text((source / f"{prefix}_path_avx512f.c").read_text())
    header.write_text(NO_CLEARING)
    lists = f"{prefix}_avx512f_scalar_lists.h"
    (tmp_path / lists).write_text(in_plain_c((source / lists).read_text()))
    objects = [each for each in built.objects if "avx512f" not in each.name] + built.runner()
    answers = answering(tmp_path, prefix, has_avx512=False, has_avx512f=True)
    flags = "-O1", f"-I{source}", "-include", header, "-o", tmp_path / "path.o"
    run(*built.command, *flags, "-c", path)
    run(
        "cc",
        f"-I{source}",
        f"-I{built.header.parent}",
        kernels,
        "path.o",
        *answers,
        *objects,
        cwd=tmp_path,
    )
    assert passing_paths(run(tmp_path / "a.out").stdout) == ["avx512f"]


def test_the_assembly_for_ifma_passes_known_answers_on_an_emulated_pc(build, need, tmp_path):
    """Bochs 2.7 fails on the path adx, so the scalar work is left to the baseline."""
    need("bochs", x86_64=True)
    built = build(LANES, runs_here=False)
    wanted = 'g[12t]"|final exponent|pairings|g2 multiples|scalar lists'
    tests = without_layers(built.package, tmp_path, f"(?!{wanted})") / "tests"
    run(*built.command, "-c", tests / "runner.c", cwd=tmp_path)
    others = [each for each in built.runner() if not re.search("runner|host", each.name)]
    inputs = [tmp_path / "runner.o", *others, *built.objects]
    inputs += answering(tmp_path, built.prefix, has_adx=False)
    assert passing_paths(bochs.run_known_answers(inputs, "tigerlake", tmp_path)) == ["avx512"]
