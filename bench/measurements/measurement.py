"""A measurement, and the record of its last result in bench/records."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from pairsmith import __version__

from ..tools import ROOT

RECORDS = ROOT / "bench" / "records"

Row = dict[str, Any]
"""A JSON object. Each measurement chooses its own keys."""
Table = Iterable[Sequence[object]]
"""The headings, and then the cells of each row."""


class Method(StrEnum):
    TIMED = "Timed"
    COUNTED = "Counted"
    EMULATED = "Counted under emulation"
    MODELLED = "Modelled"


@dataclass(frozen=True)
class Record:
    """Figures, with all that they depend on."""

    rows: list[Row]
    tools: str = ""
    """The compiler and other programs, with their versions."""
    hardware: str = ""
    """Empty if the figures are the same on every host."""
    version: str = __version__
    """The version of pairsmith that was measured."""


@dataclass(frozen=True)
class Measurement:
    name: str
    method: Method
    take: Callable[[], Record]
    table: Callable[[list[Row]], Table]
    needs: str = ""
    """The processor or the tool without which it cannot be taken, if it needs a particular one."""

    @property
    def file(self) -> Path:
        return RECORDS / f"{self.name}.json"

    def load(self) -> Record:
        return Record(**json.loads(self.file.read_text(encoding="utf-8")))

    def save(self, record: Record) -> None:
        """Each row takes one line, so that a diff shows which figures changed."""
        conditions = asdict(record)
        rows = ",\n".join(f"    {json.dumps(row)}" for row in conditions.pop("rows"))
        lines = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in conditions.items())
        self.file.write_text(f'{{\n{lines}  "rows": [\n{rows}\n  ]\n}}\n', encoding="utf-8")

    def markdown(self, record: Record) -> str:
        """The table, and under it the method, the conditions and the name of the record."""
        headings, *rows = ([_cell(value) for value in row] for row in self.table(record.rows))
        lines = [f"| {' | '.join(row)} |" for row in (headings, *rows)]
        lines.insert(1, "|---" * len(headings) + "|")
        method = f"{self.method} on {record.hardware}" if record.hardware else self.method
        conditions = "; ".join(filter(None, (method, f"pairsmith {record.version}", record.tools)))
        return "\n".join([*lines, "", f"*{conditions}.* Record: `{self.name}`."])


def code(name: str) -> str:
    return f"`{name}`"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
