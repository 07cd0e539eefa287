"""The results, for people and for scripts."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table

from .contests import Work
from .race import Result


@dataclass(frozen=True)
class Conditions:
    """What the figures depend on."""

    processor: str
    compiler: str
    cflags: list[str]
    peers: dict[str, str]
    rounds: int


def print_json(conditions: Conditions, results: Sequence[Result]) -> None:
    """One object: the conditions, and `results`."""
    print(json.dumps({**asdict(conditions), "results": list(map(asdict, results))}, indent=2))


def _console() -> Console:
    """It is wide enough that no figure is ever cut short."""
    return Console(width=200, markup=False, highlight=False)


def print_conditions(conditions: Conditions) -> None:
    console = _console()
    console.print(f"Processor: {conditions.processor}")
    console.print(f"Packages:  {conditions.compiler}, -O2")
    console.print("Peers:     " + ", ".join(map(" ".join, conditions.peers.items())))
    console.print(f"Microseconds (ratio to the fastest peer), best of {conditions.rounds} rounds")


def three_figures(microseconds: float) -> str:
    """A time to at least three significant digits."""
    return f"{microseconds:,.0f}" if microseconds >= 99.95 else f"{microseconds:#.3g}"


def print_tables(works: Sequence[Work], results: Sequence[Result]) -> None:
    """A table for each curve, with a row for each work and a column for each entrant."""
    for curve, group in groupby(results, lambda result: result.curve):
        entrants = list(group)
        table = Table(curve, box=box.HORIZONTALS, show_edge=False)
        for each in entrants:
            table.add_column(f"{each.entrant}, {each.path}", justify="right")
        for work in works:
            table.add_row(work.title, *(_cell(each, work.name) for each in entrants))
        _console().print("", table)


def _cell(result: Result, work: str) -> str:
    if work not in result.microseconds:
        return ""
    return f"{three_figures(result.microseconds[work])} ({result.ratio[work]:.2f})"
