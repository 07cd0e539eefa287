"""How many single dropped carries and borrows a package's own known answers catch, on x86-64.

Before each instruction that reads a carry goes a mark, which records that the carry was ever set,
and a gap. A mutant is the test program with code in one gap that clears the flag.
"""

import json
import re
import shutil
import subprocess
from collections import Counter
from random import Random

import pytest

from tests.support.builds import cases, on_lanes, run, variants
from tests.support.matrix import SCALAR

LEAST_CAUGHT = 0.95
"""Most of the rest lie in products by a small constant."""
READERS = {"adcq": "c", "sbbq": "c", "adcxq": "c", "adoxq": "o"}
CLEARING = {"c": bytes.fromhex("9c 80 24 24 fe 90 9d"), "o": bytes.fromhex("9c 80 64 24 01 f7 9d")}
"""PUSHF, an AND on the stack, and POPF."""
REPORTER = """
#include <stdio.h>
unsigned char reached[%d];
__attribute__((destructor)) static void report(void) { fwrite(reached, 1, sizeof reached, stderr); }
"""


@pytest.fixture
def record(variant, record_property):
    """`record(**figures)` prints them, and reports them to bench/measurements/carries.py."""

    def report(**figures):
        row = json.dumps({"curve": variant.curve, "path": variant.path, **figures})
        record_property("carries", row)
        print(row)

    return report


def instrumented(text):
    """The new text, and for each carry its routine and its flag."""
    lines, sites, cleared, routine = [], [], set(), None
    for line in text.splitlines():
        mnemonic = (line.split() or [""])[0]
        if begin := re.match(r"BEGIN\w*\((\w+)\)", line):
            routine = begin[1]
        elif mnemonic == "xorq":
            cleared = {"adcxq", "adoxq"}
        elif mnemonic in cleared:
            cleared.remove(mnemonic)  # It starts a row, and has no carry to drop.
        elif flag := READERS.get(mnemonic):
            mark = f"movb $1, reached+{len(sites)}(%rip)"
            lines.append(f"jn{flag} 1f ; {mark} ; carry{len(sites)}: .fill 7, 1, 0x90 ; 1:")
            sites.append((routine, flag))
        lines.append(line)
    return "\n".join([*lines, ""]), sites


def is_caught(program):
    with subprocess.Popen([program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        if any(line.startswith(b"FAIL") for line in process.stdout):
            process.kill()
        return process.wait() != 0


@pytest.mark.parametrize(
    "variant", cases((), [*variants("bls12_381", "x86_64"), *variants("sm9", "x86_64", **SCALAR)])
)
@pytest.mark.parametrize("mutants", [10, pytest.param(100, marks=pytest.mark.exhaustive)])
def test_known_answers_catch_dropped_carries(build, variant, mutants, tmp_path, record):
    elf = pytest.importorskip("elftools.elf.elffile")
    built = build(variant)
    (source,) = built.package.glob(f"src/*_kernels_{variant.path}.S")
    text, sites = instrumented(source.read_text())
    (tmp_path / "kernels.S").write_text(text)
    (tmp_path / "reporter.c").write_text(REPORTER % len(sites))
    others = [each for each in built.objects if source.name not in each.name]
    program = tmp_path / "program"
    inputs = [tmp_path / "kernels.S", tmp_path / "reporter.c", *built.runner(), *others]
    run(*built.command, f"-I{source.parent}", *inputs, "-o", program)

    done = subprocess.run([program], capture_output=True, check=True)
    assert f"backend: {variant.path}\n".encode() in done.stdout
    reached = [index for index, mark in enumerate(done.stderr) if mark]
    missed = Counter(
        routine for (routine, _), mark in zip(sites, done.stderr, strict=True) if not mark
    )

    with open(program, "rb") as file:
        image = elf.ELFFile(file)
        addresses = {
            s.name: s["st_value"] for s in image.get_section_by_name(".symtab").iter_symbols()
        }
        sample = Random(1).sample(reached, mutants)
        offsets = [next(image.address_offsets(addresses[f"carry{index}"])) for index in sample]
    original, caught = program.read_bytes(), 0
    for index, offset in zip(sample, offsets, strict=True):
        patch = CLEARING[sites[index][1]]
        program.write_bytes(original[:offset] + patch + original[offset + len(patch) :])
        caught += is_caught(program)
    share_set = round(len(reached) / len(sites), 4)
    record(carries=len(sites), share_set=share_set, mutants=mutants, caught=caught)
    print(f"Routines with the most carries that no case sets: {missed.most_common(12)}")
    # In a sample of ten, one survivor says nothing about the share.
    share = caught / mutants if mutants > 10 else float(caught >= 9)
    assert len(reached) / len(sites) * share >= LEAST_CAUGHT


DROPPING = """
#include <stdlib.h>
static int mutant;
__attribute__((constructor)) static void choose(void) { mutant = atoi(getenv("MUTANT")); }
#define pass_carry(carry, sum) \\
    (mutant == __COUNTER__ * LANE_LIMBS + i ? *(carry) = splat(0), 0 : 0, pass_carry(carry, sum))
"""


@pytest.mark.parametrize(
    "variant", cases(exhaustive=[*on_lanes("bls12_381", "avx512"), *on_lanes("sm9", "avx512")])
)
def test_known_answers_catch_dropped_carries_on_lanes(
    build, variant, tmp_path, monkeypatch, record
):
    """A mutant drops the carry into one limb of one routine, in every lane."""
    built, mutants = build(variant), 100
    sources = shutil.copytree(built.package / "src", tmp_path / "src")
    (arithmetic,) = sources.glob("*_lane_arithmetic.h")
    text, marker = arithmetic.read_text(), "/* out = z / R modulo p."
    arithmetic.write_text(text.replace(marker, DROPPING + marker))
    sites = sum(file.read_text().count("pass_carry(&carry") for file in sources.glob("*.h"))
    limbs = int(re.search(r"LANE_LIMBS = (\d+)", text)[1])
    (source,) = sources.glob("*_path_avx512.c")
    others = [each for each in built.objects if source.name not in each.name]
    program = tmp_path / "program"
    run(*built.command, "-O1", source, *built.runner(), *others, "-o", program)

    def fails(mutant):
        monkeypatch.setenv("MUTANT", str(mutant))
        return is_caught(program)

    assert not fails(-1)
    carries = [site * limbs + limb for site in range(sites) for limb in range(1, limbs)]
    caught = sum(map(fails, Random(1).sample(carries, mutants)))
    record(carries=len(carries), mutants=mutants, caught=caught)
    assert caught / mutants >= LEAST_CAUGHT
