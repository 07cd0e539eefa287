"""What a lane holds, as an exact polynomial with a range.

One polynomial stands for all lanes of a vector. A constant that differs between them is an atom
that knows its value in each. Whatever a rounding or a shift loses is an atom too, so no equation
here is approximate.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from math import prod
from typing import NamedTuple, TypeVar

from ..failure import require
from ..terms import Atom, Terms, constant, monomial_range, plus, range_of, scaled

_serials = count(1)
_AnyAtom = TypeVar("_AnyAtom", bound=Atom)


class Kind(Enum):
    DOUBLE = auto()
    INTEGER = auto()
    """The lane holds it modulo its size. Whatever reads more than its low bits checks the range."""
    SHORT = auto()
    """Likewise, for one of the shorts in the low half of a vector."""


class Estimate(NamedTuple):
    """terms * 2^exponent"""

    terms: Terms
    exponent: int


class Row(Atom):
    """A constant."""

    lanes: tuple[int, ...]


class Rounded(Atom):
    """An integer that was rounded from a fraction. Modulo a prime, nothing is known of it."""

    estimate: Estimate
    """What it equals, with an atom for the error."""


class Swapped(Atom):
    """In lane i, what lane i xor `distance` of another polynomial holds."""

    source: Terms
    distance: int


def new_atom(kind: type[_AnyAtom], least: int, most: int) -> _AnyAtom:
    atom = kind(-next(_serials))
    atom.least, atom.most = least, most
    return atom


def defined(terms: Terms, least: int, most: int) -> Atom:
    """An atom for a polynomial that is known to lie in that range."""
    atom = new_atom(Atom, least, most)
    atom.definition = terms
    return atom


@dataclass(eq=False)
class Number:
    """terms * 2^exponent, where the terms lie in [least, most]."""

    kind: Kind
    terms: Terms
    least: int
    most: int
    exponent: int = 0
    grain: int = 0
    """The number is a multiple of 2^grain."""
    _factor: Number | None = field(default=None, init=False)
    _splits: dict[int, tuple[Number, Number]] = field(default_factory=dict, init=False)

    @staticmethod
    def of_atom(kind: Kind, atom: Atom) -> Number:
        return Number(kind, {(atom,): 1}, atom.least, atom.most)

    @staticmethod
    def of_lanes(kind: Kind, lanes: Sequence[int], exponent: int = 0) -> Number:
        least, most = min(lanes), max(lanes)
        terms = constant(least)
        if least != most:
            row = new_atom(Row, least, most)
            row.lanes, terms = tuple(lanes), {(row,): 1}
        zeros = min(((each & -each).bit_length() - 1 for each in lanes if each), default=0)
        return Number(kind, terms, least, most, exponent, zeros + exponent)

    @property
    def magnitude(self) -> int:
        return max(-self.least, self.most)

    @property
    def atom(self) -> Atom | None:
        """The one atom that its terms are, if they are that."""
        if len(self.terms) == 1:
            [(monomial, coefficient)] = self.terms.items()
            if len(monomial) == 1 == coefficient:
                return monomial[0]
        return None

    @property
    def is_constant(self) -> bool:
        return isinstance(self.atom, Row) or not any(self.terms)

    def lanes(self, width: int) -> tuple[int, ...]:
        require(self.is_constant, "a constant was expected")
        return self.atom.lanes if isinstance(self.atom, Row) else (self.least,) * width

    def within(self, least: int, most: int, what: str) -> Number:
        require(least <= self.least and self.most <= most, f"{what} may be out of range")
        return self

    def plus(self, other: Number, sign: int = 1) -> Number:
        exponent = min(self.exponent, other.exponent)
        mine, theirs = 1 << self.exponent - exponent, sign << other.exponent - exponent
        terms = plus(self.terms if mine == 1 else scaled(self.terms, mine), other.terms, theirs)
        low, high = sorted((theirs * other.least, theirs * other.most))
        least, most = mine * self.least + low, mine * self.most + high
        if len(terms) < len(self.terms) + len(other.terms):
            low, high = range_of(terms)
            least, most = max(least, low), min(most, high)
        return Number(self.kind, terms, least, most, exponent, min(self.grain, other.grain))

    def as_integer(self) -> Number:
        """The same number with the exponent 0."""
        if not self.exponent:
            return self
        require(self.grain >= 0, "a value may not be an integer")
        atom = new_atom(Rounded, -(-self.least >> -self.exponent), self.most >> -self.exponent)
        atom.estimate = Estimate(self.terms, self.exponent)
        return Number.of_atom(self.kind, atom)

    def as_factor(self) -> Number:
        """The same number as one atom or a constant, so that its products keep their ranges."""
        if self._factor is None:
            whole = self if self.is_constant else self.as_integer()
            if not (whole.is_constant or whole.atom):
                atom = defined(whole.terms, whole.least, whole.most)
                whole = replace(Number.of_atom(self.kind, atom), grain=whole.grain)
            self._factor = whole
        return self._factor

    def times(self, other: Number) -> Number:
        a, b = self.as_factor(), other.as_factor()
        if a.kind is Kind.DOUBLE and (near := _near_multiple(a, b)):
            return near
        terms = {
            tuple(sorted(m + n)): c * d for m, c in a.terms.items() for n, d in b.terms.items()
        }
        ends = [x * y for x in (a.least, a.most) for y in (b.least, b.most)]
        return Number(
            a.kind, terms, min(ends), max(ends), a.exponent + b.exponent, a.grain + b.grain
        )

    def split(self, bits: int) -> tuple[Number, Number]:
        """The quotient and the remainder of an integer by 2^bits."""
        if bits not in self._splits:
            self._splits[bits] = self._split(bits)
        return self._splits[bits]

    def _split(self, bits: int) -> tuple[Number, Number]:
        size = 1 << bits
        rest = {monomial: c for monomial, c in self.terms.items() if c % size}
        least, most = range_of(rest) if len(rest) < len(self.terms) else (self.least, self.most)
        if least >= 0 and most < size:
            whole = {monomial: c >> bits for monomial, c in self.terms.items() if not c % size}
            return Number(self.kind, whole, *range_of(whole)), Number(self.kind, rest, least, most)
        quotient = new_atom(Rounded, self.least >> bits, self.most >> bits)
        lost = new_atom(Atom, 0, size - 1)
        quotient.estimate = Estimate(self.terms | {(lost,): -1}, -bits)
        remainder = defined(self.terms | {(quotient,): -size}, 0, size - 1)
        return Number.of_atom(self.kind, quotient), Number.of_atom(self.kind, remainder)

    def magnitude_by_lanes(self, width: int) -> int:
        """A tighter bound, since no lane has the largest of every constant."""
        totals = [0] * width
        for monomial, coefficient in self.terms.items():
            rows = [atom for atom in monomial if isinstance(atom, Row)]
            others = tuple(atom for atom in monomial if not isinstance(atom, Row))
            size = abs(coefficient) * max(map(abs, monomial_range(others)))
            for lane in range(width):
                totals[lane] += size * prod(abs(row.lanes[lane]) for row in rows)
        return min(self.magnitude, max(totals))


def _near_multiple(quotient: Number, modulus: Number) -> Number | None:
    """If q is x times about 1 / m, rounded, then q m is x plus a remainder of about the size of m.

    The plain range of q m would be as large as that of x, and x - q m would seem twice as large.
    """
    atom = quotient.atom
    if not isinstance(atom, Rounded) or not modulus.is_constant or modulus.exponent:
        return None
    terms, exponent = atom.estimate
    one = 1 << -exponent
    main = max(terms, key=lambda each: abs(terms[each]) * max(map(abs, monomial_range(each))))
    unknowns = [each for each in main if not isinstance(each, Row)]
    error = max(map(abs, range_of({each: c for each, c in terms.items() if each != main})))
    if len(unknowns) != 1:
        return None
    [x], rows = unknowns, [each for each in main if isinstance(each, Row)]
    width = max(
        (len(each.lanes) for each in (*rows, modulus.atom) if isinstance(each, Row)), default=1
    )
    size = max(-x.least, x.most)
    largest = max(
        size * abs(terms[main] * prod(row.lanes[lane] for row in rows) * m - one) + error * abs(m)
        for lane, m in enumerate(modulus.lanes(width))
    )
    if largest // one >= quotient.magnitude * modulus.magnitude:
        return None
    dividend = x.definition or {(x,): 1}
    product = {tuple(sorted((atom, *each))): c for each, c in modulus.terms.items()}
    remainder = defined(plus(product, dividend, -1), -(largest // one), largest // one)
    terms = dividend | {(remainder,): 1}
    return Number(quotient.kind, terms, x.least + remainder.least, x.most + remainder.most)
