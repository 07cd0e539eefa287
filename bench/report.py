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
    cflags: str
    peers: dict[str, str]
    rounds: int


def print_json(conditions: Conditions, results: Sequence[Result]) -> None:
    """One object: the conditions, and `results`."""
    print(json.dumps({**asdict(conditions), "results": list(map(asdict, results))}, indent=2))


def print_table(conditions: Conditions, works: Sequence[Work], results: Sequence[Result]) -> None:
    """A row for each entrant, grouped by curve."""
    table = Table("Curve", "Entrant", "Path", box=box.HORIZONTALS, show_edge=False)
    for work in works:
        table.add_column(work.title, justify="right")
    for _, rows in groupby(results, lambda result: result.curve):
        for row in rows:
            cells = (f"{row.microseconds[w.name]:.1f} ({row.ratio[w.name]:.2f})" for w in works)
            table.add_row(row.curve, row.entrant, row.path, *cells)
        table.add_section()
    # Wide enough that no figure is ever cut short.
    console = Console(width=200, markup=False, highlight=False)
    console.print(f"Processor: {conditions.processor}")
    console.print(f"Packages:  {conditions.compiler}, -O2 {conditions.cflags}".rstrip())
    console.print("Peers:     " + ", ".join(map(" ".join, conditions.peers.items())))
    console.print(f"Microseconds (ratio to the fastest peer), best of {conditions.rounds} rounds\n")
    console.print(table)
