"""Sage's finite fields and elliptic curves, behind plain integers.

An element is the tuple of its coefficients over Fp, lowest first; in Fp12, number 6a + 2b + c
belongs to w^a v^b i^c. A point is x followed by y, and all zero for the identity. Where Sage may
return any of several roots, we pick one by its value, so no result depends on Sage's randomness.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from .curve import Fp2Constant
from .sage_library import GF, ZZ, PolynomialRing, pari

Element = tuple[int, ...]
Point = tuple[int, ...]
SageValue = Any

remembered = lru_cache(maxsize=8192)
"""For slow functions that known answers, and other packages of a curve, ask the same again."""
remembered_by_curve = lru_cache(maxsize=32)
"""For what is large, and made once for each curve."""


@remembered
def is_prime(n: int) -> bool:
    """By a proof, not a probable-prime test."""
    return bool(ZZ(n).is_prime(proof=True))


def is_probable_prime(n: int) -> bool:
    """A quick test. False is certain."""
    return bool(ZZ(n).is_pseudoprime())


def _extension(p: int, name: str, modulus: list[int]) -> SageValue:
    polynomial = PolynomialRing(GF(p, proof=False), "x")(modulus)
    return GF((p, polynomial.degree()), name, modulus=polynomial, impl="pari_ffelt", proof=False)


class Field:
    """Fp, for a p that is known to be prime. Its extensions override `lift` and `lower`."""

    degree = 1

    def __init__(self, p: int) -> None:
        self.p = p
        self.sage: SageValue = GF(p, proof=False)

    def lift(self, a: Element) -> SageValue:
        """The Sage element with these coefficients."""
        return self.sage(a[0])

    def lower(self, value: SageValue) -> Element:
        """The coefficients of a Sage element, in [0, p)."""
        return (int(value),)

    @property
    def zero(self) -> Element:
        return (0,) * self.degree

    @property
    def one(self) -> Element:
        return (1, *self.zero[1:])

    def random(self, rng: Random) -> Element:
        return tuple(rng.randrange(self.p) for _ in range(self.degree))

    def add(self, a: Element, b: Element) -> Element:
        return self.lower(self.lift(a) + self.lift(b))

    def sub(self, a: Element, b: Element) -> Element:
        return self.lower(self.lift(a) - self.lift(b))

    def neg(self, a: Element) -> Element:
        return self.lower(-self.lift(a))

    def mul(self, a: Element, b: Element) -> Element:
        return self.lower(self.lift(a) * self.lift(b))

    def inv(self, a: Element) -> Element:
        """1/a, and 0 for 0."""
        value = self.lift(a)
        return self.lower(~value if value else value)

    @remembered
    def pow(self, a: Element, exponent: int) -> Element:
        return self.lower(self.lift(a) ** ZZ(exponent))

    def is_power(self, a: Element, n: int) -> bool:
        """Whether a is an n-th power, for an n that divides p - 1. Zero is one."""
        value = self.lift(a)
        return not value or bool(value ** ZZ((self.p**self.degree - 1) // n) == 1)

    def roots(self, a: Element, n: int) -> list[Element]:
        """The n-th roots of a, in rising order of their highest coefficient, then of the next."""
        if not self.is_power(a, n):
            return []
        root, unity = (self.sage(value) for value in pari(self.lift(a)).sqrtn(n))
        return sorted({self.lower(root * unity**k) for k in range(n)}, key=lambda c: c[::-1])


class Fp2(Field):
    """Fp[i]/(i^2 - beta)."""

    degree = 2

    def __init__(self, p: int, beta: int) -> None:
        self.p = p
        self.beta = beta
        self.sage = _extension(p, "i", [-beta, 0, 1])

    def lift(self, a: Element) -> SageValue:
        return self.sage(a[0]) + self.sage(a[1]) * self.sage.gen()

    def lower(self, value: SageValue) -> Fp2Constant:
        polynomial = value.polynomial()
        return int(polynomial[0]), int(polynomial[1])

    def is_power(self, a: Element, n: int) -> bool:
        norm = (a[0] ** 2 - self.beta * a[1] ** 2) % self.p
        return Field(self.p).is_power((norm,), n)


class Fp12(Field):
    """Fp2[w]/(w^6 - xi), which Sage holds as one extension of Fp, with i = (w^6 - xi0)/xi1."""

    degree = 12
    _powers_of_w: tuple[int, ...] = (0, 2, 4, 1, 3, 5)

    def __init__(self, p: int, beta: int, xi: Fp2Constant) -> None:
        self.p = p
        self._xi = xi
        self._xi1_inverse = pow(xi[1], -1, p)
        norm, gap = xi[0] ** 2 - beta * xi[1] ** 2, [0] * 5
        self.sage = _extension(p, "w", [norm, *gap, -2 * xi[0], *gap, 1])

    def lift(self, a: Element) -> SageValue:
        flat = [0] * 12
        for power, c0, c1 in zip(self._powers_of_w, a[0::2], a[1::2], strict=True):
            flat[power + 6] = c1 * self._xi1_inverse % self.p
            flat[power] = (c0 - flat[power + 6] * self._xi[0]) % self.p
        return self.sage(self.sage.polynomial_ring()(flat))

    def lower(self, value: SageValue) -> Element:
        flat = value.polynomial()
        coefficients: list[int] = []
        for power in self._powers_of_w:
            low, high = int(flat[power]), int(flat[power + 6])
            coefficients += (low + high * self._xi[0]) % self.p, high * self._xi[1] % self.p
        return tuple(coefficients)


class Fp6(Fp12):
    """The subfield of Fp12 that v = w^2 generates."""

    degree = 6
    _powers_of_w = (0, 2, 4)


class Points:
    """The points of y^2 = x^3 + b over Fp or Fp2."""

    def __init__(self, field: Field, b: Element) -> None:
        self.field = field
        self.b = b
        self.identity: Point = field.zero * 2
        self._curve = pari.ellinit([field.lift(field.zero), field.lift(b)])

    @cached_property
    def order(self) -> int:
        """The number of points, counted."""
        return int(self._curve.ellcard())

    def contains(self, point: Point) -> bool:
        return bool(self._curve.ellisoncurve(self._lift(point)))

    def add(self, a: Point, b: Point) -> Point:
        return self._lower(self._curve.elladd(self._lift(a), self._lift(b)))

    def neg(self, point: Point) -> Point:
        return self.mul(point, -1)

    @remembered
    def mul(self, point: Point, scalar: int) -> Point:
        return self._lower(self._curve.ellmul(self._lift(point), scalar))

    def with_x(self, x: Element) -> list[Point]:
        """The points with this x, the lesser y first."""
        field = self.field
        return [x + y for y in field.roots(field.add(field.pow(x, 3), self.b), 2)]

    def in_order(self) -> Iterator[Point]:
        """Every point but the identity: x = 0, 1, ..., p - 1, i, 1 + i, ..."""
        p, degree = self.field.p, self.field.degree
        for index in range(p**degree):
            yield from self.with_x(tuple(index // p**k % p for k in range(degree)))

    def random_point(self, rng: Random) -> Point:
        """Any point but the identity, in a subgroup or not."""
        while not (points := self.with_x(self.field.random(rng))):
            pass
        return rng.choice(points)

    def split(self, point: Point) -> tuple[Element, Element]:
        """x and y."""
        return point[: self.field.degree], point[self.field.degree :]

    def _lift(self, point: Point) -> list[SageValue]:
        return [self.field.lift(c) for c in self.split(point)] if any(point) else [0]

    def _lower(self, point: SageValue) -> Point:
        if len(point) == 1:
            return self.identity
        x, y = (self.field.lower(self.field.sage(c)) for c in point)
        return x + y
