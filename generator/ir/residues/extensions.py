"""The routines that mix the residues of an element: the reduction, and the two conversions.

Each is a product by a constant matrix. `bases` has the mathematics.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .code import TABLES, Access, Address, Builder, Routine, Vector
from .multipliers.multiplier import Accumulator, Multiplier, batched
from .tables import Tables
from .unit import ResidueUnit

_OUT, _SUMS, _INPUT = Address("out"), Address("sums"), Address("a")
_Sums = dict[tuple[int, int], Accumulator]
"""The accumulators of a group, by the number of the element and by position."""


def reduction_name(count: int) -> str:
    return f"reduce_{count}"


def reduction(count: int, unit: ResidueUnit, tables: Tables) -> Routine:
    """Montgomery's reduction of so many sums. Several at once hide each other's latency."""
    writer = _Writer(unit, tables)
    code, element_bytes = writer.code, tables.arrangement.element_bytes
    most = max(1, unit.chains // tables.arrangement.vectors_in_base)
    size = -(-count // -(-count // most))
    rounds, rest = divmod(count, size)
    for summary, extend in (
        ("From the first base to the second, which divides by M.", writer.to_second_base),
        ("And back to the first.", writer.to_first_base),
    ):
        code.comment(summary)
        strides = dict.fromkeys((_OUT.pointer, _SUMS.pointer), size * element_bytes)
        with code.loop(rounds, strides):
            extend(range(size))
        if rest:
            with code.block():
                extend(range(count - rest, count))
    each = f"out[i] = sums[i] / M modulo p, for i below {count}"
    summary = f"{each if count > 1 else 'out = sums / M modulo p'}. The two may be one array."
    return Routine(reduction_name(count), summary, (_OUT.pointer, _SUMS.pointer), code.statements)


def from_integer(integer_bytes: int, unit: ResidueUnit, tables: Tables) -> Routine:
    """The residues of an integer that the scalar paths hold."""
    writer = _Writer(unit, tables)
    arrangement = tables.arrangement
    for positions in _evenly(arrangement.positions, unit.chains):
        with writer.code.block():
            sums: _Sums = {(0, position): () for position in positions}
            for digits in writer.at(0).digits(_INPUT, integer_bytes):
                description = f"the digits at bit {' and '.join(map(str, digits.places))}"
                weights = [partial(arrangement.bases.in_sum, 1 << place) for place in digits.places]
                for position in positions:
                    at = writer.at(position)
                    factor = at.factors(description, *weights)
                    sums[0, position] = at.accumulate(sums[0, position], digits.factor, factor)
            writer.store(sums)
    summary = "out = the residues of the integer a."
    return Routine("from_integer", summary, (_OUT.pointer, _INPUT.pointer), writer.code.statements)


def to_weights(unit: ResidueUnit, tables: Tables) -> Routine:
    """The weights r and k of an element, from which scalar code adds up its integer."""
    writer = _Writer(unit, tables)
    arrangement, code = tables.arrangement, writer.code
    offset = arrangement.bases.largest_residue
    with code.block():
        weights = [
            writer.at(position).widened(arrangement.residues(_INPUT, 0, position))
            for position in arrangement.second_positions
        ]
        for index, weight in enumerate([*weights, writer.wraps(_INPUT, 0)]):
            place = _OUT + index * arrangement.vector_bytes
            code.move(place, writer.at(0).to_integer(weight, offset))
    summary = f"out = the vectors of a's second base, then one of k, all plus {offset:#x}."
    return Routine("to_weights", summary, (_OUT.pointer, _INPUT.pointer), code.statements)


def _evenly(items: Sequence[int], most: int) -> Iterator[Sequence[int]]:
    """The items in the fewest groups of up to `most`, which are as near to one size as can be."""
    return batched(items, -(-len(items) // -(-len(items) // most)))


class _Writer:
    def __init__(self, unit: ResidueUnit, tables: Tables) -> None:
        self.code, self._unit, self._arrangement = Builder(), unit, tables.arrangement
        self._bases = tables.arrangement.bases
        self.at: Callable[[int], Multiplier] = partial(unit.multiplier, self.code, tables)
        self._rows = list(batched(range(self._bases.count), unit.multiplier.terms_at_once))
        # A loop over the rows needs them to follow each other in the tables.
        for row in self._rows:
            self._matrix(row, 0)

    def to_second_base(self, elements: range) -> None:
        arrangement = self._arrangement
        for positions in _evenly(arrangement.second_positions, self._unit.chains):
            sums: _Sums = {}
            for element in elements:
                for position in positions:
                    at = self.at(position)
                    own = at.packed([arrangement.residues(_SUMS, element, position)])
                    sums[element, position] = at.accumulate((), own, self._closing(position))
            self.store(self._extended(sums, _SUMS, self._rows))

    def to_first_base(self, elements: range) -> None:
        arrangement = self._arrangement
        second_base = _OUT + arrangement.vectors_in_base * arrangement.position_bytes
        for positions in _evenly(arrangement.first_positions, self._unit.chains):
            # These long chains start first. A loop over the rows has no room for them.
            early = () if self._unit.rolls_rows else elements
            wraps = {element: self.wraps(_OUT, element) for element in early}
            sums: _Sums = {
                (element, position): () for element in elements for position in positions
            }
            sums = self._extended(sums, second_base, self._rows)
            for (element, position), total in sums.items():
                k, factor = wraps.get(element) or self.wraps(_OUT, element), self._closing(position)
                sums[element, position] = self.at(position).accumulate_wraps(total, k, factor)
            self.store(sums)

    def wraps(self, start: Address, element: int) -> Vector:
        total = None
        for position in self._arrangement.second_positions:
            residues = self._arrangement.residues(start, element, position)
            total = self.at(position).add_fraction(total, residues)
        assert total
        return self.at(0).wraps(total)

    def store(self, sums: _Sums) -> None:
        for (element, position), total in sums.items():
            place = self._arrangement.residues(_OUT, element, position)
            self.code.move(place, self.at(position).settle(total))

    def _extended(self, sums: _Sums, source: Address, rows: list[Sequence[int]]) -> _Sums:
        """Add each residue of the base at `source` times its row of the matrix."""
        if not self._unit.rolls_rows or len(rows) == 1:
            for row in rows:
                sums = self._plus_row(sums, source, row)
            return sums
        if not all(sums.values()):
            sums, rows = self._plus_row(sums, source, rows[0]), rows[1:]
        variables: _Sums = {key: tuple(map(self.code.variable, each)) for key, each in sums.items()}
        strides = {
            TABLES: self._arrangement.row_bytes,
            source.pointer: self._arrangement.lane_bytes,
        }
        with self.code.loop(len(rows), strides):
            for key, total in self._plus_row(variables, source, rows[0]).items():
                for variable, value in zip(variables[key], total, strict=True):
                    self.code.move(variable, value)
        return variables

    def _plus_row(self, sums: _Sums, source: Address, row: Sequence[int]) -> _Sums:
        arrangement = self._arrangement
        start = (source + row[0] * arrangement.residue_bytes).taken(Access.BROADCAST)
        return {
            (element, position): self.at(position).accumulate(
                total, start + element * arrangement.element_bytes, self._matrix(row, position)
            )
            for (element, position), total in sums.items()
        }

    def _matrix(self, row: Sequence[int], position: int) -> Address:
        description = f"the base extensions, row {' and '.join(map(str, row))}"
        entries = (partial(self._bases.extension, each) for each in row)
        return self.at(position).factors(description, *entries)

    def _closing(self, position: int) -> Address:
        description = "the base extensions, for k and for the sum's own residue"
        return self.at(position).factors(description, self._bases.closing_factor)
