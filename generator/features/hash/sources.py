"""The files of C of `hash`, and the values that fill their templates."""

from itertools import count, islice

import gmpy2

from ...formulas.language import shapes
from ...targets import c_syntax
from ...targets.backend import Source
from ..feature import Build
from ..groups.sides import side_names
from ..groups.uniform import uniform_bytes


def sources(build: Build) -> list[Source]:
    curve = build.curve
    # A uniform number is longer than p, so C reads it in pieces that are each below p.
    piece_bits = curve.p.bit_length() - 1
    if piece_bits >= 8:
        piece_bits -= piece_bits % 8
    rounds = {"round_constants": _root_fractions(3, 64)}
    hashing = {
        "sides": side_names(curve),
        "uniform_bytes": uniform_bytes(curve.p),
        "piece_bits": piece_bits,
        "piece_radix": c_syntax.initializer(shapes.FP, [2**piece_bits], build.program.layout),
    }
    return [
        Source("sha256_blocks.h", "hash/sha256_blocks.h.j2", rounds),
        Source("sha256.c", "hash/sha256.c.j2", {"first_chain": _root_fractions(2, 8)}),
        Source("expand.h", "hash/expand.h.j2", {}),
        Source("hash.c", "hash/hash.c.j2", hashing),
    ]


def _root_fractions(degree: int, length: int) -> str:
    """The first 32 bits after the point in the square or cube roots of the first primes.

    FIPS 180-4 defines SHA-256's initial value and its round constants so.
    """
    primes = islice(filter(gmpy2.is_prime, count(2)), length)
    roots = (int(gmpy2.iroot(prime << 32 * degree, degree)[0]) for prime in primes)
    return c_syntax.words((root % 2**32 for root in roots), 32)
