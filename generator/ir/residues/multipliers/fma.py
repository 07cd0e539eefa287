"""Residues of up to 49 bits, as integers in doubles, under the fused multiply-add.

A product of two does not fit a double. Its high part accumulates inside one FMA, and a second FMA
recovers what the first one's rounding lost: Dekker's exact product, as Emmart, Zheng and Weems use
it in "Faster modular exponentiation using double precision floating point arithmetic on the GPU",
2018. The high part starts at 2^53 m, which is 0 modulo m, and stays within half of that. So it is
always rounded to a multiple of about m, and its quotient by m is an integer as it stands.
"""

import struct
from collections.abc import Iterable

from ..bases import Bases
from ..code import Address, Op, Register, Vector
from .multiplier import Accumulator, Combination, Limits, Multiplier

_PRECISION = 53
_INTEGERS_FROM = 1 << _PRECISION - 1
"""From here up to twice this, the doubles are the integers, and their low bits count them."""
_ROUNDER = 3 * _INTEGERS_FROM // 2
"""Adding this rounds a small number of either sign to an integer."""
_SETTLING_TERMS = 3
"""The remainder of the high part is as large as the low parts of so many products."""


class DoubleFma(Multiplier):
    subtracts_products = True
    uses_floats = True
    lane_sum = Op.FLOAT_ADD

    @staticmethod
    def ceilings() -> Iterable[int]:
        return (1 << bits for bits in range(40, 50))

    @staticmethod
    def largest_residue(ceiling: int) -> int:
        # A quotient may be rounded the wrong way when it is all but a half.
        return ceiling // 2 + 2

    @staticmethod
    def limits(bases: Bases) -> Limits:
        room = 1 << _PRECISION - max(bases.moduli).bit_length()
        return Limits(2 * room - 1, 2 * room - 1, 2 * room - 1, room - _SETTLING_TERMS)

    @staticmethod
    def word(*numbers: float) -> int:
        [bits] = struct.unpack("<Q", struct.pack("<d", *numbers))
        return int(bits)

    def _number(self, number: int) -> Address:
        description = f"{number:#x}" if abs(number) > 1000 else str(number)
        return self.row(description, lambda _: self.word(number))

    def combined(self, combination: Combination) -> Vector:
        (factor, total), *others = sorted(combination, key=lambda part: part[0] != 1)
        if factor == 2:
            total = self.emit(Op.FLOAT_ADD, total, total)
        elif factor != 1:
            total = self.emit(Op.FLOAT_MULTIPLY, total, self._number(factor))
        for factor, vector in others:
            if abs(factor) == 1:
                total = self.emit(Op.FLOAT_ADD if factor > 0 else Op.FLOAT_SUBTRACT, total, vector)
            else:
                op = Op.FMA if factor > 0 else Op.FNMA
                total = self.emit(op, total, vector, self._number(abs(factor)))
        return total

    def tightened(self, combination: Combination) -> Vector:
        return self._remainder(self.combined(combination))

    def _remainder(self, value: Vector) -> Register:
        rounder = self._number(_ROUNDER)
        quotient = self.emit(Op.FMA, rounder, value, self._inverses())
        quotient = self.emit(Op.FLOAT_SUBTRACT, quotient, rounder)
        return self.emit(Op.FNMA, value, quotient, self.row("m", self.word))

    def _inverses(self) -> Address:
        return self.row("1 / m", lambda m: self.word(1 / m))

    def accumulate(
        self, total: Accumulator, left: Vector, right: Vector, is_subtracted: bool = False
    ) -> Accumulator:
        op = Op.FNMA if is_subtracted else Op.FMA
        before, *lows = total or (self.row("2^53 m", lambda m: self.word(m << _PRECISION)),)
        high = self.emit(op, before, left, right)
        lost = self.emit(op, self.emit(Op.FLOAT_SUBTRACT, before, high), left, right)
        return high, self.emit(Op.FLOAT_ADD, *lows, lost) if lows else lost

    def accumulate_wraps(self, total: Accumulator, wraps: Vector, right: Vector) -> Accumulator:
        high, low = total
        return high, self.emit(Op.FMA, low, wraps, right)

    def settle(self, total: Accumulator) -> Vector:
        high, low = total
        quotient = self.emit(Op.FLOAT_MULTIPLY, high, self._inverses())
        rest = self.emit(Op.FNMA, high, quotient, self.row("m", self.word))
        return self._remainder(self.emit(Op.FLOAT_ADD, rest, low))

    def add_fraction(self, total: Vector | None, residues: Vector) -> Vector:
        fractions = self.fractions(lambda n: self.word(1 / n))
        if total is None:
            return self.emit(Op.FLOAT_MULTIPLY, residues, fractions)
        return self.emit(Op.FMA, total, residues, fractions)

    def rounded(self, fractions: Vector) -> Vector:
        rounder = self._number(_ROUNDER)
        return self.emit(Op.FLOAT_SUBTRACT, self.emit(Op.FLOAT_ADD, fractions, rounder), rounder)

    def from_integer(self, integers: Register) -> Vector:
        base = self._number(_INTEGERS_FROM)
        return self.emit(Op.FLOAT_SUBTRACT, self.emit(Op.OR, integers, base), base)

    def to_integer(self, value: Vector, offset: int) -> Vector:
        counted = self.emit(Op.FLOAT_ADD, value, self._number(_INTEGERS_FROM + offset))
        return self.emit(Op.AND, counted, self.row("52 ones", lambda _: _INTEGERS_FROM - 1))
