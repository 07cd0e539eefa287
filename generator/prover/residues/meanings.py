"""What each vector instruction does to unknown lanes. Anything else about them is refused."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ...ir.residues.code import Op
from ..failure import Unproved, require
from ..terms import Atom, Terms, plus, range_of, times
from .numbers import Kind, Number, Swapped, defined, new_atom

_PRECISION, _LEAST_NORMAL, _LARGEST_EXPONENT = 53, -1022, 1023
_INTEGERS_FROM = 1 << _PRECISION - 1
_IFMA_BITS, _SHORT_BITS = 52, 16


@dataclass(eq=False)
class Words:
    """A constant. The instruction that reads it decides what its bits stand for."""

    words: tuple[int, ...]
    numbers: dict[Kind, Number] = field(default_factory=dict)

    @cached_property
    def pair(self) -> "Pair":
        halves = ([_signed(word >> shift) for word in self.words] for shift in (0, _SHORT_BITS))
        return Pair(*(Number.of_lanes(Kind.SHORT, lanes) for lanes in halves))


class Pair(NamedTuple):
    """Two shorts in each lane."""

    low: Number
    high: Number


@dataclass(frozen=True)
class Bytes:
    """The bytes of each lane, lowest first. None is a zero."""

    atoms: tuple[Atom | None, ...]

    @cached_property
    def integer(self) -> Number:
        atoms = enumerate(self.atoms)
        terms: Terms = {(atom,): 1 << 8 * index for index, atom in atoms if atom is not None}
        return Number(Kind.INTEGER, terms, *range_of(terms))


@dataclass(frozen=True)
class Wrapped:
    """An integer times a constant, modulo the size of a lane."""

    integer: Number
    factors: tuple[int, ...]


Value = Number | Words | Pair | Bytes | Wrapped


class Lanes:
    """The meanings, for vectors of `width` lanes of `bits` bits."""

    def __init__(self, width: int, bits: int) -> None:
        self.width, self._bits = width, bits
        self._products: dict[tuple[Number, Number], Number] = {}

    def apply(self, op: Op, operands: Sequence[Value], immediate: int) -> Value:
        a, b, c = (*operands, operands[0], operands[0])[:3]
        match op:
            case Op.MOVE:
                return a
            case Op.FMA | Op.FNMA:
                product = self.double(b).times(self.double(c))
                return _rounded(self.double(a).plus(product, 1 if op is Op.FMA else -1))
            case Op.FLOAT_ADD | Op.FLOAT_SUBTRACT:
                sign = 1 if op is Op.FLOAT_ADD else -1
                return _rounded(self.double(a).plus(self.double(b), sign))
            case Op.FLOAT_MULTIPLY:
                return _rounded(self.double(a).times(self.double(b)))
            case Op.ADD | Op.SUBTRACT:
                return self.integer(a).plus(self.integer(b), 1 if op is Op.ADD else -1)
            case Op.ADD_LOW_PRODUCT | Op.ADD_HIGH_PRODUCT:
                high, low = self._ifma_product(b, c).split(_IFMA_BITS)
                return self.integer(a).plus(low if op is Op.ADD_LOW_PRODUCT else high)
            case Op.SHIFT_RIGHT if isinstance(a, Bytes):
                require(immediate % 8 == 0, "bytes are shifted by a part of one")
                return Bytes((*a.atoms[immediate // 8 :], *[None] * (immediate // 8)))
            case Op.SHIFT_RIGHT | Op.SHIFT_RIGHT_SIGNED:
                return self._fitting(a, op is Op.SHIFT_RIGHT_SIGNED).split(immediate)[0]
            case Op.AND:
                return self._masked(a, self._uniform(b))
            case Op.OR:
                return self._as_double(a, self._uniform(b))
            case Op.SWAP_LANES:
                return _swapped(a, immediate)
            case Op.MULTIPLY:
                return Wrapped(self.integer(a), self.integer(b).lanes(self.width))
            case Op.ADD_SHORTS | Op.SUBTRACT_SHORTS:
                return self.short(a).plus(self.short(b), 1 if op is Op.ADD_SHORTS else -1)
            case Op.MULTIPLY_SHORTS:
                return self.short(a).times(self.short(b))
            case Op.PAIR_SHORTS:
                return Pair(_within_short(self.short(a)), _within_short(self.short(b)))
            case Op.NARROW:
                return replace(_within_short(self.integer(a)), kind=Kind.SHORT)
            case Op.DOT_PAIRS if isinstance(a, Wrapped):
                return self._plantard(a, self._pair(b))
            case Op.DOT_PAIRS:
                low, high = (x.times(y) for x, y in zip(self._pair(a), self._pair(b), strict=True))
                return replace(low.plus(high), kind=Kind.INTEGER)
        raise Unproved(f"{op.name} is not understood")

    # How an instruction reads its operands

    def number(self, value: Value, kind: Kind) -> Number:
        if isinstance(value, Words):
            if kind not in value.numbers:
                value.numbers[kind] = self._constant(value.words, kind)
            value = value.numbers[kind]
        elif isinstance(value, Bytes) and kind is Kind.INTEGER:
            value = value.integer
        if not isinstance(value, Number) or value.kind is not kind:
            raise Unproved(f"an operand is no {kind.name.lower()}")
        return value

    def double(self, value: Value) -> Number:
        return self.number(value, Kind.DOUBLE)

    def integer(self, value: Value) -> Number:
        return self.number(value, Kind.INTEGER)

    def short(self, value: Value) -> Number:
        return self.number(value, Kind.SHORT)

    def _constant(self, words: Sequence[int], kind: Kind) -> Number:
        if kind is Kind.INTEGER:
            return Number.of_lanes(kind, words)
        if kind is Kind.SHORT:
            shorts = [_signed(word >> shift) for word in words for shift in (0, _SHORT_BITS)]
            return Number.of_lanes(kind, shorts[: self.width])
        doubles = [Fraction(*struct.unpack("<d", struct.pack("<Q", word))) for word in words]
        scale = max(each.denominator for each in doubles)
        lanes = [int(each * scale) for each in doubles]
        return _rounded(Number.of_lanes(kind, lanes, 1 - scale.bit_length()))

    def _uniform(self, value: Value) -> int:
        require(isinstance(value, Words) and len(set(value.words)) == 1, "a mask is not constant")
        assert isinstance(value, Words)
        return value.words[0]

    def _fitting(self, value: Value, is_signed: bool) -> Number:
        least = -(1 << self._bits - 1) if is_signed else 0
        return self.integer(value).within(least, least + (1 << self._bits) - 1, "a shifted lane")

    def _pair(self, value: Value) -> Pair:
        if isinstance(value, Pair):
            return value
        if isinstance(value, Words):
            return value.pair
        if isinstance(value, Bytes):
            low, high = (Bytes(value.atoms[start : start + 2]).integer for start in (0, 2))
            return Pair(_within_short(low), _within_short(high))
        sign = Number.of_atom(Kind.SHORT, new_atom(Atom, -1, 0))
        return Pair(_within_short(self.integer(value)), sign)

    # The instructions that take more than a line

    def _ifma_product(self, left: Value, right: Value) -> Number:
        """The two instructions that take its halves must get the very same product."""
        a, b = (self.integer(x).within(0, (1 << _IFMA_BITS) - 1, "a factor") for x in (left, right))
        if (a, b) not in self._products:
            self._products[a, b] = a.times(b)
        return self._products[a, b]

    def _masked(self, value: Value, mask: int) -> Value:
        if isinstance(value, Bytes):
            kept = mask.to_bytes(len(value.atoms), "little")
            require(set(kept) <= {0, 0xFF}, "a mask cuts a byte")
            return Bytes(
                tuple(x if keeps else None for x, keeps in zip(value.atoms, kept, strict=True))
            )
        require(mask & mask + 1 == 0, "a mask has a gap")
        if isinstance(value, Number) and value.kind is Kind.DOUBLE:
            require(mask == _INTEGERS_FROM - 1, "a mask does not take a double's mantissa")
            value = value.as_integer().within(_INTEGERS_FROM, 2 * _INTEGERS_FROM - 1, "a double")
            base = Number.of_lanes(Kind.INTEGER, [_INTEGERS_FROM])
            return replace(value.plus(base, -1), kind=Kind.INTEGER)
        return self.integer(value).split(mask.bit_length())[1]

    def _as_double(self, value: Value, bits: int) -> Number:
        """An integer, put under the exponent of 2^52."""
        base = self._constant([bits], Kind.DOUBLE)
        require(base.least == _INTEGERS_FROM, "an OR makes no double of an integer")
        return base.plus(self.integer(value).within(0, _INTEGERS_FROM - 1, "a digit"))

    def _plantard(self, quotient: Wrapped, factors: Pair) -> Number:
        """The high half of q = t / m mod 2^32, times m.

        There is an integer r with q m = t + 2^32 r. If q has the halves `high` and `low`, then
        high * m = 2^16 r + (t - low * m) / 2^16, whose second term is an integer with a range.
        """
        size, t, moduli = 1 << self._bits, quotient.integer, factors.high.lanes(self.width)
        are_inverses = all(m * x % size == 1 for m, x in zip(moduli, quotient.factors, strict=True))
        require(are_inverses and min(moduli) > 0 and not factors.low.terms, "no Plantard reduction")
        largest, top = t.magnitude_by_lanes(self.width), max(moduli)
        q = new_atom(Atom, -size // 2, size // 2)
        # This holds modulo m, and q drops out only where m is the lane's modulus.
        inverses = Number.of_lanes(Kind.INTEGER, [pow(size, -1, m) for m in moduli])
        difference = plus(times({(q,): 1}, factors.high.terms), t.terms, -1)
        bound = (size // 2 * top + largest) // size
        r = defined(times(difference, inverses.terms), -bound, bound)
        slack = new_atom(Atom, -(largest >> _SHORT_BITS) - top - 1, largest >> _SHORT_BITS)
        terms: Terms = {(r,): 1 << _SHORT_BITS, (slack,): 1}
        return Number(Kind.INTEGER, terms, *range_of(terms))


def _rounded(exact: Number) -> Number:
    """The nearest double. Each is zero or at least 2^grain in size, so none is subnormal."""
    top = exact.magnitude.bit_length() + exact.exponent
    require(exact.grain >= _LEAST_NORMAL, "a double may be subnormal")
    require(top < _LARGEST_EXPONENT, "a double may overflow")
    if exact.magnitude <= 1 << max(0, _PRECISION + exact.grain - exact.exponent):
        return exact
    half_ulp = 1 << top - exact.exponent - _PRECISION - 1
    least, most = exact.least - half_ulp, exact.most + half_ulp
    smallest = max(0, exact.least, -exact.most)
    grain = (
        max(exact.grain, smallest.bit_length() + exact.exponent - _PRECISION)
        if smallest
        else exact.grain
    )
    terms = exact.terms | {(new_atom(Atom, -half_ulp, half_ulp),): 1}
    return Number(Kind.DOUBLE, terms, least, most, exact.exponent, grain)


def _swapped(value: Value, distance: int) -> Number:
    require(isinstance(value, Number) and value.kind is not Kind.SHORT, "no number is swapped")
    assert isinstance(value, Number)
    atom = new_atom(Swapped, value.least, value.most)
    atom.source, atom.distance = value.terms, distance
    return replace(value, terms={(atom,): 1})


def _signed(bits: int) -> int:
    half = 1 << _SHORT_BITS - 1
    return (bits + half) % (2 * half) - half


def _within_short(number: Number) -> Number:
    return number.within(-(1 << _SHORT_BITS - 1), (1 << _SHORT_BITS - 1) - 1, "a short")
