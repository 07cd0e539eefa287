"""x86-64 as a machine for the shared algorithms: the baseline, and MULX with ADX."""

from collections.abc import Mapping, Sequence

from ...ir.routines import Primitive
from ..assembly import resident
from ..assembly.allocation import RegisterFile
from ..assembly.code import Memory, Register, Symbol, Word
from ..assembly.machine import Chain, Machine
from . import instructions as x86

_LARGEST_IMMEDIATE = 2**31 - 1
_SIGN_BIT = 63
_POINTERS_IN_A_CHAIN = 3
_SHORTEST_BLOCK = 4
_NUMBERED = tuple(f"r{number}" for number in range(15, 7, -1))


class Baseline(Machine):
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

    def primitive(self, primitive: Primitive, pointers: Sequence[Memory]) -> None:
        resident.emit(self, primitive, pointers)

    def block_words(self, size: int, operands: int, carries: int) -> int:
        """Pointers are cheap to spill, so a sum is split only if its own words do not fit."""
        registers = len(self.FILE.names)
        if size + _POINTERS_IN_A_CHAIN <= registers:
            return size
        blocks = -(-size // max(_SHORTEST_BLOCK, registers - operands - 1 - carries))
        return -(-size // blocks)

    def copy(self, word: Word) -> Register:
        register = Register()
        is_wide = isinstance(word, int) and word > _LARGEST_IMMEDIATE
        self.emit(x86.MOVE_WIDE if is_wide else x86.MOVE, register, word)
        return register

    def address(self, memory: Memory) -> Register:
        if isinstance(memory.base, Register) and not memory.offset:
            return self.copy(memory.base)
        register = Register()
        self.emit(x86.LEA, register, memory)
        return register

    def call(
        self,
        routine: Symbol,
        arguments: Mapping[str, Register],
        results: Sequence[str],
        clobbers: frozenset[str],
    ) -> list[Word]:
        opcode = x86.call(len(arguments), len(results))
        return self.emit_call(opcode, routine, arguments, results, clobbers)

    def chain(
        self,
        action: Chain,
        accumulator: Sequence[Word],
        words: Sequence[Word],
        carry: Word | None = None,
    ) -> list[Word]:
        first, later = (x86.ADD, x86.ADC) if action is Chain.ADD else (x86.SUB, x86.SBB)
        if carry is not None:
            self.emit(x86.ADD, carry, carry)
        result: list[Word] = []
        for old, word in zip(accumulator, words, strict=True):
            result.append(self.in_register(old))
            self.emit(first if carry is None and len(result) == 1 else later, result[-1], word)
        return result

    def save_carry(self) -> Word:
        mask = Register()
        self.emit(x86.CARRY_TO_MASK, mask)
        return mask

    def _multiply(self, word: Word, other: Word) -> tuple[Register, Register]:
        source = self.in_register(other) if isinstance(other, int) else other
        low, high = self.copy(word), Register()
        self.emit(x86.MUL, low, high, source, fixed={0: "rax", 1: "rdx"})
        return low, high

    def row(
        self, window: Sequence[Word], multiplier: Word, words: Sequence[Word], size: int
    ) -> list[Word]:
        multiplier = self.in_register(multiplier)
        result: list[Word] = []
        carry: Word = 0
        for j in range(size):
            if j < len(words) and words[j] != 0:
                low, high = self._multiply(words[j], multiplier)
            else:
                low, high, carry = self.in_register(carry), self.copy(0), 0
            total: Sequence[Word] = [low, high][: size - j]
            for addend in (window[j] if j < len(window) else 0, carry):
                if addend != 0:
                    total = self.add(total, [addend, 0][: size - j])
            result.append(total[0])
            carry = total[-1]
        return result

    def low_product(self, word: Word, factor: int) -> Word:
        product = self.copy(factor)
        self.emit(x86.IMUL, product, word)
        return product

    def high_product(self, word: Word, factor: int) -> Word:
        return self._multiply(factor, word)[1]

    def shift_right(self, words: Sequence[Word], bits: int) -> Word:
        shifted = self.copy(words[0])
        if len(words) == 1:
            self.emit(x86.SHR, shifted, bits)
        else:
            self.emit(x86.SHRD, shifted, self.in_register(words[1]), bits)
        return shifted

    def add_if_negative(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        mask = self.copy(accumulator[-1])
        self.emit(x86.SAR, mask, _SIGN_BIT)
        masked = [self.copy(word) for word in words]
        for word in masked:
            self.emit(x86.AND, word, mask)
        return self.add(accumulator[: len(words)], masked)


class Adx(Baseline):
    """MULX leaves the flags alone, so the two halves of a row ride on two carries."""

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

    def high_product(self, word: Word, factor: int) -> Word:
        return self._mulx(self.copy(factor), word)[1]

    def add_if_negative(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        sign = self.in_register(self.shift_right(accumulator[-1:], _SIGN_BIT))
        result: list[Word] = []
        for old, word in zip(accumulator, words, strict=False):
            result.append(self.in_register(old))
            addend = word if word == 0 else self._mulx(sign, word)[0]
            self.emit(x86.ADC if len(result) > 1 else x86.ADD, result[-1], addend)
        return result
