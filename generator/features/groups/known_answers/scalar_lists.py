"""Known answers for lists of scalars.

To save space, a list that goes in is stored as a rule, and one that comes out as a checksum: its
value as a polynomial at one random x.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle
from operator import add, mul, sub
from random import Random

from ....curves.algebra import Element
from ....curves.reference import scalars
from ....curves.reference.statuses import outcome

_LISTS = {
    "no scalars": (0, "x"),
    "one scalar": (1, "x"),
    "only zeros": (2, "0"),
    "zeros at both ends and inside": (19, "0xx-xx"),
    "r - 1 throughout": (19, "-"),
    "more than a block of the inner product": (67, "x"),
}
"""The length and the pattern of each. 19 scalars fill two vectors of 8, and leave some over."""
_IDS = {
    "no ids": (0, "x"),
    "one id": (1, "x"),
    "two ids": (2, "x-"),
    "five ids": (5, "x"),
    "the last id is 0": (3, "xx0"),
    "the first and the last id are equal": (4, "-xx"),
}
_TRANSFORMS = {
    **{f"{n} scalars": (n, "xxx0xx-") for n in (0, 1, 2, 3, 4, 8, 16, 24, 32, 64, 128)},
    "r - 1 throughout": (64, "-"),
}


@dataclass(frozen=True)
class Ruled:
    """A list a of n scalars. Letter i of the repeated pattern says what a[i] is: "0" stands for 0,
    "-" for r - 1, and "x" for first * ratio^i.
    """

    label: str
    n: int
    pattern: str


@dataclass(frozen=True)
class Elementwise(Ruled):
    """The list b has the same pattern, with first and ratio exchanged."""

    sums: Element
    differences: Element
    products: Element
    scaled: Element
    """The checksum of a times the ratio."""
    inverses: Element
    powers: Element
    """The checksum of the powers of the ratio."""
    inner_product: Element
    value: Element
    """The polynomial a at the ratio."""


@dataclass(frozen=True)
class Interpolation(Ruled):
    status: str
    weights: Element | None


@dataclass(frozen=True)
class Transform(Ruled):
    status: str
    forward: Element | None
    backward: Element | None


class ListCases:
    def __init__(self, r: int, rng: Random) -> None:
        self._r = r
        self.first, self.ratio, self.x = (rng.randrange(2, r - 1) for _ in range(3))
        self.elementwise = [self._elementwise(label, *rule) for label, rule in _LISTS.items()]
        self.interpolations = [self._interpolation(label, *rule) for label, rule in _IDS.items()]
        self.transforms = [self._transform(label, *rule) for label, rule in _TRANSFORMS.items()]
        self.longest_list = max(case.n for case in self.elementwise)
        self.longest = max(self.longest_list, *(case.n for case in self.transforms))

    def _elementwise(self, label: str, n: int, pattern: str) -> Elementwise:
        r, ratio, checksum = self._r, self.ratio, self._checksum
        a, b = self._list(n, pattern), self._list(n, pattern, exchanged=True)
        return Elementwise(
            label,
            n,
            pattern,
            sums=checksum(map(add, a, b)),
            differences=checksum(map(sub, a, b)),
            products=checksum(map(mul, a, b)),
            scaled=checksum(each * ratio for each in a),
            inverses=checksum(scalars.inverse(r, each) for each in a),
            powers=checksum(pow(ratio, i, r) for i in range(n)),
            inner_product=(sum(map(mul, a, b)) % r,),
            value=(scalars.evaluate(r, a, ratio),),
        )

    def _interpolation(self, label: str, n: int, pattern: str) -> Interpolation:
        status, weights = outcome(scalars.lagrange, self._r, self._list(n, pattern))
        checksum = None if weights is None else self._checksum(weights)
        return Interpolation(label, n, pattern, status, checksum)

    def _transform(self, label: str, n: int, pattern: str) -> Transform:
        a = self._list(n, pattern)
        status, values = outcome(scalars.fft, self._r, a)
        if values is None:
            return Transform(label, n, pattern, status, None, None)
        backward = self._checksum(scalars.ifft(self._r, a))
        return Transform(label, n, pattern, status, self._checksum(values), backward)

    def _list(self, n: int, pattern: str, *, exchanged: bool = False) -> list[int]:
        r = self._r
        first, ratio = (self.ratio, self.first) if exchanged else (self.first, self.ratio)
        return [
            {"0": 0, "-": r - 1, "x": first * pow(ratio, i, r) % r}[letter]
            for i, letter in zip(range(n), cycle(pattern))
        ]

    def _checksum(self, values: Iterable[int]) -> Element:
        return (scalars.evaluate(self._r, list(values), self.x),)
