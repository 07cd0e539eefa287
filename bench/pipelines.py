"""Modelled cycles of ARM packages: llvm-mca on the instructions that one call runs.

    python -m bench.pipelines TARGET DIR...

Each DIR is a package for TARGET, or one in portable C.
"""

import re
import subprocess
from pathlib import Path

import click
import unicorn

from pairsmith.cli.building import toolchain_for
from pairsmith.output import print_table
from pairsmith.package.folder.manifest import read_manifest
from pairsmith.toolchain.calls import Call, public_calls, select_calls
from pairsmith.toolchain.emulation.counting import operands, start_driver
from pairsmith.toolchain.emulation.firmware import compile_firmware
from pairsmith.toolchain.emulation.machine import Machine

CORES = {
    "aarch64": ("aarch64", ("cortex-a53", "cortex-a55", "cortex-a72", "apple-m1", "thunderx2t99")),
    "armv7a": ("thumbv7a", ("cortex-a9", "cortex-a57", "swift", "cortex-r52")),
}
"""LLVM's triple, and the cores that it has a model of."""
FUNCTIONS = ("fp_mul", "fp12_mul", "gt_sqr")

# The trace has taken every branch already, and llvm-mca charges a call 100 cycles.
_BRANCH = re.compile(
    r"(b|bl|blx|bx|br|ret|[ct]bn?z|b\.?(eq|ne|hs|lo|mi|pl|hi|ls|ge|lt|gt|le))(\.w)? "
)
_LIST = re.compile(r"(ldm|stm|push|pop)\S* (?:(\w+)!?, )?\{(.*)\}")


def traced_blocks(machine: Machine, call: Call) -> list[tuple[int, tuple[str, ...]]]:
    """The address and the instructions of each basic block that a call runs, in order."""
    blocks: list[tuple[int, int]] = []
    with machine.watching(unicorn.UC_HOOK_BLOCK, lambda _, *block: blocks.append(block[:2])):
        machine.call(*operands(machine, call))
    decoded = {
        block: (block[0], tuple(each.text for each in machine.decode_block(block)))
        for block in set(blocks)
    }
    return [decoded[block] for block in blocks]


def traces(folder: Path, target: str) -> dict[str, list[str]]:
    """The instructions that each function runs, in order."""
    options = read_manifest(folder).options
    calls = select_calls(public_calls(folder), FUNCTIONS)
    toolchain = toolchain_for(options, None, None, emulate=target)
    with compile_firmware(folder, options, toolchain) as firmware:
        machine = start_driver(firmware, calls)
    return {
        call.name: [text for _, texts in traced_blocks(machine, call) for text in texts]
        for call in calls
    }


def modelled(text: str) -> list[str]:
    """What stands for an instruction. The model of the Cortex-A9 knows no register lists."""
    if found := _LIST.match(text):
        verb = "ldr" if found[1] in ("ldm", "pop") else "str"
        return [f"{verb} {name}, [{found[2] or 'sp'}]" for name in found[3].split(", ")]
    return [] if _BRANCH.match(text) else [text]


def cycles(trace: list[str], triple: str, core: str) -> int:
    views = ("--all-views=false", "--summary-view")
    report = subprocess.run(
        ["llvm-mca", f"-mtriple={triple}", f"-mcpu={core}", "--iterations=1", *views],
        input="\n".join(line for text in trace for line in modelled(text)),
        capture_output=True,
        text=True,
    )
    total = re.search(r"Total Cycles: +(\d+)", report.stdout)
    # It skips what it cannot parse, which would flatter the code.
    if not total or "error:" in report.stderr:
        raise click.ClickException(f"llvm-mca failed on {core}:\n{report.stderr[:1000]}")
    return int(total[1])


def model(folder: Path, target: str) -> dict[str, dict[str, int]]:
    """The cycles of each function on each core."""
    triple, cores = CORES[target]
    return {
        name: {core: cycles(trace, triple, core) for core in cores}
        for name, trace in traces(folder, target).items()
    }


@click.command(help=__doc__)
@click.argument("target", type=click.Choice(list(CORES)))
@click.argument("folders", type=click.Path(exists=True, path_type=Path), nargs=-1, required=True)
def main(target: str, folders: tuple[Path, ...]) -> None:
    triple, cores = CORES[target]
    rows = [
        (folder, name, len(trace), *(cycles(trace, triple, core) for core in cores))
        for folder in folders
        for name, trace in traces(folder, target).items()
    ]
    print_table(("package", "function", "instructions", *cores), rows)


if __name__ == "__main__":
    main()
