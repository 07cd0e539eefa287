"""How a vector holds several scalars: one in each lane, as digits whose products fit the lane."""

from dataclasses import dataclass
from itertools import pairwise

from .layout import Layout

_WIDEST_DIGIT = 29
"""The multiplier takes 32 bits, and 64 bits hold a column of 31 pairs of such products."""
_FEWEST_WORDS, _MOST_DIGITS = 3, 16
"""Shorter scalars gain nothing. Longer ones would leave their loops rolled."""


@dataclass(frozen=True)
class Piece:
    """So many bits go from the bottom of a source to a position in a target."""

    source: int
    bits: int
    target: int
    position: int
    ends_source: bool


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
    def is_useful(self) -> bool:
        """A product must also stay below 2r, by the bounds of its digits alone."""
        layout, r = self.layout, self.layout.p
        largest = self.value(self.largest_digits(r - 1))
        largest_factor = self.value(self.largest_digits(r - 1 << self.shift))
        fits = largest * largest_factor < r * self.montgomery_r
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
