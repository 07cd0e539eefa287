"""The few things that an instruction set must do for the shared algorithms."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar

from ...ir.layout import Layout
from .allocation import RegisterFile
from .code import FRAME, Instruction, Memory, Opcode, Operand, Register, Symbol, Word


class Chain(Enum):
    ADD = auto()
    SUBTRACT = auto()


class Constants:
    """The read-only words of one file."""

    def __init__(self) -> None:
        self.tables: dict[tuple[int, ...], Symbol] = {}

    def address(self, name: str, words: Sequence[int]) -> Memory:
        if tuple(words) not in self.tables:
            is_taken = Symbol(name) in self.tables.values()
            self.tables[tuple(words)] = Symbol(f"{name}_{len(self.tables)}" if is_taken else name)
        return Memory(self.tables[tuple(words)])


class Machine(ABC):
    """Collects the instructions of one routine. A method may overwrite a window or accumulator."""

    FILE: ClassVar[RegisterFile]
    C_ARGUMENTS: ClassVar[tuple[str, ...]]
    POINTER_ARGUMENTS: ClassVar[tuple[str, ...]]
    """Where private routines get their pointers. They may destroy every register."""
    WORD_ARGUMENTS: ClassVar[tuple[str, ...]]
    """Where the shared reduction gets its words, if there are enough; else they go by memory."""

    def __init__(self, layout: Layout, constants: Constants) -> None:
        self.layout = layout
        self.constants = constants
        self.code: list[Instruction] = []
        self.frame_bytes = 0

    def emit(
        self, opcode: Opcode, *operands: Operand, fixed: Mapping[int, str] | None = None
    ) -> None:
        self.code.append(Instruction(opcode, operands, fixed or {}))

    def annotate(self, comment: str) -> None:
        self.code[-1] = replace(self.code[-1], comment=comment)

    def reserve(self, words: int) -> Memory:
        start = Memory(FRAME, self.frame_bytes)
        self.frame_bytes += words * self.FILE.word_bytes
        return start

    def words_at(self, start: Memory, count: int) -> list[Word]:
        return [start + i * self.FILE.word_bytes for i in range(count)]

    def constant(self, name: str, words: Sequence[int]) -> list[Word]:
        """Words in read-only memory; those that are zero are known to be."""
        stored = self.words_at(self.constants.address(name, words), len(words))
        return [memory if word else 0 for word, memory in zip(words, stored, strict=True)]

    def multiple_of_p(self, factor: int, count: int) -> list[Word]:
        name = f"{'minus_' * (factor < 0)}p{f'_times_{abs(factor)}' * (abs(factor) != 1)}"
        words = self.layout.split(factor * self.layout.p, self.layout.words + 1)
        return self.constant(name, words)[:count]

    def modulus(self) -> list[Word]:
        return self.multiple_of_p(1, self.layout.words)

    def fold_factor(self) -> list[Word]:
        return self.constant("inverse_of_word_size", self.layout.split(self.layout.fold_factor))

    def in_register(self, word: Word) -> Register:
        return word if isinstance(word, Register) else self.copy(word)

    def store(self, destination: Word, word: Word) -> None:
        self.emit(self.FILE.store, destination, self.in_register(word))

    def add(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        return self.chain(Chain.ADD, accumulator, words)

    @abstractmethod
    def copy(self, word: Word) -> Register:
        """A new register with the word's value. It leaves a chain's carry alone."""

    @abstractmethod
    def address(self, memory: Memory) -> Register: ...

    @abstractmethod
    def call(
        self,
        routine: Symbol,
        arguments: Mapping[str, Register],
        results: Sequence[str],
        clobbers: frozenset[str],
    ) -> list[Word]: ...

    @abstractmethod
    def chain(
        self,
        action: Chain,
        accumulator: Sequence[Word],
        words: Sequence[Word],
        carry: Word | None = None,
    ) -> list[Word]:
        """Add or subtract, going on from a saved carry if there is one."""

    @abstractmethod
    def save_carry(self) -> Word:
        """The carry out of the chain that was emitted last."""

    @abstractmethod
    def row(
        self, window: Sequence[Word], multiplier: Word, words: Sequence[Word], size: int
    ) -> list[Word]:
        """The lowest `size` words of window + multiplier * words."""

    @abstractmethod
    def low_product(self, word: Word, factor: int) -> Word: ...

    @abstractmethod
    def high_product(self, word: Word, factor: int) -> Word: ...

    @abstractmethod
    def shift_right(self, words: Sequence[Word], bits: int) -> Word:
        """The lowest word of one or two words, shifted. The words are left as they are."""

    @abstractmethod
    def add_if_negative(self, accumulator: Sequence[Word], words: Sequence[Word]) -> list[Word]:
        """As many words of the result as `words` has."""
