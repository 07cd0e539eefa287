"""A proved curve and every constant derived from it, as plain integers."""

from dataclasses import dataclass
from typing import Literal

from .families import Family
from .families import SubgroupTest as SubgroupTest
from .suites import Suite

Fp2Constant = tuple[int, int]
"""(c0, c1) stands for c0 + c1 i."""

Twist = Literal["D", "M"]
FinalExponent = Literal["fast", "exact"]


@dataclass(frozen=True)
class Security:
    """A security level in bits, quoted from `source`, or estimated where that is None."""

    bits: int
    source: str | None


@dataclass(frozen=True)
class Isomorphism:
    """(x, y) -> (s^2 x, s^3 y) for an s in Fp. On both arguments it leaves the pairing as it is."""

    x_scale: int
    y_scale: int
    three_b: Fp2Constant
    """Three times the coefficient of the image of the twist, as small signed integers if it can."""


@dataclass(frozen=True)
class Curve:
    """y^2 = x^3 + b over Fp, with the tower i^2 = beta, v^3 = xi, w^2 = v.

    `b`, `beta` and `xi` keep the sign that they were given with; the rest lies in [0, p).
    """

    name: str
    family: Family
    u: int
    p: int
    r: int
    b: int
    beta: int
    xi: Fp2Constant
    twist: Twist
    twist_b: Fp2Constant
    h1: int
    h2: int
    g1: tuple[int, int]
    g2: tuple[Fp2Constant, Fp2Constant]
    final_exponent: FinalExponent
    security: Security
    frobenius: tuple[tuple[Fp2Constant, ...], ...]
    """frobenius[k][j] = xi^(j (p^k - 1) / 6), for k in 0..3 and j in 0..5."""
    phi: int
    """The cube root of unity in phi(x, y) = (phi x, y) for which `g1_test` holds."""
    psi: tuple[Fp2Constant, Fp2Constant]
    """psi(x, y) = (psi[0] conj(x), psi[1] conj(y)), which multiplies G2 by p."""
    g1_test: SubgroupTest
    g2_test: SubgroupTest
    cheap_model: Isomorphism
    """The isomorphic curve on whose twist a doubling is cheapest."""
    suites: tuple[Suite, ...]
    """The standards that the parameter file declares."""
