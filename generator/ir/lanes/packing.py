"""Spreads sums of products over lanes, splitting long ones, at the fewest products of vectors."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

_PRODUCT_PRICE, _VECTOR_PRICE = 4, 5
"""Each vector needs a reduction, and a little more to be gathered from."""


class Piece(NamedTuple):
    """Some terms of one sum."""

    sum: int
    start: int
    stop: int


def pack(lengths: Sequence[int], width: int) -> list[list[Piece]]:
    """For each vector, the piece in each of its lanes. Sums keep their order where they can."""
    if width == 1:
        return [[Piece(index, 0, length)] for index, length in enumerate(lengths)]
    rest = [Piece(index, 0, length) for index, length in enumerate(lengths)]
    vectors = []
    for depth in _depths(tuple(sorted(lengths, reverse=True)), width)[1]:
        vector: list[Piece] = []
        while rest and len(vector) < width:
            longest = max(rest, key=lambda piece: piece.stop - piece.start)
            rest.remove(longest)
            cut = min(longest.start + depth, longest.stop)
            vector.append(longest._replace(stop=cut))
            if cut < longest.stop:
                rest.append(longest._replace(start=cut))
        vectors.append(sorted(vector, key=lambda piece: (piece.start, piece.sum)))
    return vectors


@cache
def _depths(lengths: tuple[int, ...], width: int) -> tuple[int, tuple[int, ...]]:
    """The least price of sums of these lengths, longest first, and each vector's products."""
    if not lengths:
        return 0, ()
    options = []
    for depth in sorted({-(-lengths[0] // parts) for parts in range(1, width + 1)}, reverse=True):
        rest = list(lengths)
        for _ in range(width):
            if rest:
                left = rest.pop(0) - depth
                rest = sorted([*rest, left], reverse=True) if left > 0 else rest
        price, others = _depths(tuple(rest), width)
        options.append((price + depth * _PRODUCT_PRICE + _VECTOR_PRICE, (depth, *others)))
    return min(options, key=lambda option: option[0])
