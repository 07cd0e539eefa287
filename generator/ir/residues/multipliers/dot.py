"""Signed residues of about 14 bits, under a dot product of pairs of shorts.

Two products are added to a lane of 32 bits at once. A sum comes down to a residue by the method of
Plantard, "Efficient word size modular arithmetic", 2021, in the signed form of Huang and others,
"Improved Plantard arithmetic for lattice-based cryptography", 2022. It needs no floating point.
"""

from collections.abc import Iterable, Iterator, Sequence

from ..bases import Bases
from ..code import Access, Address, Op, Vector
from .multiplier import Accumulator, Combination, Digits, Limits, Multiplier, batched

_SHORT_BITS, _LANE_BITS = 16, 32
_FRACTION_BITS = 23
_MOST_BEFORE_TIGHTENING = 1 << 15


class ShortDot(Multiplier):
    lane_bytes = _LANE_BITS // 8
    residue_bytes = _SHORT_BITS // 8
    terms_at_once = 2

    @staticmethod
    def ceilings() -> Iterable[int]:
        # Above these, the twelve products of a coefficient in Fp12 no longer fit one sum.
        return range(1 << 13, 17_000, 1 << 6)

    @staticmethod
    def largest_residue(ceiling: int) -> int:
        return ceiling // 2 + 1

    @staticmethod
    def settling_factor(modulus: int) -> int:
        return -pow(2, -_LANE_BITS, modulus)

    @staticmethod
    def limits(bases: Bases) -> Limits:
        largest_short = (1 << _SHORT_BITS - 1) - 1
        largest_sum = ((1 << _SHORT_BITS) - max(bases.moduli) - 2) << _SHORT_BITS - 1
        weight = largest_sum // bases.largest_residue**2
        factor = largest_short // bases.largest_residue
        return Limits(factor, _MOST_BEFORE_TIGHTENING, weight, largest_sum)

    @staticmethod
    def word(*numbers: int) -> int:
        return sum(each % (1 << _SHORT_BITS) << _SHORT_BITS * i for i, each in enumerate(numbers))

    @classmethod
    def element_words(cls, residues: Sequence[int]) -> list[int]:
        return [cls.word(*pair) for pair in batched(residues, 2)]

    def _shorts(self, number: int) -> Address:
        return self.row(f"{number} in every short", lambda _: self.word(number, number))

    def _number(self, number: int) -> Address:
        return self.row(f"{number:#x}", lambda _: number)

    def combined(self, combination: Combination) -> Vector:
        def multiple(vector: Vector, factor: int) -> Vector:
            if factor in (1, 2):
                return vector if factor == 1 else self.emit(Op.ADD_SHORTS, vector, vector)
            return self.emit(Op.MULTIPLY_SHORTS, vector, self._shorts(factor))

        (factor, vector), *others = sorted(combination, key=lambda part: part[0] < 0)
        total = multiple(vector, factor)
        for factor, vector in others:
            op = Op.ADD_SHORTS if factor > 0 else Op.SUBTRACT_SHORTS
            total = self.emit(op, total, multiple(vector, abs(factor)))
        return total

    def tightened(self, combination: Combination) -> Vector:
        """The combination is a sum of products by constants, which undo `settling_factor`."""
        total: Accumulator = ()
        for start in range(0, len(combination), 2):
            coefficients, vectors = zip(*combination[start : start + 2], strict=True)
            description = f"-2^32 times {' and '.join(map(str, coefficients))}"
            constants = (lambda _, c=c: -c << _LANE_BITS for c in coefficients)
            factors = self.factors(description, *constants)
            total = self.accumulate(total, self.packed(vectors), factors)
        return self.settle(total)

    def packed(self, factors: Sequence[Vector]) -> Vector:
        first, second, *_ = *factors, self._shorts(0)
        return self.emit(Op.PAIR_SHORTS, first, second)

    def accumulate(
        self, total: Accumulator, left: Vector, right: Vector, is_subtracted: bool = False
    ) -> Accumulator:
        assert not is_subtracted
        dot = self.emit(Op.DOT_PAIRS, left, right)
        return (self.emit(Op.ADD, *total, dot) if total else dot,)

    def settle(self, total: Accumulator) -> Vector:
        """With q = sum / m mod 2^32, the residue (q m - sum) / 2^32 needs only q's high half."""
        inverses = self.row("1 / m mod 2^32", lambda m: pow(m, -1, 1 << _LANE_BITS))
        quotient = self.emit(Op.MULTIPLY, *total, inverses)
        product = self.emit(Op.DOT_PAIRS, quotient, self.row("0 and m", lambda m: self.word(0, m)))
        rounder = self._number((1 << _SHORT_BITS - 1) + max(self.bases.moduli) // 2)
        rounded = self.emit(Op.ADD, product, rounder)
        return self.emit(Op.NARROW, self.emit(Op.SHIFT_RIGHT_SIGNED, rounded, _SHORT_BITS))

    def add_fraction(self, total: Vector | None, residues: Vector) -> Vector:
        fractions = self.fractions(lambda n: round((1 << _FRACTION_BITS) / n))
        pairs = self.emit(Op.PAIR_SHORTS, residues, residues)
        [total] = self.accumulate((total,) if total else (), pairs, fractions)
        return total

    def rounded(self, fractions: Vector) -> Vector:
        above = self.emit(Op.ADD, fractions, self._number(1 << _FRACTION_BITS - 1))
        return self.emit(Op.SHIFT_RIGHT_SIGNED, above, _FRACTION_BITS)

    def digits(self, start: Address, size: int) -> Iterator[Digits]:
        """Its bytes, in pairs. Longer digits would overflow the sum."""
        mask = self._shorts(0xFF)
        for offset in range(0, size, self.lane_bytes):
            word = (start + offset).taken(Access.BROADCAST)
            for bits in (0, 8):
                shifted = self.emit(Op.SHIFT_RIGHT, word, bits) if bits else word
                place = 8 * offset + bits
                yield Digits(self.emit(Op.AND, shifted, mask), (place, place + _SHORT_BITS))

    def widened(self, residues: Vector) -> Vector:
        pairs = self.emit(Op.PAIR_SHORTS, residues, residues)
        return self.emit(Op.DOT_PAIRS, pairs, self._number(1))

    def to_integer(self, value: Vector, offset: int) -> Vector:
        return self.emit(Op.ADD, value, self._number(offset))
