"""What 32-bit and 64-bit x86 share: calls, chains of additions, MUL and shifts."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from ..assembly.code import Memory, Register, Symbol, Word
from ..assembly.machine import Chain, Machine
from . import instructions as x86


class X86(Machine):
    PRODUCT: ClassVar[tuple[str, str]]
    """Where MUL leaves the low and the high word."""

    def copy(self, word: Word) -> Register:
        register = Register()
        self.emit(x86.MOVE, register, word)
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
            self.restore_carry(carry)
        result: list[Word] = []
        for old, word in zip(accumulator, words, strict=True):
            result.append(self.in_register(old))
            self.emit(first if carry is None and len(result) == 1 else later, result[-1], word)
        return result

    def save_carry(self) -> Word:
        mask = Register()
        self.emit(x86.CARRY_TO_MASK, mask)
        return mask

    def restore_carry(self, mask: Word) -> None:
        self.emit(x86.ADD, mask, mask)

    def multiply(self, word: Word, other: Word) -> tuple[Register, Register]:
        """The low and the high word."""
        source = self.in_register(other) if isinstance(other, int) else other
        low, high = self.copy(word), Register()
        self.emit(x86.MUL, low, high, source, fixed=dict(enumerate(self.PRODUCT)))
        return low, high

    def low_product(self, word: Word, factor: int) -> Word:
        product = self.copy(factor)
        self.emit(x86.IMUL, product, word)
        return product

    def high_product(self, word: Word, factor: int) -> Word:
        return self.multiply(factor, word)[1]

    def shift_right(self, words: Sequence[Word], bits: int) -> Word:
        shifted = self.copy(words[0])
        if len(words) == 1:
            self.emit(x86.SHR, shifted, bits)
        else:
            self.emit(x86.SHRD, shifted, self.in_register(words[1]), bits)
        return shifted

    def sign_mask(self, word: Word) -> Register:
        mask = self.copy(word)
        self.emit(x86.SAR, mask, self.layout.word_bits - 1)
        return mask

    def masked(self, word: Word, mask: Register) -> Register:
        result = self.copy(word)
        self.emit(x86.AND, result, mask)
        return result
