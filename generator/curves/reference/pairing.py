"""The textbook pairing and its groups."""

from collections.abc import Sequence
from functools import cached_property, reduce
from random import Random

from ..algebra import (
    Element,
    Field,
    Fp2,
    Fp6,
    Fp12,
    Point,
    Points,
    SageValue,
    remembered,
    remembered_by_curve,
)
from ..curve import Curve, FinalExponent
from ..sage_library import ZZ, pari

_AffinePoint = tuple[SageValue, SageValue]
_ATTEMPTS = 30

ZERO_POWERS = (0, 1, 5)
"""The powers of w whose coefficient is zero in more than a few cyclotomic elements."""


class Group(Points):
    """The curve or its twist, with the subgroup of order r."""

    def __init__(self, field: Field, b: Element, generator: Point, r: int) -> None:
        super().__init__(field, b)
        self.generator = generator
        self.r = r

    def in_subgroup(self, point: Point) -> bool:
        return self.contains(point) and not any(self.mul(point, self.r))

    def random_subgroup_point(self, rng: Random) -> Point:
        """Never the identity."""
        return self.mul(self.generator, rng.randrange(1, self.r))

    def small_order_points(self, rng: Random, bound: int = 2**20) -> dict[int, Point]:
        """A point of each prime order below `bound` that divides the cofactor."""
        cofactor = self.order // self.r
        primes = [int(q) for q, _ in ZZ(cofactor).factor(limit=bound) if q < bound]
        return {prime: self._point_of_order(prime, rng) for prime in primes}

    def _point_of_order(self, prime: int, rng: Random) -> Point:
        rest = int(ZZ(self.order).prime_to_m_part(prime))
        while not any(point := self.mul(self.random_point(rng), rest)):
            pass
        while any(multiple := self.mul(point, prime)):
            point = multiple
        return point


class Reference:
    """The fields, the groups and the optimal ate pairing of one curve."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self.fp = Field(curve.p)
        self.fp2 = Fp2(curve.p, curve.beta)
        self.fp6 = Fp6(curve.p, curve.beta, curve.xi)
        self.fp12 = Fp12(curve.p, curve.beta, curve.xi)
        self.g1 = Group(self.fp, (curve.b,), curve.g1, curve.r)
        self.g2 = Group(self.fp2, curve.twist_b, curve.g2[0] + curve.g2[1], curve.r)
        self.groups = {"g1": self.g1, "g2": self.g2}
        self.cyclotomic_order: int = curve.p**4 - curve.p**2 + 1

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return self.fp, self.fp2, self.fp6, self.fp12

    def frobenius(self, a: Element) -> Element:
        """a^p in Fp12."""
        return self.fp12.lower(self.fp12.lift(a).frobenius())

    def pairing(self, p: Point, q: Point, kind: FinalExponent = "exact") -> Element:
        return self.final_exponent(self.miller(p, q), kind)

    def product_is_one(self, pairs: Sequence[Sequence[Point]]) -> bool:
        value = reduce(self.fp12.mul, (self.miller(*pair) for pair in pairs), self.fp12.one)
        return self.final_exponent(value) == self.fp12.one

    def psi(self, q: Point) -> Point:
        """Untwist, apply Frobenius, and twist again."""
        if not any(q):
            return q
        x, y = (coordinate.frobenius() for coordinate in self._untwist(q))
        w = self._twisting_factor
        return self.fp12.lower(x / w**2)[:2] + self.fp12.lower(y / w**3)[:2]

    @remembered
    def miller(self, p: Point, q: Point) -> Element:
        """The Miller function of the optimal ate pairing, up to a factor in Fp6."""
        if not any(p) or not any(q):
            return self.fp12.one
        at = (self.fp12.sage(p[0]), self.fp12.sage(p[1]))
        base = self._untwist(q)
        loop = self.curve.family.loop(self.curve.u)
        value, point = self.fp12.sage(1), base
        for bit in bin(abs(loop))[3:]:
            line, point = _line_and_sum(point, point, at)
            value = value**2 * line
            if bit == "1":
                line, point = _line_and_sum(point, base, at)
                value *= line
        if loop < 0:
            value, point = ~value, (point[0], -point[1])
        for sign, k in self.curve.family.closing_lines:
            line, point = _line_and_sum(
                point, (base[0].frobenius(k), sign * base[1].frobenius(k)), at
            )
            value *= line
        return self.fp12.lower(value)

    def final_exponent(self, a: Element, kind: FinalExponent = "exact") -> Element:
        """a^((p^12 - 1)/r), and for "fast" the family's power of that. a must not be 0."""
        exponent = self.cyclotomic_order // self.curve.r
        if kind == "fast":
            exponent *= self.curve.family.fast_power(self.curve.u)
        return self.fp12.pow(self.easy_part(a), exponent)

    def easy_part(self, a: Element) -> Element:
        """a^((p^6 - 1)(p^2 + 1)), which lies in the cyclotomic subgroup."""
        value = self.fp12.lift(a)
        value = value.frobenius(6) / value
        return self.fp12.lower(value.frobenius(2) * value)

    def cyclotomic_with_zero(self, power: int, rng: Random) -> Element | None:
        """A cyclotomic element, not 1, whose coefficient of w^power in Fp2 is zero.

        (c + w)/(c - w) with c = c0 + c1 v + c2 v^2 is cyclotomic when 3 c0 c1 = 1 + 3 xi c2^2.
        For a random c2 and c1 = y, the coefficient is a rational function of y, which we solve.
        Returns None if that keeps failing, as it does for a power outside `ZERO_POWERS`.
        """
        attempts = (self._solve_for_zero(power, self.fp2.random(rng)) for _ in range(_ATTEMPTS))
        return next(filter(None, attempts), None)

    @remembered
    def _solve_for_zero(self, power: int, chosen_c2: Element) -> Element | None:
        fp2, w, y = self.fp2, pari("x"), pari("y")
        xi = pari(fp2.lift(self.curve.xi))
        unity = pari(fp2.lift(fp2.roots(fp2.one, 3)[1]))
        c2 = pari(fp2.lift(chosen_c2))
        c = 1 + 3 * xi * c2**2 + 3 * y**2 * w**2 + 3 * y * c2 * w**4
        above, below = c + 3 * y * w, c - 3 * y * w
        # Multiplying by the other conjugates of the denominator puts it in Fp2.
        norm = above * below
        conjugates = norm.subst(w, unity * w) * norm.subst(w, unity**2 * w)
        numerator = above**2 * conjugates % (w**6 - xi)
        denominator = (norm * conjugates % (w**6 - xi)).polcoef(0, w)
        equation = numerator.polcoef(power, w)
        roots = equation.polrootsmod() if equation else []
        for root in sorted(roots, key=lambda root: fp2.lower(fp2.sage(root))):
            if root and (scale := denominator.subst(y, root)):
                value = numerator.subst(y, root) / scale
                coefficients = (value.polcoef(j, w) for j in (0, 2, 4, 1, 3, 5))
                return tuple(n for c in coefficients for n in fp2.lower(fp2.sage(c)))
        return None

    def _untwist(self, q: Point) -> _AffinePoint:
        x, y = (self.fp12.lift(c + (0,) * 10) for c in self.g2.split(q))
        return x * self._twisting_factor**2, y * self._twisting_factor**3

    @cached_property
    def _twisting_factor(self) -> SageValue:
        return self.fp12.sage.gen() ** (1 if self.curve.twist == "D" else -1)


@remembered_by_curve
def shared_reference(curve: Curve) -> Reference:
    """One for each curve, so that what it remembers is used again."""
    return Reference(curve)


def _line_and_sum(
    a: _AffinePoint, b: _AffinePoint, at: _AffinePoint
) -> tuple[SageValue, _AffinePoint]:
    """The chord or tangent through a and b, evaluated at `at`, and a + b, which must be finite."""
    slope = 3 * a[0] ** 2 / (2 * a[1]) if a == b else (b[1] - a[1]) / (b[0] - a[0])
    x = slope**2 - a[0] - b[0]
    return at[1] - a[1] - slope * (at[0] - a[0]), (x, slope * (a[0] - x) - a[1])
