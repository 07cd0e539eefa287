"""From how many pairs the affine Miller loop beats the projective one: two tables and a plot."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from statistics import median
from typing import Any

from .. import machine
from ..tools import ROOT
from .commands import compiler_version, operations, package, report
from .measurement import Measurement, Method, Record, Row, Table, code
from .plots import Plot

_CURVES = ("bn254_nogami", "bn446", "bn638")
_PAIRS = (1, 2, 4, 10, 20, 32)
_LOOPS = {"miller_loop": "constant time", "miller_loop_vartime": "variable time"}
_FORMS = ("affine", "projective")


def _take(target: str, counts: Sequence[int], unit: str, runs: int, *options: str) -> Record:
    """The ratio is of medians: the best time would reward a burst that only one package met."""
    folders = [
        package(curve, target, f"--coordinates={form}") for curve in _CURVES for form in _FORMS
    ]
    calls = [f"--only={','.join(_LOOPS)}", *(f"--pairs={n}" for n in counts)]
    costs = defaultdict(list)
    for _ in range(runs):
        for each in report("bench", *folders, *calls, *options)["packages"]:
            compiler = each["cc"]
            for call in operations(each):
                key = each["coordinates"], each["curve"], call["name"], call["pairs"]
                costs[key].append(call[unit])

    def ratio(*call: object) -> float:
        return round(median(costs["affine", *call]) / median(costs["projective", *call]), 4)

    rows = [
        {"curve": curve, "loop": loop, "ratios": {str(n): ratio(curve, loop, n) for n in counts}}
        for curve in _CURVES
        for loop in _LOOPS
    ]
    hardware = machine.processor() if unit == "nanoseconds" else ""
    return Record(rows, compiler_version(compiler), hardware)


def _table(rows: list[Row]) -> Table:
    yield "Curve", "Loop", *(f"n = {n}" for n in rows[0]["ratios"]), "Affine wins from"
    for row in rows:
        ratios = _ratios(row)
        last_loss = max((n for n in ratios if ratios[n] >= 1), default=0)
        first_win = next((f"n = {n}" for n in ratios if n > last_loss), "none of these")
        yield code(row["curve"]), _LOOPS[row["loop"]], *ratios.values(), first_win


def _ratios(row: Row) -> dict[int, float]:
    return {int(n): ratio for n, ratio in row["ratios"].items()}


_PANELS = {
    "x86_64, nanoseconds": Measurement(
        "affine-x86-64",
        Method.TIMED,
        partial(_take, "x86_64", _PAIRS, "nanoseconds", 4, "--backend=adx"),
        _table,
        "ADX",
    ),
    # Ten pairs fill a block on this target, so longer loops share no more.
    "cortex-m33, instructions": Measurement(
        "affine-cortex-m33",
        Method.EMULATED,
        partial(_take, "cortex-m33", _PAIRS[:4], "instructions", 1),
        _table,
    ),
}
MEASUREMENTS = tuple(_PANELS.values())


def _draw(figure: Any) -> None:
    panels = figure.subplots(1, len(_PANELS), sharey=True)
    styles = dict(zip(_LOOPS, ("o-", "x--"), strict=True))
    for panel, (title, measurement) in zip(panels, _PANELS.items(), strict=True):
        panel.axhline(1, color="black", linewidth=0.8)
        for row in measurement.load().rows:
            style = f"C{_CURVES.index(row['curve'])}{styles[row['loop']]}"
            ratios, label = _ratios(row), f"{row['curve']}, {_LOOPS[row['loop']]}"
            panel.plot(list(ratios), list(ratios.values()), style, label=label)
        panel.set(title=title, xscale="log", xlabel="pairs in the Miller loop")
        panel.set_xticks(_PAIRS, map(str, _PAIRS))
        panel.minorticks_off()
    panels[0].set_ylabel("affine / projective")
    panels[-1].legend(fontsize="small")


PLOT = Plot(ROOT / "docs" / "crossover.svg", MEASUREMENTS, (4.5 * len(_PANELS), 3.6), _draw)
