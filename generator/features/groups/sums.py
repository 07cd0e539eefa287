"""How scalars are split, and how wide the digits of Pippenger's method are."""

from ...curves.curve import Curve
from ...formulas.groups import laws
from ...ir.layout import Layout
from ...ir.splitting import Split, plan_split
from .sides import SPLITS

LEVELS = 21
"""A sum of about 2^level terms has a width of its own, for each level below this."""
_WIDEST_DIGIT = 16
_DOUBLING_COST, _ADDITION_COST = 2, 3
"""Roughly, in proportion to each other."""


def split_plans(curve: Curve, layout: Layout) -> dict[str, Split]:
    """By the names in `SPLITS`."""
    return {
        SPLITS[side.name]: plan_split(side.facts(curve).lattice, curve.r, layout.word_bits)
        for side in laws.SIDES
    }


def bucket_widths(split: Split) -> list[int]:
    """For each level, the cheapest width of a digit."""
    widths = range(1, _WIDEST_DIGIT + 1)
    return [min(widths, key=lambda w: _cost(split, 2**level, w)) for level in range(LEVELS)]


def digit_widths(split: Split, window: int) -> list[int]:
    """As `bucket_widths`, but 0 where separate multiples with that window are no dearer."""
    additions = split.parts * -(-split.bits // window) + (1 << window - 1)
    separate = additions * _ADDITION_COST + split.bits * _DOUBLING_COST
    return [
        width if level and _cost(split, 2**level, width) < 2**level * separate else 0
        for level, width in enumerate(bucket_widths(split))
    ]


def _cost(split: Split, points: int, width: int) -> int:
    """The first term of each bucket is free, and each bucket then costs two additions."""
    additions = -(-split.bits // width) * (points * split.parts + (1 << width - 1))
    return additions * _ADDITION_COST + split.bits * _DOUBLING_COST
