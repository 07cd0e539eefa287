"""Runs a routine on unknown vectors, through every round of its loops."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence

from ...ir.residues.code import (
    FRAME,
    TABLES,
    Access,
    Address,
    Call,
    Instruction,
    Loop,
    Register,
    Routine,
    Statement,
    Vector,
)
from ...ir.residues.tables import Arrangement, Tables
from ..failure import Unproved, require
from ..terms import Atom
from .meanings import Bytes, Lanes, Pair, Value, Words
from .numbers import Kind, Number, new_atom


class Residue(Atom):
    """One vector of an element, or with a `lane` that one residue in every lane."""

    element: int
    position: int
    lane: int | None = None


class Region(ABC):
    def __init__(self, name: str, size: int) -> None:
        self.name, self.size = name, size

    @abstractmethod
    def load(self, offset: int, access: Access) -> Value: ...

    def store(self, offset: int, access: Access, value: Value) -> None:
        raise Unproved(f"{self.name} is written")

    def _check(self, offset: int, length: int, alignment: int) -> None:
        is_inside = 0 <= offset <= self.size - length and offset % alignment == 0
        require(is_inside, f"{self.name} has nothing at offset {offset}")


class Constants(Region):
    def __init__(self, tables: Tables) -> None:
        arrangement = tables.arrangement
        words = [word for _, row in tables.rows for word in row]
        super().__init__(TABLES, len(words) * arrangement.lane_bytes)
        starts = range(0, len(words), arrangement.lanes)
        self._vectors = [Words(tuple(words[i : i + arrangement.lanes])) for i in starts]
        self._vector_bytes = arrangement.vector_bytes

    def load(self, offset: int, access: Access) -> Value:
        require(access is not Access.BROADCAST, "a constant is broadcast")
        self._check(offset, self._vector_bytes, self._vector_bytes)
        return self._vectors[offset // self._vector_bytes]


class Integer(Region):
    """An input of unknown bytes, lowest first."""

    def __init__(self, name: str, size: int, lane_bytes: int) -> None:
        super().__init__(name, size)
        self.bytes = [new_atom(Atom, 0, 0xFF) for _ in range(size)]
        self._lane_bytes = lane_bytes

    def load(self, offset: int, access: Access) -> Value:
        require(access is Access.BROADCAST, "an integer is not broadcast")
        self._check(offset, self._lane_bytes, 1)
        return Bytes(tuple(self.bytes[offset : offset + self._lane_bytes]))


class Vectors(Region):
    """Vectors that are all read and written in one way. Nothing is read before it is written."""

    def __init__(self, name: str, size: int, arrangement: Arrangement, access: Access) -> None:
        super().__init__(name, size)
        self._arrangement, self._access = arrangement, access
        is_whole = access is Access.WHOLE
        self._stride = arrangement.vector_bytes if is_whole else arrangement.position_bytes
        self.cells: dict[int, Value] = {}
        self.is_input = False
        self.possible_aliases: list[Vectors] = []
        """For an input, the outputs that a caller may pass the same object for."""
        self.on_store: Callable[[int, Value], Value] = lambda _, value: value
        """Gives what is to be remembered of a value that is stored at an offset."""
        self._lanes: dict[tuple[Atom, int], Number] = {}

    def load(self, offset: int, access: Access) -> Value:
        start = offset - offset % self._stride if access is Access.BROADCAST else offset
        require(access in (self._access, Access.BROADCAST), f"{self.name} is read in another width")
        require(start in self.cells, f"{self.name} holds no vector at offset {offset}")
        for output in self.possible_aliases:
            require(
                start not in output.cells, f"{output.name} is written before {self.name} is read"
            )
        return self._broadcast(start, offset) if access is Access.BROADCAST else self.cells[start]

    def store(self, offset: int, access: Access, value: Value) -> None:
        require(access is self._access and not self.is_input, f"{self.name} is wrongly written")
        self._check(offset, self._stride, self._stride)
        self.cells[offset] = self.on_store(offset, value)

    def _broadcast(self, start: int, offset: int) -> Value:
        self._check(offset, self._arrangement.lane_bytes, self._arrangement.lane_bytes)
        vector, lane = self.cells[start], (offset - start) // self._arrangement.residue_bytes
        assert isinstance(vector, Number)
        if vector.kind is Kind.SHORT:
            return Pair(self._lane(vector, lane), self._lane(vector, lane + 1))
        return self._lane(vector, lane)

    def _lane(self, vector: Number, lane: int) -> Number:
        whole = vector.atom
        if not isinstance(whole, Residue) or whole.lane is not None:
            raise Unproved("what is broadcast is no residue")
        if (whole, lane) not in self._lanes:
            atom = new_atom(Residue, whole.least, whole.most)
            atom.element, atom.position, atom.lane = whole.element, whole.position, lane
            self._lanes[whole, lane] = Number.of_atom(vector.kind, atom)
        return self._lanes[whole, lane]


Pointer = tuple[Region, int]
Callee = Callable[[str, Sequence[Pointer]], None]


def _no_calls(name: str, arguments: Sequence[Pointer]) -> None:
    raise Unproved(f"it calls {name}")


class Machine:
    def __init__(self, arrangement: Arrangement, constants: Constants) -> None:
        self._arrangement, self._constants = arrangement, constants
        self.lanes = Lanes(arrangement.lanes, 8 * arrangement.lane_bytes)
        self._registers: dict[int, Value] = {}
        self._regions: Mapping[str, Region] = {}
        self._offsets: dict[str, int] = {}

    def run(self, routine: Routine, arguments: Sequence[Region], call: Callee = _no_calls) -> None:
        frame = Vectors(FRAME, routine.frame_bytes, self._arrangement, self._arrangement.access)
        self._regions = dict(zip(routine.parameters, arguments, strict=True))
        self._regions = {**self._regions, FRAME: frame, TABLES: self._constants}
        self._offsets = dict.fromkeys(self._regions, 0)
        self._run(routine.body, call)

    def _run(self, statements: Sequence[Statement], call: Callee) -> None:
        for statement in statements:
            if isinstance(statement, Instruction):
                self._execute(statement)
            elif isinstance(statement, Call):
                call(statement.routine, list(map(self._pointer, statement.arguments)))
                self._registers = {}
            elif isinstance(statement, Loop):
                require(statement.count > 0, "a loop is empty")
                before = dict(self._offsets)
                for _ in range(statement.count):
                    self._run(statement.body, call)
                    for name, stride in statement.strides.items():
                        self._offsets[name] += stride
                self._offsets = before

    def _pointer(self, address: Address) -> Pointer:
        return self._regions[address.pointer], self._offsets[address.pointer] + address.offset

    def _read(self, vector: Vector) -> Value:
        if isinstance(vector, Register):
            require(vector.number in self._registers, "a register is read before it is written")
            return self._registers[vector.number]
        region, offset = self._pointer(vector)
        return region.load(offset, vector.access)

    def _execute(self, instruction: Instruction) -> None:
        operands = [self._read(each) for each in instruction.operands if not isinstance(each, int)]
        last, result = instruction.operands[-1], instruction.result
        value = self.lanes.apply(instruction.op, operands, last if isinstance(last, int) else 0)
        if isinstance(result, Register):
            self._registers[result.number] = value
        else:
            region, offset = self._pointer(result)
            region.store(offset, result.access, value)
