"""A kernel's graph over Fp, as layers of sums of products that are each reduced once.

A reduction costs as much as ten products, so only their number matters much. Each factor of a later
product is multiplied out, which undoes Karatsuba's method, and is reduced only if it is no small
combination of values that are reduced already. Then it is factored again into few products.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from ..kernels.forms import combine
from ..kernels.graph import Graph, Leaf, Linear, Node, Product
from ..layout import Overflow
from ..places import Place, Role
from .bases import Bases

Form = tuple[tuple[int, int], ...]
"""A linear form: the numbers of elements in rising order, each with its coefficient."""
_Polynomial = dict[tuple[int, ...], int]
"""The coefficient of each element, and of each product of two, by their numbers."""


class Term(NamedTuple):
    """coefficient * left * right. Neither form has a common factor, or begins with a minus."""

    coefficient: int
    left: Form
    right: Form


@dataclass(frozen=True)
class Element:
    """An input, a constant, or the reduction of a sum of products."""

    name: str
    largest: int
    """The most that its integer is, in absolute value."""
    source: Place | int | tuple[Term, ...]
    depth: int = 0


@dataclass(frozen=True)
class Sums:
    elements: list[Element]
    layers: list[list[int]]
    """The elements that are reduced together. The last layer holds only outputs, if any."""
    outputs: list[tuple[Place, Form]]

    def terms(self, number: int) -> tuple[Term, ...]:
        source = self.elements[number].source
        assert isinstance(source, tuple)
        return source


class Style(NamedTuple):
    joins_squares: bool
    """x^2 - y^2 becomes the one product (x + y)(x - y)."""
    absorbs: bool
    """A factor such as x y + 12 z is reduced as a whole, which keeps its integer small."""


def sums_of(graph: Graph, bases: Bases, style: Style) -> Sums:
    depths: dict[Node, int] = {}
    for node in graph.nodes:
        below = max((depths[operand] for operand in node.operands), default=0)
        depths[node] = below + isinstance(node, Product)
    factors = {each for node in graph.nodes if isinstance(node, Product) for each in node.factors}
    builder = _Builder(bases, style)
    values: dict[Node, _Polynomial] = {}
    for depth in range(max(depths.values()) + 1):
        nodes = [node for node in graph.nodes if depths[node] == depth]
        for node in nodes:
            values[node] = builder.value(node, values)
        for node in sorted(filter(factors.__contains__, nodes), key=lambda n: _size(values[n])):
            values[node] = builder.as_factor(values[node])
    inner = builder.reduced_elements()
    outputs = [(place, builder.as_output(values[node], place)) for place, node in graph.outputs]
    elements = builder.elements
    layers = [
        [number for number in inner if elements[number].depth == depth]
        for depth in sorted({elements[number].depth for number in inner})
    ]
    last = [number for number in builder.reduced_elements() if number not in inner]
    return Sums(elements, [*layers, last] if last else layers, outputs)


def scaled(form: Form, factor: int) -> Form:
    return tuple((number, factor * coefficient) for number, coefficient in form)


def name_of(place: Place) -> str:
    return ".".join([place.root.name, *(field.name for field in place.path)])


def _size(polynomial: _Polynomial) -> tuple[int, int]:
    products = _part(polynomial, 2)
    return len(products), max(map(abs, products.values()), default=0)


def _part(polynomial: _Polynomial, degree: int) -> _Polynomial:
    return {monomial: c for monomial, c in polynomial.items() if len(monomial) == degree}


def _times(left: _Polynomial, right: _Polynomial) -> _Polynomial:
    return combine(
        (c * d, {tuple(sorted(one + other)): 1})
        for one, c in left.items()
        for other, d in right.items()
    )


def _form(linear: _Polynomial) -> Form:
    return tuple(sorted((number, c) for (number,), c in linear.items()))


def _linear(form: Form) -> _Polynomial:
    return {(number,): c for number, c in form}


def _primitive(linear: _Polynomial) -> tuple[int, Form]:
    form = _form(linear)
    factor = gcd(*linear.values()) * (1 if form[0][1] > 0 else -1)
    return factor, tuple((number, c // factor) for number, c in form)


class _Span:
    """The sums of products that are reduced so far, in echelon form."""

    def __init__(self) -> None:
        self._rows: list[tuple[tuple[int, ...], dict[tuple[int, ...], Fraction]]] = []
        """Each is a sum of products less the elements that it equals, after one of its products."""

    def rewrite(self, products: _Polynomial) -> _Polynomial | None:
        """The same value as an integer combination of reduced elements, if it is one."""
        rest = self._eliminated(products)
        if any(len(monomial) > 1 or c.denominator > 1 for monomial, c in rest.items()):
            return None
        return {monomial: int(c) for monomial, c in rest.items()}

    def add(self, products: _Polynomial, number: int) -> None:
        row = self._eliminated(products | {(number,): -1})
        if pivot := next((monomial for monomial in row if len(monomial) > 1), None):
            self._rows.append((pivot, row))

    def _eliminated(self, polynomial: _Polynomial) -> dict[tuple[int, ...], Fraction]:
        rest = {monomial: Fraction(c) for monomial, c in polynomial.items()}
        for pivot, row in self._rows:
            if pivot in rest:
                factor = rest[pivot] / row[pivot]
                rest |= {
                    monomial: rest.get(monomial, 0) - factor * c for monomial, c in row.items()
                }
                rest = {monomial: c for monomial, c in rest.items() if c}
        return rest


class _Builder:
    def __init__(self, bases: Bases, style: Style) -> None:
        self._bases, self._style = bases, style
        self.elements: list[Element] = []
        self._numbers: dict[Place | int, int] = {}
        self._span = _Span()

    def reduced_elements(self) -> list[int]:
        return [n for n, each in enumerate(self.elements) if isinstance(each.source, tuple)]

    def value(self, node: Node, values: dict[Node, _Polynomial]) -> _Polynomial:
        if isinstance(node, Linear):
            return combine((matrix[0][0], values[operand]) for matrix, operand in node.terms)
        if isinstance(node, Product):
            return _times(*(values[factor] for factor in node.factors))
        assert isinstance(node, Leaf)
        place = node.place
        if place.root.role is Role.CONSTANT:
            return {(self._constant(*place.root.integers),): 1}
        given = Element(name_of(place), self._bases.largest_stored, place)
        return {(self._number(place, given),): 1}

    def as_factor(self, value: _Polynomial) -> _Polynomial:
        """The value as a linear form, after one more reduction if it needs one."""
        products, linear = _part(value, 2), _part(value, 1)
        if (
            self._style.absorbs
            and products
            and self._largest(linear) > 2 * self._bases.largest_stored
        ):
            products, linear = self._as_products(value), {}
        reduced = self._span.rewrite(products)
        if reduced is None:
            name = f"t{len(self.reduced_elements())}"
            number = self._reduction(products, name, self._bases.largest_within_kernel)
            self._span.add(products, number)
            reduced = {(number,): 1}
        return combine([(1, reduced), (1, linear)])

    def as_output(self, value: _Polynomial, place: Place) -> Form:
        """An output that is too large as a combination is reduced, as a product by 1 if need be."""
        products, linear, stored = _part(value, 2), _part(value, 1), self._bases.largest_stored
        if (reduced := self._span.rewrite(products)) is not None:
            combination = combine([(1, reduced), (1, linear)]) or {(self._constant(0),): 1}
            if self._largest(combination) <= stored:
                return _form(combination)
        return ((self._reduction(self._as_products(value), name_of(place), stored), 1),)

    def _as_products(self, value: _Polynomial) -> _Polynomial:
        return _part(value, 2) | _times(_part(value, 1), {(self._constant(1),): 1})

    def _number(self, key: Place | int, element: Element) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.elements)
            self.elements.append(element)
        return self._numbers[key]

    def _constant(self, value: int) -> int:
        value %= self._bases.p
        small = min(value, value - self._bases.p, key=abs)
        name = str(small) if abs(small) < 1000 else "constant"
        return self._number(value, Element(name, abs(self._bases.encoded(value)), value))

    def _largest(self, polynomial: _Polynomial) -> int:
        total = 0
        for monomial, coefficient in polynomial.items():
            for number in monomial:
                coefficient *= self.elements[number].largest
            total += abs(coefficient)
        return total

    def _reduction(self, products: _Polynomial, name: str, limit: int) -> int:
        terms = tuple(map(self._with_constant_folded, self._factored(products)))
        expanded = combine((c, _times(_linear(a), _linear(b))) for c, a, b in terms)
        largest = self._bases.reduced(self._largest(expanded))
        if largest > limit:
            raise Overflow(f"the sum of products for {name} is too large for the bases")
        depth = 1 + max(self.elements[number].depth for each in expanded for number in each)
        self.elements.append(Element(name, largest, terms, depth))
        return len(self.elements) - 1

    def _with_constant_folded(self, term: Term) -> Term:
        (number, _), *others = term.left
        value = self.elements[number].source
        if others or not isinstance(value, int):
            return term
        return Term(1, term.right, ((self._constant(term.coefficient * value), 1),))

    def _factored(self, products: _Polynomial) -> list[Term]:
        """Take out the element that occurs most, again and again. Constants go first."""
        rest, left_of = dict(products), dict[Form, _Polynomial]()
        while rest:
            uses = Counter(number for monomial in rest for number in set(monomial))
            common = min(uses, key=lambda n: (not self._is_constant(n), -uses[n], n))
            taken = [monomial for monomial in rest if common in monomial]
            factor, right = _primitive({(sum(each) - common,): rest.pop(each) for each in taken})
            left_of.setdefault(right, {})[common,] = factor
        terms = [Term(*_primitive(left), right) for right, left in left_of.items()]
        if self._style.joins_squares:
            terms = _with_squares_joined(terms)
        return sorted(terms, key=lambda term: (self._is_constant(term.left[0][0]), term.left))

    def _is_constant(self, number: int) -> bool:
        return isinstance(self.elements[number].source, int)


def _with_squares_joined(terms: list[Term]) -> list[Term]:
    for index, (coefficient, x, right) in enumerate(terms):
        for other in terms[index + 1 :] if x == right else ():
            if other == Term(-coefficient, other.left, other.left):
                (one, plus), (two, minus) = (
                    _primitive(combine([(1, _linear(x)), (sign, _linear(other.left))]))
                    for sign in (1, -1)
                )
                rest = [term for term in terms if term not in (terms[index], other)]
                return [Term(coefficient * one * two, plus, minus), *_with_squares_joined(rest)]
    return terms
