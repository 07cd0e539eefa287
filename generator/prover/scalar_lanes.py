"""Proves the arithmetic on vectors of scalars from its text. One lane stands for all."""

from collections.abc import Callable, Sequence

from ..ir.scalar_lanes import ScalarLanes
from ..targets.assembly.meanings import Address
from .c_interpreter import Interpreter, Source, Typed
from .c_types import LIMB, VOID, Pointer
from .failure import blamed_on, require
from .identities import is_multiple
from .memory import Memory, Region
from .terms import Terms, add_to, constant, plus, range_of, times
from .words import Trace, Value, terms_of

_HALF = 1 << 32
_LARGEST_COLUMN = (1 << 64) - (1 << 40)
"""Settling takes any columns up to this, which leaves room for their carries."""

_Standin = Callable[..., Value | None]


def prove_scalar_lanes(text: str, scope: str, form: ScalarLanes) -> None:
    """`scope` begins the name of each function, and in upper case that of each macro."""
    definitions = f"#define {scope}_lane limb\n#define {scope.upper()}_ON_LANES\n"
    source = Source([definitions + text], [], form.layout)
    sums = _Proof.conversions, _Proof.carrying, _Proof.settling, _Proof.sum_and_difference
    for check in (*sums, _Proof.product, _Proof.butterfly, _Proof.tightening):
        with blamed_on(f"{scope}: {check.__name__.replace('_', ' ')} of scalars"):
            check(_Proof(source, scope, form))


def _product_of_halves(a: Value, b: Value) -> Value:
    return (a % _HALF) * (b % _HALF)


class _Proof:
    def __init__(self, source: Source, scope: str, form: ScalarLanes) -> None:
        self._source, self._scope, self._form, self._r = source, scope, form, form.layout.p
        self._trace = Trace(form.layout.word_bits, 2 * form.layout.words + 2)
        self._memory = Memory(1)

    def conversions(self) -> None:
        """Each keeps the number, and gives digits that are within their radix."""
        form, word_bits = self._form, self._form.layout.word_bits
        for name, shift in (("to_digits", 0), ("to_factor", form.shift)):
            words: list[Value] = [self._trace.unknown() for _ in range(form.layout.words)]
            [digits] = self._run(name, [form.digits], [words])
            self._require_digits(digits)
            self._require_equal(self._number(digits), self._number(words, word_bits, shift))
        given = self._unknown(self._r - 1)
        [stored] = self._run("to_words", [form.layout.words], [given])
        self._require_equal(self._number(stored, word_bits), self._number(given))

    def carrying(self) -> None:
        """It gives the digits of the columns' sum modulo R."""
        form = self._form
        columns: list[Value] = [self._trace.unknown(_LARGEST_COLUMN) for _ in range(form.digits)]
        [digits] = self._run("carry", [form.digits], [columns])
        self._require_digits(digits)
        difference = plus(self._number(digits), self._number(columns), -1)
        require(is_multiple(self._trace, difference, form.montgomery_r), "a column is lost")

    def settling(self) -> None:
        """For u = the columns' sum modulo R, it gives u if u < r, and else u - r."""
        form = self._form
        columns: list[Value] = [self._trace.unknown(_LARGEST_COLUMN) for _ in range(form.digits)]
        carries: list[Value] = []

        def run(mask: int) -> Terms:
            def choose(carry: Value) -> int:
                carries.append(carry)
                return mask

            [digits] = self._run("settle", [form.digits], [columns], MASK_IF_ZERO=choose)
            self._require_digits(digits)
            return self._number(digits)

        kept, less = run(self._trace.base - 1), run(0)
        difference = plus(kept, self._number(columns), -1)
        require(is_multiple(self._trace, difference, form.montgomery_r), "a column is lost")
        # u + R - r = less + carry R, with both below R. So the carry is 1 exactly if u >= r.
        require(carries[0] == carries[1], "the two runs differ before they choose")
        add_to(less, terms_of(carries[0]), form.montgomery_r)
        self._require_equal(less, plus(kept, constant(form.montgomery_r - self._r)))

    def sum_and_difference(self) -> None:
        """It settles a + b and a - b + r + R. Both lie in [0, 2r) modulo R."""
        a, b = self._unknown(self._r - 1), self._unknown(self._r - 1)
        total, difference = self._settled("sum_and_difference", 2, [a, b])
        offset = constant(self._r + self._form.montgomery_r)
        self._require_equal(total, plus(self._number(a), self._number(b)))
        self._require_equal(difference, plus(plus(self._number(a), self._number(b), -1), offset))

    def product(self) -> None:
        """It settles a number below 2r that is a factor / R modulo r."""
        form = self._form
        a, factor = self._unknown(self._r - 1), self._unknown(self._r - 1 << form.shift)
        [result] = self._settled("scalar_product", 1, [a, factor])
        self._require_product(result, a, factor)

    def butterfly(self) -> None:
        """It carries a + t and a - t + 2r modulo R, where t is b twiddle / R as in a product."""
        form = self._form
        a, b = self._unknown(form.largest_loose), self._unknown(form.largest_loose)
        twiddle = self._unknown(self._r - 1)
        total, difference = self._settled("butterfly", 2, [a, b, twiddle], by="carry")
        product = plus(total, self._number(a), -1)
        self._require_product(product, b, twiddle)
        expected = plus(plus(self._number(a), product, -1), constant(2 * self._r))
        error = plus(difference, expected, -1)
        require(is_multiple(self._trace, error, form.montgomery_r), "the difference is wrong")

    def tightening(self) -> None:
        """It settles a + q (R - r), for some q that leaves a - q r in [0, 2r)."""
        form, a = self._form, self._unknown(self._form.largest_loose)
        factors: list[Value] = []

        def multiply(left: Value, right: Value) -> Value:
            factors.append(left)
            return _product_of_halves(left, right)

        [result] = self._settled("tighten", 1, [a], PRODUCT=multiply)
        quotient, expected = terms_of(factors[-1]), self._number(a)
        add_to(expected, quotient, form.montgomery_r - self._r)
        self._require_equal(result, expected)
        rest = plus(self._number(a), quotient, -self._r)
        require(self._trace.is_between(rest, 0, 2 * self._r - 1), "the quotient may be wrong")

    def _require_product(self, result: Terms, a: Sequence[Value], b: Sequence[Value]) -> None:
        error = plus(times(self._number(a), self._number(b)), result, -self._form.montgomery_r)
        require(is_multiple(self._trace, error, self._r), "the product is not shown to be right")
        require(self._trace.is_between(result, 0, 2 * self._r - 1), "the product may reach 2r")

    def _settled(
        self,
        name: str,
        outputs: int,
        inputs: Sequence[list[Value]],
        by: str = "settle",
        **others: _Standin,
    ) -> list[Terms]:
        """The sums that a function hands to another, which must be for its outputs in turn."""
        sums: list[Terms] = []

        def settle(out: Address, address: Address) -> None:
            columns = self._memory.load_all(address, self._form.digits)
            for least, most in map(range_of, map(terms_of, columns)):
                require(least >= 0 and most <= _LARGEST_COLUMN, "a column may be too large")
            self._memory.store_all(out, [len(sums)] * self._form.digits)
            sums.append(self._number(columns))

        marks = self._run(name, [self._form.digits] * outputs, inputs, **{by: settle}, **others)
        require(
            [set(each) for each in marks] == [{k} for k in range(outputs)], "an output is wrong"
        )
        return sums

    def _run(
        self, name: str, sizes: Sequence[int], inputs: Sequence[list[Value]], **others: _Standin
    ) -> list[Sequence[Value]]:
        """The outputs of a function, where `others` stand in for some that it calls."""
        standins: dict[str, _Standin] = {
            "SPLAT": lambda word: word,
            "PRODUCT": _product_of_halves,
            "PLUS_PRODUCT": lambda total, a, b: total + _product_of_halves(a, b),
            **others,
        }
        start = len(self._scope) + 1

        class Lane(Interpreter):
            def call(self, name: str, arguments: Sequence[Typed]) -> Typed:
                if name[start:] not in standins:
                    return super().call(name, arguments)
                word = standins[name[start:]](*(value for value, _ in arguments))
                return word, VOID if word is None else LIMB

        outputs = [Address(Region("out", size)) for size in sizes]
        given = [Address(Region.holding("in", words, 1)) for words in inputs]
        pointers: list[Typed] = [(each, Pointer(LIMB)) for each in (*outputs, *given)]
        Lane(self._source, self._memory).run(f"{self._scope}_{name}", pointers)
        return list(map(self._memory.load_all, outputs, sizes))

    def _unknown(self, largest: int) -> list[Value]:
        return [most and self._trace.unknown(most) for most in self._form.largest_digits(largest)]

    def _number(self, digits: Sequence[Value], bits: int = 0, shift: int = 0) -> Terms:
        total: Terms = {}
        for i, digit in enumerate(digits):
            add_to(total, terms_of(digit), 1 << shift + i * (bits or self._form.radix_bits))
        return total

    def _require_digits(self, digits: Sequence[Value]) -> None:
        for least, most in map(range_of, map(terms_of, digits)):
            require(least >= 0 and most >> self._form.radix_bits == 0, "a digit may be too large")

    def _require_equal(self, left: Terms, right: Terms) -> None:
        # No difference of such numbers reaches this.
        beyond = self._form.montgomery_r << 2 * self._form.layout.word_bits
        require(is_multiple(self._trace, plus(left, right, -1), beyond), "a number is not kept")
