"""Unsigned residues of up to 49 bits, under AVX-512's VPMADD52LUQ and VPMADD52HUQ.

Those accumulate the low and the high 52 bits of a product. Each modulus is 2^b less a small number,
so whatever lies above bit b folds down as a multiple of that number, as in Crandall's reduction.
"""

from collections.abc import Iterable, Sequence

from ..bases import Bases
from ..code import Address, Op, Register, Vector
from .multiplier import Accumulator, Combination, Limits, Multiplier

_RADIX_BITS = 52
_SLACK_BITS = 8
"""A residue exceeds 2^b by less than 2^(b - this)."""
_MOST_TERMS = 64
_MOST_BEFORE_TIGHTENING = 1 << 10
_FRACTION_BITS = 16


class Ifma(Multiplier):
    is_signed = False

    @staticmethod
    def ceilings() -> Iterable[int]:
        return (1 << bits for bits in range(47, 50))

    @staticmethod
    def largest_residue(ceiling: int) -> int:
        return ceiling + (ceiling >> _SLACK_BITS)

    @staticmethod
    def limits(bases: Bases) -> Limits:
        factor = ((1 << _RADIX_BITS) - 1) // bases.largest_residue
        weight = ((1 << 2 * _RADIX_BITS) - 1) // bases.largest_residue**2
        return Limits(factor, _MOST_BEFORE_TIGHTENING, weight, _MOST_TERMS)

    @staticmethod
    def weight(coefficients: Sequence[int]) -> int:
        return sum(c for c in coefficients if c > 0) + _lift(coefficients)

    @property
    def _bits(self) -> int:
        return max(self.bases.moduli).bit_length()

    def _number(self, number: int) -> Address:
        return self.row(f"{number:#x}" if number else "0", lambda _: number)

    def _multiple(self, vector: Vector, factor: int) -> Vector:
        if factor == 1:
            return vector
        if factor == 2 or factor % 2:
            return self.emit(Op.ADD, self._multiple(vector, factor - 1), vector)
        half = self._multiple(vector, factor // 2)
        return self.emit(Op.ADD, half, half)

    def combined(self, combination: Combination) -> Vector:
        parts = [self._multiple(vector, factor) for factor, vector in combination if factor > 0]
        if lift := _lift([factor for factor, _ in combination]):
            rest: Vector = self.row(f"{lift} m", lambda m: lift * m)
            for factor, vector in (part for part in combination if part[0] < 0):
                rest = self.emit(Op.SUBTRACT, rest, self._multiple(vector, -factor))
            parts.append(rest)
        total, *others = parts
        for part in others:
            total = self.emit(Op.ADD, total, part)
        return total

    def tightened(self, combination: Combination) -> Vector:
        value = self.combined(combination)
        return self._folded(value, self.emit(Op.SHIFT_RIGHT, value, self._bits))

    def _folded(self, value: Vector, top: Vector) -> Register:
        """The low b bits of the value, plus top times 2^b."""
        below = self.emit(Op.AND, value, self._number((1 << self._bits) - 1))
        excess = self.row(f"2^{self._bits} - m", lambda m: (1 << self._bits) - m)
        return self.emit(Op.ADD_LOW_PRODUCT, below, top, excess)

    def accumulate(
        self, total: Accumulator, left: Vector, right: Vector, is_subtracted: bool = False
    ) -> Accumulator:
        assert not is_subtracted
        low, high = total or (self._number(0), self._number(0))
        return (
            self.emit(Op.ADD_LOW_PRODUCT, low, left, right),
            self.emit(Op.ADD_HIGH_PRODUCT, high, left, right),
        )

    def settle(self, total: Accumulator) -> Vector:
        low, high = total
        radix = self.row(f"2^{_RADIX_BITS} mod m", lambda m: (1 << _RADIX_BITS) % m)
        low, high = self.accumulate((low, self._number(0)), high, radix)
        # Additions stand in for a shift, since on Intel's cores that takes the multiplier's port.
        above = self._multiple(high, 1 << _RADIX_BITS - self._bits)
        return self._folded(
            low, self.emit(Op.ADD, self.emit(Op.SHIFT_RIGHT, low, self._bits), above)
        )

    def add_fraction(self, total: Vector | None, residues: Vector) -> Vector:
        fractions = self.fractions(lambda n: (1 << _RADIX_BITS + _FRACTION_BITS) // n)
        # Each lane starts with its share of the half that rounds the sum.
        share = self._number((1 << _FRACTION_BITS - 1) // self.arrangement.lanes)
        return self.emit(Op.ADD_HIGH_PRODUCT, total or share, residues, fractions)

    def rounded(self, fractions: Vector) -> Vector:
        return self.emit(Op.SHIFT_RIGHT, fractions, _FRACTION_BITS)

    def to_integer(self, value: Vector, offset: int) -> Vector:
        return self.emit(Op.ADD, value, self._number(offset))


def _lift(coefficients: Sequence[int]) -> int:
    """The multiple of m that keeps a combination from being negative. A residue may exceed m."""
    subtracted = -sum(c for c in coefficients if c < 0)
    return subtracted + 1 + (subtracted >> _SLACK_BITS - 1) if subtracted else 0
