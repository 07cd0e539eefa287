"""The cheapest way to bring a value of known range into the range that is wanted."""

from ..layout import SLACK_BITS, Layout, Overflow
from ..polynomials import Range
from .routines import Correction, Estimate

_QUOTIENT_BITS = 18
"""An estimate that reads two words reads them so low that no operands give a longer quotient."""


def offset_for(value: Range, p: int) -> int:
    """The least multiple of p that leaves the value non-negative."""
    return max(0, -(value.low // p))


def corrected_limit(limit: int, layout: Layout) -> int:
    """A value that needs a correction comes out as a stored one, unless it must be smaller."""
    return min(limit, layout.largest_stored)


def correct(value: Range, limit: int, layout: Layout) -> Correction:
    """Only an offset, if that leaves the value at most `limit`; else down to `corrected_limit`."""
    p, montgomery_r, goal = layout.p, layout.montgomery_r, corrected_limit(limit, layout)
    offset = offset_for(value, p)
    high = value.high + offset * p
    if high <= limit:
        return Correction(offset)
    sign_needs_word = 2 * goal >= montgomery_r
    if high - p <= goal:
        return Correction(offset - 1, lift=True, extra_word=sign_needs_word)

    # A round offset lets more chains share their code.
    round_offset = offset and 1 << (offset - 1).bit_length()
    if high >= montgomery_r or value.high + round_offset * p < montgomery_r:
        offset, high = round_offset, value.high + round_offset * p
    estimate, excess = _estimate(high, layout)
    lift = p - 1 + excess > goal
    return Correction(offset, estimate, lift, high >= montgomery_r or (lift and sign_needs_word))


def _estimate(high: int, layout: Layout) -> tuple[Estimate, int]:
    """An estimate for values in [0, high], and by how much its remainder can exceed p - 1."""
    p, word_bits = layout.p, layout.word_bits
    coarsest = max(0, p.bit_length() - SLACK_BITS - 4)
    top_word = (high.bit_length() - 1) // word_bits * word_bits
    in_two_words = min(coarsest, max(0, p.bit_length() + _QUOTIENT_BITS - word_bits))
    position = top_word if top_word <= coarsest else in_two_words
    position = max(position, high.bit_length() - word_bits)
    shift = p.bit_length() - 1 - position
    if shift < 2:
        raise Overflow(f"a sum of {high.bit_length()} bits is too large to correct in one step")
    estimate = Estimate(position, (1 << position + word_bits + shift) // p, shift)
    # One error comes from the bits below `position`, the other from rounding the reciprocal down.
    excess = (1 << position) - 1 - (-p * (high >> position) >> word_bits + shift)
    if excess > p:
        raise Overflow(f"the quotient of a sum of {high.bit_length()} bits cannot be estimated")
    return estimate, excess
