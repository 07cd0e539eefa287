"""The roots of unity of a prime field whose orders are powers of two."""

from functools import cache
from itertools import count

import gmpy2

_TRIAL_DIVISION = 1 << 16


def two_adicity(prime: int) -> int:
    return ((prime - 1) & (1 - prime)).bit_length() - 1


@cache
def least_generator(prime: int) -> int:
    """The least number that is no q-th power for any prime q below 2^16 that divides prime - 1.

    That is the least generator of the multiplicative group, unless the number happens to be a q-th
    power for a larger q. The larger factors may be out of reach, and a root of order 2^s needs
    only q = 2. Ethereum and arkworks take their roots from the least generator.
    """
    divisors = (q for q in range(2, _TRIAL_DIVISION) if (prime - 1) % q == 0)
    factors = list(filter(gmpy2.is_prime, divisors))
    return next(g for g in count(2) if all(pow(g, (prime - 1) // q, prime) != 1 for q in factors))


def root_of_unity(prime: int, log_order: int) -> int:
    return pow(least_generator(prime), (prime - 1) >> log_order, prime)
