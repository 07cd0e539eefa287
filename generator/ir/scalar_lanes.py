"""How a vector holds several scalars: one in each lane, as digits whose products fit the lane."""

from dataclasses import dataclass
from itertools import pairwise

from .layout import Layout

_WIDEST_DIGIT = 29
"""The multiplier takes 32 bits, and 64 bits hold a column of 31 pairs of such products."""
_FEWEST_WORDS, _MOST_DIGITS = 3, 16
"""Shorter scalars gain nothing. Longer ones would leave their loops rolled."""
PASS_LAYERS = 4
"""A pass of the Fourier transform runs so many layers of butterflies before it reduces modulo r."""
_ESTIMATED_BITS = 24
"""So many leading bits of a number estimate its quotient by r."""


@dataclass(frozen=True)
class Piece:
    """So many bits go from the bottom of a source to a position in a target."""

    source: int
    bits: int
    target: int
    position: int
    ends_source: bool


@dataclass(frozen=True)
class Estimate:
    """The quotient is about (two digits from that one, less the dropped bits) factor / 2^shift."""

    digit: int
    dropped_bits: int
    factor: int
    shift: int


@dataclass(frozen=True)
class ScalarLanes:
    layout: Layout
    lanes: int

    @property
    def scalar_bits(self) -> int:
        return self.layout.words * self.layout.word_bits

    @property
    def digits(self) -> int:
        """They also hold a sum of two scalars."""
        return -(-(self.scalar_bits + 1) // _WIDEST_DIGIT)

    @property
    def radix_bits(self) -> int:
        return -(-(self.scalar_bits + 1) // self.digits)

    @property
    def montgomery_r(self) -> int:
        return 1 << self.digits * self.radix_bits

    @property
    def shift(self) -> int:
        """One factor is loaded so many bits higher, and the product then has the scalars' form."""
        return self.digits * self.radix_bits - self.scalar_bits

    @property
    def largest_loose(self) -> int:
        """Each layer of butterflies adds up to 2r."""
        return (1 + 2 * PASS_LAYERS) * self.layout.p

    @property
    def estimate(self) -> Estimate:
        """It is never too large, and at most one too small."""
        bits = self.largest_loose.bit_length()
        digit, unread = (bits - 1) // self.radix_bits - 1, bits - _ESTIMATED_BITS
        shift = 2 * _ESTIMATED_BITS
        factor = (1 << shift + unread) // self.layout.p
        return Estimate(digit, unread - digit * self.radix_bits, factor, shift)

    @property
    def twice_r_in_columns(self) -> list[int]:
        """Columns whose sum is 2r modulo R. Each exceeds any column of a product."""
        borrowed = 2 * self.digits << self.radix_bits
        lent = [0] + [borrowed] * (self.digits - 1)
        twice_r = self.split(2 * self.layout.p)
        return [
            digit + (borrowed << self.radix_bits) - each
            for digit, each in zip(twice_r, lent, strict=True)
        ]

    @property
    def is_useful(self) -> bool:
        """A product must also stay below 2r, by the bounds of its digits alone."""
        layout, r = self.layout, self.layout.p
        largest = self.value(self.largest_digits(r - 1))
        largest_factor = self.value(self.largest_digits(r - 1 << self.shift))
        largest_loose = self.value(self.largest_digits(self.largest_loose))
        fits = largest * max(largest_factor, largest_loose) < r * self.montgomery_r
        return fits and layout.words >= _FEWEST_WORDS and self.digits <= _MOST_DIGITS

    def split(self, value: int) -> list[int]:
        return [
            value >> self.radix_bits * i & (1 << self.radix_bits) - 1 for i in range(self.digits)
        ]

    def value(self, digits: list[int]) -> int:
        return sum(digit << self.radix_bits * i for i, digit in enumerate(digits))

    def largest_digits(self, largest: int) -> list[int]:
        """For each digit, the most that it is in any number up to that one."""
        ones = (1 << self.radix_bits) - 1
        return [min(ones, largest >> self.radix_bits * i) for i in range(self.digits)]

    def to_digits(self, shift: int) -> list[Piece]:
        return _pieces(self.scalar_bits, self.layout.word_bits, self.radix_bits, shift)

    def to_words(self) -> list[Piece]:
        return _pieces(self.scalar_bits, self.radix_bits, self.layout.word_bits, 0)


def _pieces(length: int, source_bits: int, target_bits: int, shift: int) -> list[Piece]:
    """A number of that length, cut wherever a source or a target ends."""
    ends = {
        0,
        length,
        *range(0, length, source_bits),
        *range(-shift % target_bits, length, target_bits),
    }
    return [
        Piece(
            start // source_bits,
            end - start,
            target=(start + shift) // target_bits,
            position=(start + shift) % target_bits,
            ends_source=end % source_bits == 0 or end == length,
        )
        for start, end in pairwise(sorted(ends))
    ]
