"""Vector code as data: instructions on whole vectors, in loops of a fixed length.

No instruction moves a value out of the vectors, so no branch and no address can depend on one.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto

TABLES, FRAME = "tables", "frame"
"""The pointers that a routine has beside its parameters."""


class Op(Enum):
    """What an instruction does in every lane. Its operands are a, b and c, in that order."""

    MOVE = auto()
    """a. This is also a load and a store."""
    SWAP_LANES = auto()
    """In lane i, the lane i xor b of a."""

    FLOAT_ADD = auto()
    FLOAT_SUBTRACT = auto()
    FLOAT_MULTIPLY = auto()
    FMA = auto()
    """a + b c in doubles, rounded once."""
    FNMA = auto()
    """a - b c in doubles, rounded once."""

    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    """The low half of a b."""
    AND = auto()
    OR = auto()
    SHIFT_RIGHT = auto()
    SHIFT_RIGHT_SIGNED = auto()
    ADD_LOW_PRODUCT = auto()
    """a + (b c mod 2^52), where only the low 52 bits of b and c count."""
    ADD_HIGH_PRODUCT = auto()
    """a + floor(b c / 2^52), where only the low 52 bits of b and c count."""

    # For lanes of 32 bits. A short is a signed integer of 16 bits. The low half of a vector can
    # hold one short for each lane, and a lane can hold a pair of them.
    ADD_SHORTS = auto()
    SUBTRACT_SHORTS = auto()
    MULTIPLY_SHORTS = auto()
    PAIR_SHORTS = auto()
    """In each lane, its short of a and its short of b."""
    DOT_PAIRS = auto()
    """a0 b0 + a1 b1, for the pairs (a0, a1) and (b0, b1)."""
    NARROW = auto()
    """Each lane of a as a short."""


class Access(Enum):
    WHOLE = auto()
    LOW_HALF = auto()
    BROADCAST = auto()
    """The bytes of one lane, repeated in all of them."""


@dataclass(frozen=True)
class Address:
    """A place in memory. As an operand it stands for what that place holds."""

    pointer: str
    offset: int = 0
    access: Access = Access.WHOLE

    def __add__(self, distance: int) -> Address:
        return Address(self.pointer, self.offset + distance, self.access)

    def taken(self, access: Access) -> Address:
        return replace(self, access=access)


@dataclass(frozen=True)
class Register:
    """A vector. Until registers are allocated there are any number of them."""

    number: int


Vector = Register | Address
Operand = Vector | int


@dataclass(frozen=True)
class Instruction:
    op: Op
    result: Vector
    """Only a move may have an address here."""
    operands: tuple[Operand, ...]


@dataclass(frozen=True)
class Loop:
    """Each round moves some pointers on by their strides. Afterwards they are as they were."""

    count: int
    strides: Mapping[str, int]
    body: list[Statement] = field(default_factory=list)


@dataclass(frozen=True)
class Call:
    """It destroys every register."""

    routine: str
    arguments: tuple[Address, ...]


@dataclass(frozen=True)
class Comment:
    text: str


Statement = Instruction | Loop | Call | Comment


@dataclass(frozen=True)
class Routine:
    name: str
    summary: str
    parameters: tuple[str, ...]
    """The names of its pointers. The outputs come first."""
    body: list[Statement]
    frame_bytes: int = 0


def flatten(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement, each loop before its body."""
    for statement in statements:
        yield statement
        if isinstance(statement, Loop):
            yield from flatten(statement.body)


def pointers_in(statements: Sequence[Statement]) -> list[str]:
    """The pointers that the statements use, in the order of their first use."""
    operands = (
        operand
        for each in flatten(statements)
        if isinstance(each, Instruction | Call)
        for operand in (each.arguments if isinstance(each, Call) else (*each.operands, each.result))
    )
    return list(dict.fromkeys(each.pointer for each in operands if isinstance(each, Address)))


class Builder:
    """Collects the statements of a routine. Between two loops nothing is computed twice."""

    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self._registers = 0
        self._computed: dict[tuple[Op, tuple[Operand, ...]], Register] = {}

    def emit(self, op: Op, *operands: Operand) -> Register:
        if (op, operands) not in self._computed:
            self._computed[op, operands] = result = self._new_register()
            self.statements.append(Instruction(op, result, operands))
        return self._computed[op, operands]

    def variable(self, value: Vector) -> Register:
        """A register that a loop may change with `move`."""
        register = self._new_register()
        self.move(register, value)
        return register

    def move(self, place: Vector, value: Vector) -> None:
        if isinstance(place, Address) and isinstance(value, Address):
            value = self.emit(Op.MOVE, value)
        self.statements.append(Instruction(Op.MOVE, place, (value,)))

    def comment(self, text: str) -> None:
        self.statements.append(Comment(text))

    def call(self, routine: str, *arguments: Address) -> None:
        self.statements.append(Call(routine, arguments))
        self._computed = {}

    @contextmanager
    def loop(self, count: int, strides: Mapping[str, int]) -> Iterator[None]:
        """Repeat what is built within. Pointers that it does not use are left alone."""
        outer, self.statements, self._computed = self.statements, [], {}
        yield
        body, self.statements, self._computed = self.statements, outer, {}
        used = pointers_in(body) if count > 1 else []
        moving = {name: strides[name] for name in used if name in strides}
        self.statements.append(Loop(count, moving, body))

    def block(self) -> AbstractContextManager[None]:
        """A run of instructions that shares no register with those around it."""
        return self.loop(1, {})

    def _new_register(self) -> Register:
        self._registers += 1
        return Register(self._registers)
