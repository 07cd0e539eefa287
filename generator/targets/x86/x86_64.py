"""x86-64: every kernel in assembly, once with MULX and ADX and once for any processor."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ...ir.kernels.routines import Primitive
from ...ir.layout import Costs
from ...ir.polynomials import largest_residue
from ...ir.program import Program
from ..assembly import resident
from ..assembly.allocation import RegisterFile
from ..assembly.carries import known_value
from ..assembly.code import Memory, Register, Word
from ..assembly.listing import template_values
from ..assembly.unit import Unit
from ..backend import Kernels, Source
from ..naming import own_name
from ..target import Target
from . import instructions as x86
from .machine import X86
from .printing import lines

COSTS = Costs(
    word_product=14,
    word_addition=2,
    call=10,
    most_operands=5,
    inversion_bit=240,
    folds=True,
    spares_products=True,
)

_INLINE_LIMIT = 620
_LARGEST_IMMEDIATE = 2**31 - 1
_SIGN_BIT = 63
_POINTERS_IN_A_CHAIN = 3
_SHORTEST_BLOCK = 4
_MOST_MASKED_WORDS = 4
"""Masked words are ready sooner than products by a bit, but all need registers at once."""
_NUMBERED = tuple(f"r{number}" for number in range(15, 7, -1))


def lower(program: Program, target: Target) -> Kernels:
    sources = [Source("asm.h", "x86/asm.h.j2", {})]
    stack_bytes: Counter[str] = Counter()
    units = []
    for path in target.scalar_paths:
        unit = Unit(program, Adx if path.name == "adx" else Baseline, COSTS, _INLINE_LIMIT)
        values = template_values(unit, partial(lines, word_bytes=8)) | {"path": path}
        name = own_name(f"kernels_{path.name}.S", program.layout)
        sources.append(Source(name, "x86/kernels.S.j2", values))
        units.append(unit)
        stack_bytes |= Counter(unit.stack_bytes)
    return Kernels(sources, stack_bytes, units)


class Baseline(X86):
    FILE = RegisterFile(
        names=("rax", *_NUMBERED, "rbp", "rbx", "rcx", "rsi", "rdi", "rdx"),
        word_bytes=8,
        move=x86.MOVE,
        load=x86.MOVE,
        store=x86.STORE,
    )
    C_ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
    POINTER_ARGUMENTS = ("rdi", "rsi", "rcx", "rbx", "rbp", *reversed(_NUMBERED), "rax", "rdx")
    WORD_ARGUMENTS = (*_NUMBERED, "rbp", "rbx", "rcx")
    CALLEE_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
    RETURN_BYTES = 8
    INLINES_IN_ENTRIES = True
    LONGEST_UNSTORED = 4
    PRODUCT = ("rax", "rdx")

    def primitive(self, primitive: Primitive, pointers: Sequence[Memory]) -> None:
        resident.emit(self, primitive, pointers)

    def block_words(self, size: int, operands: int, carries: int) -> int:
        """The words of a sum to hold at once. Pointers are cheap to spill, so all if they fit."""
        registers = len(self.FILE.names)
        if size + _POINTERS_IN_A_CHAIN <= registers:
            return size
        blocks = -(-size // max(_SHORTEST_BLOCK, registers - operands - 1 - carries))
        return -(-size // blocks)

    def copy(self, word: Word) -> Register:
        if not isinstance(word, int) or word <= _LARGEST_IMMEDIATE:
            return super().copy(word)
        register = Register()
        self.emit(x86.MOVE_WIDE, register, word)
        return register

    def row(
        self, window: Sequence[Word], multiplier: Word, words: Sequence[Word], size: int
    ) -> list[Word]:
        multiplier = self.in_register(multiplier)
        result: list[Word] = []
        carry: Word = 0
        for j in range(size):
            if j < len(words) and words[j] != 0:
                low, high = self.multiply(words[j], multiplier)
            else:
                low, high, carry = self.in_register(carry), self.copy(0), 0
            total: Sequence[Word] = [low, high][: size - j]
            for addend in (window[j] if j < len(window) else 0, carry):
                if addend != 0:
                    total = self.add(total, [addend, 0][: size - j])
            result.append(total[0])
            carry = total[-1]
        return result

    def small_row(
        self, window: Sequence[Word], multiplier: Word, most: int, words: Sequence[Word]
    ) -> list[Word]:
        """A row by a small multiplier. If each low word has room for the high word below it, only
        the sum with the window carries.
        """
        base = 1 << self.layout.word_bits
        values = [known_value(word) or 0 for word in words]
        has_room = (largest_residue(value, most, base) + most < base for value in values[:-1])
        if all(values) and all(has_room):
            return self._row_with_one_carry(window, self.in_register(multiplier), words)
        return super().small_row(window, multiplier, most, words)

    def _row_with_one_carry(
        self, window: Sequence[Word], multiplier: Register, words: Sequence[Word]
    ) -> list[Word]:
        """Such a row by MUL, which spoils the carry. So it joins the high word every two words."""
        result: list[Word] = []
        below: Word | None = None
        for start in range(0, len(words), 2):
            product: list[Word] = []
            for word in words[start : start + 2]:
                low, high = self.multiply(word, multiplier)
                product += [low] if below is None else self.add([below], [low])
                below = high
            *sums, below = self.add([*window[start : start + 2], high], [*product, 0])
            result += sums
        return result

    def add_if_negative(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        mask = self.sign_mask(accumulator[-1])
        return self.add(accumulator[: len(words)], [self.masked(word, mask) for word in words])


class Adx(Baseline):
    """x86-64 with BMI2 and ADX. MULX leaves the flags alone, so a row adds its low and its high
    words in two chains, on the carry and on the overflow flag.
    """

    def _mulx(self, multiplier: Register, word: Word) -> tuple[Register, Register]:
        low, high = Register(), Register()
        self.emit(x86.MULX, low, high, multiplier, word, fixed={2: "rdx"})
        return low, high

    def row(
        self, window: Sequence[Word], multiplier: Word, words: Sequence[Word], size: int
    ) -> list[Word]:
        multiplier = self.in_register(multiplier)
        zero = self.linker.table("zero", [0])
        if window:
            self.emit(x86.CLEAR, Register())
        result: list[Word] = []
        previous: Register | None = None
        carrying = False
        for j in range(size):
            has_product = j < len(words) and words[j] != 0
            low, high = self._mulx(multiplier, words[j]) if has_product else (None, None)
            word = low or previous or self.copy(0)
            addend = previous if low else None
            if window and (addend or carrying):
                self.emit(x86.ADCX, word, addend or zero)
            elif addend or carrying:
                self.emit(x86.ADC if carrying else x86.ADD, word, addend or 0)
            carrying = carrying or addend is not None
            if window:
                self.emit(x86.ADOX, word, window[j] if j < len(window) else zero)
            result.append(word)
            previous = high
        return result

    def _row_with_one_carry(
        self, window: Sequence[Word], multiplier: Register, words: Sequence[Word]
    ) -> list[Word]:
        result: list[Word] = []
        below: Register | None = None
        for old, word in zip(window, words, strict=True):
            low, high = self._mulx(multiplier, word)
            product = low if below is None else Register()
            if below is not None:
                self.emit(x86.LEA_SUM, product, low, below)
            result.append(self.in_register(old))
            self.emit(x86.ADD if below is None else x86.ADC, result[-1], product)
            below = high
        return result

    def double_and_add_squares(self, upper: Sequence[Word], a: Sequence[Word]) -> Iterator[Word]:
        """The doubling runs on the carry flag, and the sum on the overflow flag."""
        self.emit(x86.CLEAR, Register())
        for i, word in enumerate(a):
            halves = self._mulx(self.in_register(word), word)
            for old, half in zip(upper[2 * i : 2 * i + 2], halves, strict=True):
                if i == 0 and old == 0:
                    yield half
                    continue
                total = self.in_register(old)
                self.emit(x86.ADCX, total, total)
                self.emit(x86.ADOX, total, half)
                yield total

    def high_product(self, word: Word, factor: int) -> Word:
        return self._mulx(self.copy(factor), word)[1]

    def add_if_negative(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        if len(words) <= _MOST_MASKED_WORDS:
            return super().add_if_negative(accumulator, words)
        sign = self.in_register(self.shift_right(accumulator[-1:], _SIGN_BIT))
        result: list[Word] = []
        for old, word in zip(accumulator, words, strict=False):
            result.append(self.in_register(old))
            addend = word if word == 0 else self._mulx(sign, word)[0]
            self.emit(x86.ADC if len(result) > 1 else x86.ADD, result[-1], addend)
        return result
