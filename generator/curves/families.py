"""The families of pairing-friendly curves, as polynomials in u."""

from collections.abc import Callable
from dataclasses import dataclass

OfU = Callable[[int], int]

SubgroupTest = tuple[tuple[int, ...], ...]
"""P is in the subgroup exactly when the sum of test[k][j] u^j e^k(P) is the identity.

The endomorphism e is phi in G1 and psi in G2. An empty test means that every point passes.
"""


@dataclass(frozen=True)
class Family:
    """Everything that follows from the choice of family alone."""

    name: str
    p: OfU
    r: OfU
    trace: OfU
    h2: OfU
    """The cofactor of G2 in its twist."""
    loop: OfU
    """The parameter of the optimal ate Miller loop, with its sign."""
    closing_lines: tuple[tuple[int, int], ...]
    """(sign, k) for each sign * psi^k(Q) that is added after the Miller loop."""
    fast_power: OfU
    """The power of the exact pairing that the fast final exponent returns."""
    u_class: tuple[int, int]
    """(a, m): p is an integer exactly when u = a mod m."""
    g1_tests: tuple[SubgroupTest, ...]
    """Candidates, cheapest first. A curve takes the first that can be proved for it."""
    g2_tests: tuple[SubgroupTest, ...]

    def ht(self, u: int) -> int:
        """The cofactor of GT in the cyclotomic subgroup."""
        p = self.p(u)
        return (p**4 - p**2 + 1) // self.r(u)


_BN_ORDER: SubgroupTest = ((1, 6, 18, 36, 36),)
_BLS12_ORDER: SubgroupTest = ((1, 0, -1, 0, 1),)

BN = Family(
    name="bn",
    p=lambda u: 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1,
    r=lambda u: 36 * u**4 + 36 * u**3 + 18 * u**2 + 6 * u + 1,
    trace=lambda u: 6 * u**2 + 1,
    h2=lambda u: 36 * u**4 + 36 * u**3 + 30 * u**2 + 6 * u + 1,
    loop=lambda u: 6 * u + 2,
    closing_lines=((1, 1), (-1, 2)),
    fast_power=lambda u: 2 * u * (6 * u**2 + 3 * u + 1),
    u_class=(0, 1),
    g1_tests=((), _BN_ORDER),
    g2_tests=(((1, 1), (0, 1), (0, 1), (0, -2)), ((0, 0, -6), (1,)), _BN_ORDER),
)

BLS12 = Family(
    name="bls12",
    p=lambda u: (u - 1) ** 2 * (u**4 - u**2 + 1) // 3 + u,
    r=lambda u: u**4 - u**2 + 1,
    trace=lambda u: u + 1,
    h2=lambda u: (u**8 - 4 * u**7 + 5 * u**6 - 4 * u**4 + 6 * u**3 - 4 * u**2 - 4 * u + 13) // 9,
    loop=lambda u: u,
    closing_lines=(),
    fast_power=lambda u: 3,
    u_class=(1, 3),
    g1_tests=(((0, 0, 1), (1,)), _BLS12_ORDER),
    g2_tests=(((0, -1), (1,)), _BLS12_ORDER),
)

FAMILIES = {family.name: family for family in (BN, BLS12)}
