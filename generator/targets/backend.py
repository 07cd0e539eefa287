"""What a target's module gives to a package."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from ..ir.layout import Costs
from ..ir.program import Program
from .target import Target


@dataclass(frozen=True)
class Source:
    """A file of the package: its name without the prefix, and what its template is filled with."""

    name: str
    template: str
    values: Mapping[str, object]


class Backend(Protocol):
    COSTS: Costs

    def sources(self, program: Program, target: Target, prefix: str) -> list[Source]:
        """Define `<prefix>_<path>_<kernel>` for each path, and `<prefix>_has_<path>` for each path
        but the last.
        """


def backend_of(target: Target) -> Backend:
    return cast(Backend, import_module(f".{target.backend}", __package__))
