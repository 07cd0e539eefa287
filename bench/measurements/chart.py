"""The README's chart of the race: one pairing on bls12_381, for each kind of vectors."""

from typing import Any

from ..tools import ROOT
from . import x86_64
from .plots import Plot

_RACES = {
    "AVX2": x86_64.PAIRINGS_AVX2,
    "AVX-512 IFMA": x86_64.PAIRINGS_AVX512,
    "WebAssembly": x86_64.PAIRINGS_WASM,
}


def _draw(figure: Any) -> None:
    records = {title: race.load() for title, race in _RACES.items()}
    races = {
        title: [row for row in record.rows if row["curve"] == "bls12_381"]
        for title, record in records.items()
    }
    panels = figure.subplots(len(races), height_ratios=list(map(len, races.values())))
    for axes, (title, rows) in zip(panels, races.items(), strict=True):
        rows.sort(key=lambda row: -row["microseconds"]["pairing"])
        times = [row["microseconds"]["pairing"] for row in rows]
        colours = ["#1f6fb2" if row["entrant"] == x86_64.OURS else "#b0b0b0" for row in rows]
        bars = axes.barh([row["entrant"] for row in rows], times, color=colours)
        axes.bar_label(bars, [f"{time:,.0f} µs" for time in times], padding=3)
        heading = f"{title} on {records[title].hardware}; pairsmith {records[title].version}"
        axes.set_title(heading, loc="left", fontsize="small")
        axes.set(xlim=(0, 1.15 * max(times)), xticks=[])
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.suptitle("The time of one pairing on BLS12-381")


PLOT = Plot(ROOT / "docs" / "race.svg", tuple(_RACES.values()), (7, 4.4), _draw)
