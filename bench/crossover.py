"""From how many pairs the affine Miller loop beats the projective one: a table and a plot."""

import json
import sysconfig
from collections import defaultdict
from pathlib import Path
from statistics import median

import click

from .tools import run

PAIRS = (1, 2, 4, 10, 20, 32)
LOOPS = {"miller_loop": "constant time", "miller_loop_vartime": "variable time"}
COORDINATES = ("affine", "projective")

Runs = list[dict[tuple[str, int], float]]
Ratios = dict[str, dict[str, dict[str, dict[int, float]]]]
"""Affine over projective by target, curve, loop and number of pairs."""


def measure(folders: tuple[Path, ...]) -> str:
    pairsmith = Path(sysconfig.get_path("scripts"), "pairsmith")
    counts = [f"--pairs={n}" for n in PAIRS]
    return run(pairsmith, "bench", *folders, "--only", ",".join(LOOPS), *counts, "--json")


def medians(runs: Runs) -> dict[tuple[str, int], float]:
    """The best would reward a burst of clock speed that only one package met."""
    return {call: median(each[call] for each in runs) for call in runs[0]}


def ratios_in(reports: list[str]) -> Ratios:
    """On the fastest path of each package, from the median of its reports."""
    costs: dict[tuple[str, str], dict[str, Runs]] = defaultdict(dict)
    for report in map(json.loads, reports):
        for package in report.get("packages", [report]):
            unit = next(iter(package["methods"]))
            paths = [
                {(each["name"], each["pairs"]): each[unit] for each in path["operations"]}
                for path in package["backends"]
            ]
            fastest = min(paths, key=lambda path: sum(path.values()))
            target = f"{package['target']}, {unit}"
            runs = costs[target, package["curve"]].setdefault(package["coordinates"], [])
            runs.append(fastest)
    ratios: Ratios = defaultdict(dict)
    for (target, curve), found in costs.items():
        if set(found) != set(COORDINATES):
            raise click.ClickException(f"{curve} ({target}) needs a package of both coordinates")
        affine, projective = (medians(found[name]) for name in COORDINATES)
        ratios[target][curve] = {
            loop: {n: affine[loop, n] / projective[loop, n] for n in PAIRS if (loop, n) in affine}
            for loop in LOOPS
        }
    return ratios


def print_table(ratios: Ratios) -> None:
    headings = ["Target", "Curve", "Loop", *(f"n = {n}" for n in PAIRS), "Affine wins from"]
    click.echo(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for target, curves in ratios.items():
        for curve, loops in curves.items():
            for loop, values in loops.items():
                last_loss = max((n for n in values if values[n] >= 1), default=0)
                wins = (f"n = {n}" for n in values if n > last_loss)
                figures = (f"{values[n]:.2f}" if n in values else "" for n in PAIRS)
                cells = [target, f"`{curve}`", LOOPS[loop], *figures, next(wins, "none of these")]
                click.echo(f"| {' | '.join(cells)} |")


def plot(ratios: Ratios, output: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "crossover"})
    figure = Figure(figsize=(4.5 * len(ratios), 3.6), layout="constrained")
    [panels] = figure.subplots(1, len(ratios), sharey=True, squeeze=False)
    for panel, (target, curves) in zip(panels, ratios.items(), strict=True):
        panel.axhline(1, color="black", linewidth=0.8)
        for index, (curve, loops) in enumerate(curves.items()):
            for (loop, values), style in zip(loops.items(), ("o-", "x--"), strict=True):
                label = f"{curve}, {LOOPS[loop]}"
                panel.plot(list(values), list(values.values()), f"C{index}{style}", label=label)
        panel.set(title=target, xscale="log", xlabel="pairs in the Miller loop")
        panel.set_xticks(PAIRS, map(str, PAIRS))
        panel.minorticks_off()
    panels[0].set_ylabel("affine / projective")
    panels[-1].legend(fontsize="small")
    figure.savefig(output, metadata={"Date": None})


@click.command()
@click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path(True, path_type=Path)
)
@click.option("--plot", "output", type=Path, help="Write a plot: an SVG or a PNG file.")
def main(sources: tuple[Path, ...], output: Path | None) -> None:
    """Compare affine with projective packages of the same curves and targets.

    A SOURCE is a package, or the saved JSON of a `pairsmith bench` of the same loops.
    """
    reports = [source.read_text() for source in sources if source.is_file()]
    if folders := tuple(source for source in sources if source.is_dir()):
        reports.append(measure(folders))
    ratios = ratios_in(reports)
    print_table(ratios)
    if output:
        plot(ratios, output)


if __name__ == "__main__":
    main()
