"""Exact ranges of integer polynomials in bounded, non-negative unknowns.

Expanding first lets Karatsuba's terms cancel, which plain intervals cannot see.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from math import prod
from typing import NamedTuple

Unknown = tuple[int, int]
"""A serial number and the largest value."""
Monomial = tuple[Unknown, ...]

_serials = count()


class Range(NamedTuple):
    """Both ends are included."""

    low: int
    high: int


class Polynomial:
    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        total: dict[Monomial, int] = {}
        for monomial, coefficient in terms:
            total[monomial] = total.get(monomial, 0) + coefficient
        self.terms = [(monomial, c) for monomial, c in total.items() if c]

    @staticmethod
    def constant(value: int) -> Polynomial:
        return Polynomial([((), value)])

    @staticmethod
    def unknown(low: int, high: int) -> Polynomial:
        """A new value, about which nothing but its range is known."""
        return Polynomial([(((next(_serials), high - low),), 1), ((), low)])

    @staticmethod
    def combination(parts: Iterable[tuple[int, Polynomial]]) -> Polynomial:
        return Polynomial((m, factor * c) for factor, part in parts for m, c in part.terms)

    def plus(self, value: int) -> Polynomial:
        return Polynomial([*self.terms, ((), value)])

    def __mul__(self, other: Polynomial) -> Polynomial:
        return Polynomial(
            (tuple(sorted(m + n)), c * d) for m, c in self.terms for n, d in other.terms
        )

    @cached_property
    def range(self) -> Range:
        low = high = 0
        for monomial, coefficient in self.terms:
            extreme = coefficient * prod(largest for _, largest in monomial)
            low += min(extreme, 0) if monomial else extreme
            high += max(extreme, 0) if monomial else extreme
        return Range(low, high)
