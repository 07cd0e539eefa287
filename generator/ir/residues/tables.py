"""Where the residues of an element lie in vectors, and the constants that lie beside them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .bases import Bases
from .code import TABLES, Access, Address


@dataclass(frozen=True)
class Arrangement:
    """An element is the vectors of the first base, then those of the second.

    A position is the number of one such vector. Where a base does not fill its last vector, the
    spare lanes repeat its last modulus, so that every lane holds a true residue.
    """

    bases: Bases
    lanes: int
    lane_bytes: int
    residue_bytes: int
    """A stored residue may be narrower than a lane."""

    @property
    def vectors_in_base(self) -> int:
        return -(-self.bases.count // self.lanes)

    @property
    def positions(self) -> range:
        return range(2 * self.vectors_in_base)

    @property
    def first_positions(self) -> range:
        return self.positions[: self.vectors_in_base]

    @property
    def second_positions(self) -> range:
        return self.positions[self.vectors_in_base :]

    @cached_property
    def moduli(self) -> tuple[int, ...]:
        """The modulus of each lane of an element."""
        first, second = self.bases.first, self.bases.second
        spare = self.vectors_in_base * self.lanes - self.bases.count
        return first + first[-1:] * spare + second + second[-1:] * spare

    @property
    def vector_bytes(self) -> int:
        return self.lanes * self.lane_bytes

    @property
    def position_bytes(self) -> int:
        return self.lanes * self.residue_bytes

    @property
    def element_bytes(self) -> int:
        return len(self.positions) * self.position_bytes

    @property
    def row_bytes(self) -> int:
        """A row of the tables has a whole vector for each position."""
        return len(self.positions) * self.vector_bytes

    @property
    def access(self) -> Access:
        return Access.WHOLE if self.residue_bytes == self.lane_bytes else Access.LOW_HALF

    def residues(self, start: Address, element: int, position: int = 0) -> Address:
        """One vector of one of the elements that lie in a row from `start`."""
        offset = element * self.element_bytes + position * self.position_bytes
        return (start + offset).taken(self.access)


@dataclass
class Tables:
    """The constants of all routines. Each row has one word for each lane of an element."""

    arrangement: Arrangement
    rows: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)
    """Each is a description, and its words."""
    _offsets: dict[str, int] = field(default_factory=dict)

    def row(self, description: str, words: Callable[[], Sequence[int]], position: int) -> Address:
        """One vector of a row, which is added when its description first comes."""
        if description not in self._offsets:
            self._offsets[description] = len(self.rows) * self.arrangement.row_bytes
            self.rows.append((description, tuple(words())))
        offset = self._offsets[description] + position * self.arrangement.vector_bytes
        return Address(TABLES, offset)
