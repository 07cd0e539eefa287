"""Modelled cycles of a whole pairing on each path, for processors that are not at hand.

    python -m bench.models TARGET DIR

llvm-mca models each distinct run of instructions once, and that counts as often as it runs. It
takes no account of caches, of the front end, or of loads that wait for stores. The models of recent
cores need LLVM 19 or later, which LLVM_MCA may name.
"""

import os
import re
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import click

from pairsmith.cli.building import toolchain_for
from pairsmith.output import print_table
from pairsmith.package.folder.manifest import read_manifest
from pairsmith.targets.target import Path as CodePath
from pairsmith.toolchain.build import path_build, sources_in
from pairsmith.toolchain.calls import driver_source, public_calls, select_calls
from pairsmith.toolchain.emulation.counting import start_driver
from pairsmith.toolchain.emulation.firmware import compile_firmware

from .pipelines import modelled, traced_blocks
from .tools import RaceError, run

LLVM_MCA = os.environ.get("LLVM_MCA", "llvm-mca")
CORES = {
    "aarch64": ("neoverse-n1", "neoverse-v2", "apple-m1", "cortex-a55", "cortex-a72"),
    "x86_64": ("znver3", "znver4", "skylake-avx512", "sapphirerapids"),
}
_LACKING = {"znver3": ("avx512", "avx512f"), "skylake-avx512": ("avx512",)}

Runs = Counter[tuple[str, ...]]
"""How often each run of instructions occurs."""


def _traced_runs(folder: Path, path: CodePath) -> Runs:
    """All of a pairing under emulation, cut where one function goes on to another."""
    options = read_manifest(folder).options
    [call] = select_calls(public_calls(folder), ["pairing"])
    toolchain = toolchain_for(options, None, None, emulate=options.target.name)
    with compile_firmware(
        folder, options, toolchain.selecting(options.macro_that_selects(path))
    ) as built:
        machine = start_driver(built, [call])
    blocks = traced_blocks(machine, call)
    entries = {at for at, name in machine.image.functions if name.startswith(options.prefix)}
    starts = [0, *(index for index, (at, _) in enumerate(blocks) if at in entries), len(blocks)]
    cut = Counter(tuple(blocks[a:b]) for a, b in pairwise(starts) if a < b)
    runs = Runs()
    for each, count in cut.items():
        lines = (line for _, texts in each for text in texts for line in modelled(text))
        runs[tuple(lines)] += count
    return runs


_COUNTING = """
#include <stdio.h>
#define KERNEL(name) static long calls_##name; void name(void) { calls_##name++; }
#define REPORT(name) printf(#name " %%ld\\n", calls_##name), calls_##name = 0;
KERNELS(KERNEL)
int main(void) { %s; KERNELS(REPORT) return 0; }
"""


def _kernel_runs(folder: Path, path: CodePath) -> Runs:
    """The kernels of a pairing on x86-64, where no emulator knows AVX-512.

    No branch depends on a value, so the calls are counted with kernels that do nothing else.
    """
    options = read_manifest(folder).options
    [call] = select_calls(public_calls(folder), ["pairing"])
    flags = (f"-D{options.prefix.upper()}_{each}" for each in (path.assume, "PREFER_VECTORS"))
    with path_build(folder, options, path, toolchain_for(options, None, "-O1"), *flags) as build:
        sources = sources_in(shutil.copytree(folder / "src", build.folder / "src"))
        # The only instructions of AVX-512 that the C runs here are those that clear registers.
        for state in (build.folder / "src").glob("*_state.h"):
            state.write_text(re.sub(r"(?m)^ *CLEAR\(\d+\);", "", state.read_text()))
        kernels = build.compile([each for each in sources if each.suffix == ".S"])
        routines = dict(routine for each in kernels for routine in _routines(each))
        entries = [name for name in routines if name.startswith(options.prefix)]
        text = driver_source("toolchain/inputs.h.j2", folder, [call])
        text += f"#define KERNELS(each) {' '.join(f'each({name})' for name in entries)}\n"
        text += _COUNTING % f"{call.function}({', '.join(call.arguments)})"
        objects = build.compile([each for each in sources if each.suffix == ".c"])
        objects += build.compile_text("count.c", text)
        counts = dict(map(str.split, run(build.link("count", objects)).splitlines()))
    return Runs({tuple(_expanded(name, routines)): int(n) for name, n in counts.items() if int(n)})


_Routine = list[tuple[int, str]]
"""The address and the text of each instruction."""


def _routines(object_file: str) -> Iterator[tuple[str, _Routine]]:
    listing = run("objdump", "--disassemble", "--reloc", "--no-show-raw-insn", object_file)
    # A call into another section shows its target in the relocation that follows.
    listing = re.sub(r"call .*\n\s+\w+: R_X86_64\w+\s+(?:\S+\.)?(\w+)\S*", r"call \1", listing)
    for name, body in re.findall(r"<(\w+)>:\n((?:.+\n)+)", listing):
        lines = re.findall(r"(?m)^ +(\w+):\t([^#\n]+)", body)
        yield name, [(int(at, 16), text.strip()) for at, text in lines]


def _expanded(name: str, routines: dict[str, _Routine]) -> Iterator[str]:
    """The instructions that a call runs. A loop counts down in r10d."""
    routine, index, rounds = routines[name], 0, 0
    while (text := routine[index][1]) != "ret":
        index += 1
        if found := re.fullmatch(r"mov +\$(\w+),%r10d", text):
            rounds = int(found[1], 16)
        if text.startswith("call"):
            yield from _expanded(text.split()[-1], routines)
        elif not text.startswith("jne"):
            yield text
        elif rounds := rounds - 1:
            index = [at for at, _ in routine].index(int(text.split()[1], 16))


def _cycles(runs: Runs, triple: str, core: str) -> int:
    regions = (f"# LLVM-MCA-BEGIN\n{chr(10).join(each)}\n# LLVM-MCA-END\n" for each in runs if each)
    views = ("--all-views=false", "--summary-view")
    command = [LLVM_MCA, f"-mtriple={triple}", f"-mcpu={core}", "--iterations=1", *views]
    report = subprocess.run(command, input="".join(regions), capture_output=True, text=True)
    # It skips what it cannot parse, and takes a generic model for a core that it does not know.
    if report.returncode or "error:" in report.stderr or "not a recognized" in report.stderr:
        raise RaceError(f"{LLVM_MCA} failed on {core}:\n{report.stderr[:1000]}")
    cycles = map(int, re.findall(r"Total Cycles: +(\d+)", report.stdout))
    counts: Sequence[int] = [count for each, count in runs.items() if each]
    return sum(each * count for each, count in zip(cycles, counts, strict=True))


def model(folder: Path, target: str) -> dict[str, dict[str, int]]:
    """For each path, the cycles of one pairing on each core that has it."""
    runs_of = _kernel_runs if target == "x86_64" else _traced_runs
    cycles = {}
    for path in read_manifest(folder).paths:
        # LLVM's Zen doubles the measured time of the scalar code, and the lanes are not assembly.
        if target == "x86_64" and not any(folder.glob(f"src/*_{path.name}_pairings.h")):
            continue
        runs = runs_of(folder, path)
        cores = (core for core in CORES[target] if path.name not in _LACKING.get(core, ()))
        cycles[path.name] = {core: _cycles(runs, target, core) for core in cores}
    return cycles


@click.command(help=__doc__)
@click.argument("target", type=click.Choice(list(CORES)))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(target: str, folder: Path) -> None:
    cores = CORES[target]
    rows = model(folder, target).items()
    print_table(
        ("path", *cores), [(name, *(each.get(c, "") for c in cores)) for name, each in rows]
    )


if __name__ == "__main__":
    main()
