"""What a kernel is lowered to: routines that call each other, down to five primitives.

Targets implement the primitives. Each takes its output first, then its operands in order.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ..places import Place, Variable
from .graph import Graph


@dataclass(frozen=True)
class Products:
    """wide = a0 b0 + a1 b1 + ..., where b0 + b1 + ... < R."""

    count: int


@dataclass(frozen=True)
class Square:
    """wide = a^2."""


@dataclass(frozen=True)
class Widen:
    """wide = a. A product by 1 / R is this and a reduction."""


@dataclass(frozen=True)
class WideSum:
    """wide = a small combination of wide values, which may wrap around."""

    coefficients: tuple[int, ...]


@dataclass(frozen=True)
class Estimate:
    """q = ((x >> position) * reciprocal) >> (word_bits + shift), which is at most x / p."""

    position: int
    reciprocal: int
    shift: int


@dataclass(frozen=True)
class Correction:
    """The steps that bring a sum into range by multiples of p.

    First offset * p is added. With an `estimate` q of the quotient, q p is then subtracted. With
    `lift`, p is last added to a negative value.
    """

    offset: int = 0
    estimate: Estimate | None = None
    lift: bool = False
    """Add p if the value is negative. After an estimate, q is taken one higher."""
    extra_word: bool = False
    """The value needs one word more than p until it is corrected."""


@dataclass(frozen=True)
class Sum:
    """narrow = scale * reduce(combination of wide values) + combination of narrow ones, corrected.

    The wide operands come first. With none of them, there is no reduction.
    """

    coefficients: tuple[int, ...]
    correction: Correction
    wide: tuple[int, ...] = ()
    scale: int = 0
    wide_offset: int = 0
    """The multiple of p that makes the reduction non-negative, where its sign would be lost."""


Primitive = Products | Square | Widen | WideSum | Sum


@dataclass(frozen=True)
class Call:
    callee: Routine | Primitive
    arguments: tuple[Place, ...]
    """The place of the output, and then those of the operands."""
    note: str = field(default="", compare=False)
    """The range of the output, for the reader."""


@dataclass(frozen=True)
class Routine:
    """Straight-line calls. Routines that are equal are emitted once."""

    name: str
    summary: str
    parameters: tuple[Variable, ...]
    locals: tuple[Variable, ...]
    body: tuple[Call, ...]
    formula: Graph | None = field(default=None, compare=False, repr=False)
    """The graph that it was lowered from, and is proved against."""

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.body))

    def __hash__(self) -> int:
        return self._hash


def callees(routines: Iterable[Routine]) -> list[Routine | Primitive]:
    """All that the routines call, directly or not, each after what it calls itself."""

    def below(routine: Routine) -> Iterator[Routine | Primitive]:
        for callee in dict.fromkeys(call.callee for call in routine.body):
            if isinstance(callee, Routine):
                yield from below(callee)
            yield callee

    return list(dict.fromkeys(callee for routine in routines for callee in below(routine)))
