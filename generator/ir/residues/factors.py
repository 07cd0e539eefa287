"""The factors that a layer of sums multiplies, such that no accumulator overflows.

The weight of a factor is its size in residues, and that of a product is its size in products of
two residues. A factor that is too heavy is tightened: brought down to the size of one residue.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..layout import Overflow
from .multipliers.multiplier import Limits, Multiplier
from .sums import Form, Term, scaled

_TIGHTENING_INSTRUCTIONS = 3


class Factor(NamedTuple):
    form: Form
    is_tightened: bool


class Product(NamedTuple):
    left: Factor
    right: Factor
    is_subtracted: bool


class _Placing(NamedTuple):
    """A term whose coefficient has gone into its factors."""

    left: Form
    right: Form
    is_subtracted: bool


Parts = list[list[Product]]
"""A sum, in as many parts as it needs accumulators. Nearly every sum has one."""


def plan_layer(
    sums: Sequence[Sequence[Term]], multiplier: type[Multiplier], limits: Limits
) -> list[Parts]:
    placed = _Placer(multiplier, limits).place(sums)
    weights = {
        form: weight_of(form, multiplier, limits)
        for terms in placed
        for term in terms
        for form in (term.left, term.right)
    }
    tightened = {form for form, weight in weights.items() if weight > limits.factor}

    def weight(term: _Placing, also: Form = ()) -> int:
        left, right = (1 if f in tightened or f == also else weights[f] for f in term[:2])
        return left * right

    while heavy := [terms for terms in placed if sum(map(weight, terms)) > limits.sum]:
        gains: Counter[Form] = Counter()
        for term in (term for terms in heavy for term in terms):
            for form in dict.fromkeys((term.left, term.right)):
                gains[form] += weight(term) - weight(term, form)
        [(best, gain)] = gains.most_common(1)
        if not gain:
            break
        tightened.add(best)

    def parts(terms: list[_Placing]) -> Parts:
        products = [
            Product(Factor(left, left in tightened), Factor(right, right in tightened), subtracts)
            for left, right, subtracts in terms
        ]
        fits = sum(map(weight, terms)) <= limits.sum
        most = limits.terms if fits else min(limits.terms, limits.sum)
        return [products[start : start + most] for start in range(0, len(products), most)]

    return list(map(parts, placed))


def weight_of(form: Form, multiplier: type[Multiplier], limits: Limits) -> int:
    weight = multiplier.weight([coefficient for _, coefficient in form])
    if weight > limits.before_tightening:
        raise Overflow("a combination of residues is too large for its lanes")
    return weight


class _Placer:
    """Shares out each term's coefficient, so that few distinct factors have to be computed."""

    def __init__(self, multiplier: type[Multiplier], limits: Limits) -> None:
        self._multiplier, self._limits = multiplier, limits
        self._wanted: Counter[Form] = Counter()
        self._chosen: set[Form] = set()

    def place(self, sums: Sequence[Sequence[Term]]) -> list[list[_Placing]]:
        for term in (term for terms in sums for term in terms):
            self._wanted.update({form for each in self._placings(term) for form in each[:2]})
        return [[self._choose(term) for term in terms] for terms in sums]

    def _placings(self, term: Term) -> Iterator[_Placing]:
        size, is_negative = abs(term.coefficient), term.coefficient < 0
        for share in (share for share in range(1, size + 1) if size % share == 0):
            left, right = scaled(term.left, share), scaled(term.right, size // share)
            if self._multiplier.subtracts_products or not is_negative:
                yield _Placing(left, right, is_negative)
            else:
                yield _Placing(left, scaled(right, -1), False)
                yield _Placing(scaled(left, -1), right, False)

    def _choose(self, term: Term) -> _Placing:
        best = min(self._placings(term), key=lambda each: sum(map(self._price, {*each[:2]})))
        self._chosen.update(best[:2])
        return best

    def _price(self, form: Form) -> float:
        """The instructions of a new factor, divided among the terms that could use it."""
        if form in self._chosen:
            return 0
        coefficients = [coefficient for _, coefficient in form]
        instructions = len(form) - (1 in coefficients)
        if self._multiplier.weight(coefficients) > self._limits.factor:
            instructions += _TIGHTENING_INSTRUCTIONS
        return instructions / self._wanted[form]
