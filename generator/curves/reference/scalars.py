"""Lists of integers modulo r, and polynomials. Each function follows its definition directly."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from math import prod

from ..sage_library import ZZ
from .statuses import require

_SMALL_PRIMES = 2**16


def inverse(r: int, a: int) -> int:
    """The inverse of 0 is 0."""
    return pow(a, -1, r) if a % r else 0


def evaluate(r: int, polynomial: Sequence[int], x: int) -> int:
    """The coefficients come lowest first."""
    value = 0
    for coefficient in reversed(polynomial):
        value = (value * x + coefficient) % r
    return value


def lagrange(r: int, ids: Sequence[int]) -> list[int]:
    """The weights that give a polynomial's value at 0 from its values at the ids."""
    require(ids and all(ids) and len(set(ids)) == len(ids), "INVALID")
    return [prod(j * inverse(r, j - i) for j in ids if j != i) % r for i in ids]


def two_adicity(r: int) -> int:
    return int(ZZ(r - 1).valuation(2))


@cache
def _generator(r: int) -> int:
    """The least number that is no q-th power for any small prime q that divides r - 1."""
    primes = [int(q) for q, _ in ZZ(r - 1).factor(limit=_SMALL_PRIMES) if q < _SMALL_PRIMES]
    return next(g for g in count(2) if all(pow(g, (r - 1) // q, r) != 1 for q in primes))


def root_of_unity(r: int, log_n: int) -> int:
    require(log_n <= two_adicity(r), "OUT_OF_RANGE")
    return pow(_generator(r), (r - 1) >> log_n, r)


def fft(r: int, polynomial: Sequence[int]) -> list[int]:
    return [evaluate(r, polynomial, x) for x in _domain(r, len(polynomial))]


def ifft(r: int, values: Sequence[int]) -> list[int]:
    domain, scale = _domain(r, len(values)), inverse(r, len(values))
    return [scale * evaluate(r, values, domain[-i]) % r for i in range(len(values))]


def _domain(r: int, n: int) -> list[int]:
    """The powers of the root of unity of order n."""
    require(n.bit_count() == 1 and (r - 1) % n == 0, "BAD_LENGTH")
    root = root_of_unity(r, n.bit_length() - 1)
    return [pow(root, i, r) for i in range(n)]
