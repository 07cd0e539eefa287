"""The security level of a curve: quoted where one is published, and otherwise estimated."""

import math

from .curve import Security
from .families import Family
from .presets import catalogue

# A least-squares fit to the Guillevic-Singh figures of the presets; see docs/parameters.md.
_SLOPE = 2.215
_OFFSET = -6.34


def level(family: Family, u: int) -> Security:
    """The level depends on p and r alone, so every model of a preset's curve shares its figure."""
    for preset in catalogue():
        if (preset.parameters.family, preset.parameters.u) == (family, u):
            return preset.security
    return Security(estimate(family.p(u), family.r(u)), source=None)


def estimate(p: int, r: int) -> int:
    """The bits of work in the cheaper of Pollard's rho and the number field sieve in Fp12."""
    return math.floor(min(math.log2(r) / 2, sieve_bits(p)))


def sieve_bits(p: int) -> float:
    """The modelled cost of the special tower number field sieve, in its usual L(1/3) shape."""
    size = 12 * math.log(p)
    return _SLOPE * math.cbrt(size * math.log(size) ** 2) + _OFFSET
