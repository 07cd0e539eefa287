"""The packages that several test files share, since each takes seconds to generate."""

from .builds import variants

QUICK = [*variants("bls12_381", "x86_64"), *variants("alt_bn128", "c32")]
"""Both families, both twists, both signs of u and both limb widths."""

EVERY_PATH = [*variants("bls12_381"), *variants("alt_bn128")]

NO_SPARE_BIT = [variant for name in ("fp256bn", "sm9", "bn256_go") for variant in variants(name)]

EVEN_ORDER = [*variants("bls12_377", "x86_64"), *variants("bls12_446", "c64")]
