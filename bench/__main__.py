"""The command line of the race: python -m bench."""

import platform
import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from . import machine, packages, peers, report, webassembly
from .contests import PAIRINGS, PROTOCOLS, Contest
from .entrant import FP_BYTES
from .race import check_agreement, race
from .tools import RaceError, run
from .worker import started


def _lineup(
    contest: Contest, curves: Sequence[str], folders: Sequence[Path], peers_only: bool, target: str
) -> dict[str, dict[str, Path]]:
    """For each curve of the race, the packages that enter on it, by the name to show."""
    if not set(curves) <= set(contest.curves):
        raise click.UsageError(f"this race is on {', '.join(contest.curves)} only")
    if not folders:
        return {
            curve: {} if peers_only else {"pairsmith": packages.generated(curve, contest, target)}
            for curve in curves or contest.curves
        }
    if curves or peers_only:
        raise click.UsageError("--package names its own curve: drop --curve and --peers-only")
    lineup: dict[str, dict[str, Path]] = {}
    for folder in folders:
        lineup.setdefault(packages.curve_of(folder, contest), {})[str(folder)] = folder
    return lineup


@click.command()
@click.option(
    "--curve",
    "curves",
    multiple=True,
    type=click.Choice(list(FP_BYTES)),
    help="Race on this curve only. May be repeated.",
)
@click.option(
    "--package",
    "folders",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Race this package instead of generating one. May be repeated, to compare packages.",
)
@click.option("--protocols", is_flag=True, help="Race signatures and multiplications against blst.")
@click.option("--wasm", is_flag=True, help="Race in WebAssembly under Node.js, against mcl-wasm.")
@click.option("--peers-only", is_flag=True, help="Race no package.")
@click.option("--parts", is_flag=True, help="Also time the Miller loop and the final exponent.")
@click.option("--cc", help="The compiler for the packages.  [default: cc, or clang with --wasm]")
@click.option("--cflags", default="", help="Flags after -O2. -DP_NAME gets the package's prefix.")
@click.option("--rounds", default=80, show_default=True, type=click.IntRange(min=1))
@click.option("--core", type=int, help="The core to run on.  [default: the last]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a table.")
def main(
    *,
    curves: tuple[str, ...],
    folders: tuple[Path, ...],
    protocols: bool,
    wasm: bool,
    peers_only: bool,
    parts: bool,
    cc: str | None,
    cflags: str,
    rounds: int,
    core: int | None,
    as_json: bool,
) -> None:
    """Race generated packages against mcl, blst and gnark-crypto, on one core."""
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise RaceError("the race runs on x86-64 Linux only")
    if core is None:
        core = machine.cores()[-1]
    elif core not in machine.cores():
        raise click.BadParameter(f"choose one of {machine.cores()}", param_hint="--core")
    if wasm and protocols:
        raise click.UsageError("no peer enters the protocols in WebAssembly")
    cc, target = (
        (cc or webassembly.compiler(), webassembly.TARGET) if wasm else (cc or "cc", "x86_64")
    )
    compiler = run(*shlex.split(cc), "--version").splitlines()[0]
    contest = PROTOCOLS if protocols else PAIRINGS
    works = [work for work in contest.works if parts or not work.is_part]

    with ExitStack() as stack:
        workers = []
        for curve, named in _lineup(contest, curves, folders, peers_only, target).items():
            ours = [
                webassembly.enter(name, folder, cc, cflags)
                if wasm
                else packages.enter(name, folder, contest, cc, cflags)
                for name, folder in named.items()
            ]
            inputs = peers.inputs(curve, contest)
            others = [webassembly.peer(curve)] if wasm else peers.peers(curve, contest)
            for entrant in ours + others:
                workers.append(stack.enter_context(started(entrant, inputs, core)))
        check_agreement(workers, contest.works)
        results = race(workers, works, rounds)

    versions = webassembly.versions() if wasm else peers.versions(contest)
    conditions = report.Conditions(machine.processor(), compiler, cflags, versions, rounds)
    if as_json:
        report.print_json(conditions, results)
    else:
        report.print_table(conditions, works, results)


if __name__ == "__main__":
    main(prog_name="python -m bench")
