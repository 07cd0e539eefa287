"""What each primitive must store, word for word and for all operands.

The one assumption is that of `Products`: its right factors add up to less than R.
"""

from collections.abc import Sequence

from ..ir.kernels.routines import Primitive, Products, Routine, Square, Sum, Widen, WideSum
from ..ir.layout import Layout
from .bounds import Assumptions
from .evaluation import evaluate
from .failure import Unproved
from .identities import digits, integer, is_multiple
from .terms import Atom, Terms, add_to, atoms_of, constant, plus, scaled, times
from .words import Trace, Value, terms_of

Words = tuple[Value, ...]
Elements = tuple[Words, ...]
Callee = Routine | Primitive


class Specification:
    """Computes the specified words in the trace of a routine, and compares the routine's own."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.trace = Trace(layout.word_bits, layout.wide_words)
        self._called: dict[tuple[Callee, Elements], Elements] = {}
        self._rounds: dict[Words, Words] = {}

    def unknowns(self, count: int) -> Words:
        return tuple(self.trace.unknown() for _ in range(count))

    # Calls of code that is proved already. All that matters is that their results are functions.

    def call(self, callee: Callee, operands: Elements, sizes: Sequence[int]) -> Elements:
        if (callee, operands) not in self._called:
            self._called[callee, operands] = tuple(map(self.unknowns, sizes))
        return self._called[callee, operands]

    def rounds(self, low: Words) -> Words:
        if low not in self._rounds:
            self._rounds[low] = self.unknowns(self.layout.words)
        return self._rounds[low]

    # Checks

    def check_rounds(self, low: Words, result: Words) -> None:
        layout, trace = self.layout, self.trace
        value = integer(trace, result)
        if not is_multiple(trace, plus(integer(trace, low), value, -layout.montgomery_r), layout.p):
            raise Unproved("the result is not shown to be x / R modulo p")
        if not trace.is_between(value, 0, layout.largest_after_rounds):
            raise Unproved("the result is not shown to be small enough")

    def check(self, callee: Callee, operands: Elements, results: Elements) -> None:
        if isinstance(callee, Routine) or self._known(callee, operands):
            is_right = self._apply(callee, operands) == results
        else:
            (words,) = results
            if isinstance(callee, Products | Square) and words[2 * self.layout.words :] == (0,):
                words = words[:-1]  # The product is below R^2, so this guard word is right.
            error = plus(self._exact(callee, operands), integer(self.trace, words), -1)
            is_right = is_multiple(self.trace, error, self.trace.base ** len(words))
        if not is_right:
            raise Unproved("the result is not shown to equal its specification")

    def _known(self, callee: Callee, operands: Elements) -> Elements | None:
        known = self._called.get((callee, operands))
        return known or (self._known(Products(1), operands * 2) if callee == Square() else None)

    def _apply(self, callee: Callee, operands: Elements) -> Elements:
        if known := self._known(callee, operands):
            return known
        if isinstance(callee, Routine):
            return evaluate(callee, operands, self._apply, self.layout.encode)
        count = self.layout.words if isinstance(callee, Sum) else self.layout.wide_words
        return (digits(self.trace, self._exact(callee, operands), count)[0],)

    # The primitives

    def _exact(self, primitive: Primitive, operands: Elements) -> Terms:
        """The integer whose lowest words are the result."""
        words = (terms_of(word) for operand in operands for word in operand)
        atoms = frozenset(atom for terms in words for atom in atoms_of(terms))
        self.trace.given = Assumptions(operands=atoms)
        match primitive:
            case Products():
                return self._products(operands[::2], operands[1::2], atoms)
            case Square():
                return self._products(operands, operands, atoms)
            case Widen():
                return self._combination([1], operands)
            case WideSum(coefficients):
                return self._combination(coefficients, operands)
            case Sum():
                return self._corrected(primitive, self._uncorrected(primitive, operands))

    def _products(self, lefts: Elements, rights: Elements, atoms: frozenset[Atom]) -> Terms:
        trace, factors = self.trace, [integer(self.trace, right) for right in rights]
        total: Terms = {}
        facts = []
        for index in reversed(range(self.layout.words)):
            row: Terms = {}
            for left, factor in zip(lefts, factors, strict=True):
                add_to(row, times(terms_of(left[index]), factor))
            add_to(total, row, trace.base**index)
            facts.append(plus(constant((trace.base - 1) * (self.layout.montgomery_r - 1)), row, -1))
        trace.given = Assumptions(facts if len(rights) > 1 else (), atoms)
        return total

    def _combination(self, coefficients: Sequence[int], operands: Elements) -> Terms:
        total: Terms = {}
        for coefficient, words in zip(coefficients, operands, strict=True):
            add_to(total, integer(self.trace, words), coefficient)
        return total

    def _uncorrected(self, primitive: Sum, operands: Elements) -> Terms:
        layout, trace, count = self.layout, self.trace, len(primitive.wide)
        total = self._combination(primitive.coefficients, operands[count:])
        add_to(total, constant(primitive.correction.offset * layout.p))
        if count:
            wide = self._combination(primitive.wide, operands[:count])
            if stored := self._known(WideSum(primitive.wide), operands[:count]):
                wide = integer(trace, stored[0])
            low, high = digits(trace, wide, layout.words)
            reduced = plus(integer(trace, self.rounds(low)), high)
            add_to(reduced, constant(primitive.wide_offset * layout.p))
            if primitive.correction.extra_word and not layout.has_guard_word:
                reduced = integer(trace, digits(trace, reduced, layout.words)[0])
            add_to(total, reduced, primitive.scale)
        return total

    def _corrected(self, primitive: Sum, total: Terms) -> Terms:
        layout, trace, correction = self.layout, self.trace, primitive.correction
        size = layout.words + correction.extra_word
        if estimate := correction.estimate:
            words, _ = digits(trace, total, size)
            index, bits = divmod(estimate.position, trace.bits)
            pair = trace.value(integer(trace, words[index : index + 2]))
            top = (pair >> bits) % trace.base if bits else words[index]
            high = self._high_word(scaled(terms_of(top), estimate.reciprocal))
            quotient = (high >> estimate.shift) + correction.lift
            total = plus(integer(trace, words), terms_of(quotient), -layout.p)
        if correction.lift:
            words, _ = digits(trace, total, size)
            total = plus(integer(trace, words), terms_of(words[-1] >> trace.bits - 1), layout.p)
        return total

    def _high_word(self, product: Terms) -> Value:
        """The high word of a product. Code that multiplies by halves may never form the low one."""
        trace, half = self.trace, self.trace.bits // 2
        if trace.knows_low_word(product):
            return digits(trace, product, 2)[0][1]
        above_half, _ = trace.split(product, half)
        above_word, _ = trace.split(above_half, half)
        return trace.find(above_word)[1]
