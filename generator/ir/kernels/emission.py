"""Turns forms into calls of primitives, with the corrections that their ranges need."""

from fractions import Fraction
from math import ceil, floor

from ..layout import Layout, Overflow
from ..places import Place
from ..polynomials import Polynomial, Range
from . import forms
from .corrections import correct, corrected_limit, offset_for
from .forms import Atom, Form, PendingProduct, PendingReduction, Stored
from .routines import Call, Products, Square, Sum, Widen, WideSum


def reduce(form: Form, layout: Layout) -> PendingReduction:
    """Montgomery's reduction: the high half, plus what its rounds make of the low half."""
    low, high = (end // layout.montgomery_r for end in forms.value_of(form).range)
    value = Polynomial.unknown(low, high + layout.largest_after_rounds)
    return PendingReduction(form, value)


def narrow_sum(out: Place, form: Form, limit: int, layout: Layout) -> tuple[Call, Polynomial]:
    """The call that stores `form` in [0, limit], and what is then known of the stored value."""
    value = forms.value_of(form)
    correction = correct(value.range, limit, layout)
    wide: Form = {}
    scale = wide_offset = 0
    for reduction in forms.reductions_in(form):
        assert not wide, "one sum holds one reduction at most"
        wide, scale = reduction.form, form[reduction]
        if correction.extra_word and not layout.has_guard_word:
            # The reduction is known modulo R only, so it must lie in [0, R) to be extended.
            wide_offset = offset_for(reduction.value.range, layout.p)
            if reduction.value.range.high + wide_offset * layout.p >= layout.montgomery_r:
                raise Overflow("a sum of products outgrows R^2")
            value = value.plus(scale * wide_offset * layout.p)
            correction = correct(value.range, limit, layout)
    wide_coefficients, wide_places = _operands(wide)
    coefficients, places = _operands({a: c for a, c in form.items() if isinstance(a, Stored)})
    if correction.estimate or correction.lift:
        value = Polynomial.unknown(0, corrected_limit(limit, layout))
    else:
        value = value.plus(correction.offset * layout.p)
    primitive = Sum(coefficients, correction, wide_coefficients, scale, wide_offset)
    return Call(primitive, (out, *wide_places, *places)), value


def wide_sum(out: Place, form: Form) -> Call:
    coefficients, places = _operands(form)
    return Call(WideSum(coefficients), (out, *places))


def is_sum_of_products(form: Form, layout: Layout) -> bool:
    """Whether the form is nothing but products, and one call can accumulate them."""
    products = [atom for atom, c in form.items() if isinstance(atom, PendingProduct) and c == 1]
    fits = sum(product.right.value.range.high for product in products) < layout.montgomery_r
    return bool(form) and len(products) == len(form) and fits


def sum_of_products(out: Place, form: Form, layout: Layout) -> Call:
    products = [atom for atom in form if isinstance(atom, PendingProduct)]
    if len(products) == 1 and products[0].left is products[0].right:
        return Call(Square(), (out, products[0].left.place))
    if len(products) == 1 and _is_plain_one(products[0].right.place, layout):
        return Call(Widen(), (out, products[0].left.place))
    places = [factor.place for product in products for factor in (product.left, product.right)]
    return Call(Products(len(products)), (out, *places))


def _is_plain_one(place: Place, layout: Layout) -> bool:
    """Whether it is the constant 1 / R, whose Montgomery form is 1."""
    integers = place.root.integers
    return bool(integers) and integers[place.offset] * layout.montgomery_r % layout.p == 1


def _operands(form: Form) -> tuple[tuple[int, ...], list[Place]]:
    """The coefficients and the places of a form, largest first so that like sums are equal."""
    terms: list[tuple[Atom, int]] = sorted(form.items(), key=lambda term: -term[1])
    places = [atom.place for atom, _ in terms if isinstance(atom, Stored)]
    assert len(places) == len(terms)
    return tuple(coefficient for _, coefficient in terms), places


def describe_range(values: list[Stored], p: int) -> str:
    """The range that covers all of the values, rounded outwards, in multiples of p or p^2."""
    ranges: list[Range] = [stored.value.range for stored in values]
    unit, symbol = (p * p, "p^2") if values[0].is_wide else (p, "p")
    low = floor(Fraction(100 * min(r.low for r in ranges), unit))
    high = ceil(Fraction(100 * (max(r.high for r in ranges) + 1), unit))

    def multiple(hundredths: int) -> str:
        digits = f"{abs(hundredths) // 100}.{abs(hundredths) % 100:02}".rstrip("0").rstrip(".")
        return f"{'-' if hundredths < 0 else ''}{'' if digits == '1' else digits}{symbol}"

    return f"< {multiple(high)}" if low >= 0 else f"in [{multiple(low)}, {multiple(high)})"
