"""What a target's module gives to a package."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from ..ir.layout import Costs
from ..ir.program import Program
from .assembly.unit import Unit
from .target import Target


@dataclass(frozen=True)
class Source:
    """A file of the package: its name without the prefix, and what its template is filled with."""

    name: str
    template: str
    values: Mapping[str, object]


@dataclass(frozen=True)
class Kernels:
    """They define `<prefix>_<path>_<kernel>` for each path, and `<prefix>_has_<path>` for each
    path but the last.
    """

    sources: list[Source]
    stack_bytes: Mapping[str, int]
    """The most that a call of each kernel uses, on any path."""
    units: Sequence[Unit] = ()
    """The assembly that the sources hold, for the prover. Portable C has none."""


class Backend(Protocol):
    COSTS: Costs

    def lower(self, program: Program, target: Target) -> Kernels: ...


def backend_of(target: Target) -> Backend:
    return cast(Backend, import_module(f".{target.backend}", __package__))
