"""Gives the vectors of a routine registers, and decides which operands stay in memory.

The order of the instructions is kept. When registers run out, the vector whose next use is furthest
off gives way, as in Belady's rule. Only one that was computed needs a store for that.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...ir.residues.code import (
    FRAME,
    Access,
    Address,
    Instruction,
    Loop,
    Op,
    Operand,
    Register,
    Routine,
    Statement,
    Vector,
)

_SOON = 24
"""In instructions."""
_USES_FOR_A_REGISTER = 3
"""An operand that could stay in memory is loaded if it is used so often again, and soon."""
_NEVER = 1 << 30


@dataclass(frozen=True)
class RegisterFile:
    """The vector registers of a processor, and what its instructions ask of their operands."""

    count: int
    vector_bytes: int
    overwritten: Mapping[Op, tuple[int, ...]]
    """For an instruction whose result replaces an operand, the operands that it may replace."""
    in_memory: Mapping[Op, tuple[int, ...]]
    """The operands of which one may be in memory."""
    embeds_broadcasts: bool = False
    """Such an operand may be a broadcast."""


def allocate(routine: Routine, registers: RegisterFile) -> Routine:
    """All instructions of the routine lie in loops, which do not nest or share registers."""
    body: list[Statement] = []
    frame_bytes = routine.frame_bytes
    for statement in routine.body:
        if isinstance(statement, Loop):
            allocator = _Allocator(statement.body, registers, routine.frame_bytes)
            statement = replace(statement, body=allocator.run())
            # The frame's pointer may move with the loop, and the spilled vectors with it.
            travel = (statement.count - 1) * statement.strides.get(FRAME, 0)
            if allocator.frame_bytes > routine.frame_bytes:
                frame_bytes = max(frame_bytes, allocator.frame_bytes + travel)
        body.append(statement)
    return replace(routine, body=body, frame_bytes=frame_bytes)


class _Allocator:
    def __init__(self, block: Sequence[Statement], file: RegisterFile, frame_bytes: int) -> None:
        self._block, self._file, self.frame_bytes = block, file, frame_bytes
        self._uses: dict[Operand, list[int]] = defaultdict(list)
        for time, statement in enumerate(block):
            if isinstance(statement, Instruction):
                for operand in set(statement.operands):
                    self._uses[operand].append(time)
        self._free = [Register(number) for number in range(file.count)]
        self._held: dict[Operand, Register] = {}
        self._spilled: dict[Operand, Address] = {}
        self._free_slots: list[Address] = []
        self._code: list[Statement] = []
        self._time = 0

    def run(self) -> list[Statement]:
        for time, statement in enumerate(self._block):
            self._time = time
            if isinstance(statement, Instruction):
                self._allocate(statement)
            else:
                self._code.append(statement)
        return self._code

    def _allocate(self, instruction: Instruction) -> None:
        op, result, operands = instruction.op, instruction.result, instruction.operands
        vectors = [each for each in dict.fromkeys(operands) if not isinstance(each, int)]
        in_memory = self._may_stay_in_memory(instruction)
        replaced = self._replaced(instruction, in_memory)
        absent = [each for each in vectors if each not in self._held and each != replaced]
        absent.sort(key=lambda each: each not in in_memory or self._uses_soon(each))
        if absent and absent[0] in in_memory and not self._deserves_register(absent[0]):
            absent.pop(0)
        for vector in absent:
            self._held[vector] = self._copy(vector, vectors)
        places: dict[Operand, Operand] = {each: self._place(each) for each in vectors}
        if replaced is not None:
            is_last_use = replaced in self._held and self._next_use(replaced) == _NEVER
            places[replaced] = (
                self._held.pop(replaced) if is_last_use else self._copy(replaced, vectors)
            )
        dead = [each for each in vectors if self._next_use(each) == _NEVER]
        self._free += (self._held.pop(each) for each in dead if each in self._held)
        target: Operand = result
        if isinstance(result, Register):
            target = self._take_register([]) if replaced is None else places[replaced]
            assert isinstance(target, Register)
            self._held[result] = target
        assert not isinstance(target, int)
        self._code.append(Instruction(op, target, tuple(places.get(x, x) for x in operands)))
        self._free_slots += (self._spilled.pop(each) for each in dead if each in self._spilled)

    def _may_stay_in_memory(self, instruction: Instruction) -> list[Operand]:
        if instruction.op is Op.MOVE and isinstance(instruction.result, Register):
            return list(instruction.operands)
        operands = (instruction.operands[i] for i in self._file.in_memory.get(instruction.op, ()))
        return [
            each
            for each in operands
            if instruction.operands.count(each) == 1
            and (self._file.embeds_broadcasts or not _is_broadcast(each))
        ]

    def _replaced(self, instruction: Instruction, in_memory: list[Operand]) -> Vector | None:
        """The operand whose register takes the result. At best that needs no copy, or the copy is
        a load that is due anyway.
        """

        def preference(vector: Vector) -> tuple[int, bool, int]:
            if vector in self._held:
                return (0 if self._next_use(vector) == _NEVER else 2), False, 0
            rank = 3 if self._deserves_register(vector) else 1
            return rank, vector not in in_memory, self._uses_soon(vector)

        operands = (instruction.operands[i] for i in self._file.overwritten.get(instruction.op, ()))
        return min((x for x in operands if not isinstance(x, int)), key=preference, default=None)

    # What is needed when

    def _next_use(self, vector: Operand) -> int:
        uses = self._uses[vector]
        index = bisect_right(uses, self._time)
        return uses[index] if index < len(uses) else _NEVER

    def _uses_soon(self, vector: Operand) -> int:
        uses = self._uses[vector]
        return bisect_right(uses, self._time + _SOON) - bisect_right(uses, self._time)

    def _deserves_register(self, vector: Operand) -> bool:
        if self._uses_soon(vector) < _USES_FOR_A_REGISTER:
            return False
        idle = sum(self._next_use(each) > self._time + _SOON for each in self._held)
        return len(self._free) + idle >= 2

    # Registers and the frame

    def _place(self, vector: Vector) -> Vector:
        return self._held.get(vector) or self._spilled.get(vector) or vector

    def _copy(self, vector: Vector, pinned: Sequence[Vector]) -> Register:
        register = self._take_register(pinned)
        self._code.append(Instruction(Op.MOVE, register, (self._place(vector),)))
        return register

    def _take_register(self, pinned: Sequence[Vector]) -> Register:
        if self._free:
            return self._free.pop(0)

        def distance(vector: Operand) -> int:
            """A vector that is in memory already counts as further off, since it needs no store."""
            is_clean = isinstance(vector, Address) or vector in self._spilled
            return self._next_use(vector) + _SOON * is_clean

        victim = max((each for each in self._held if each not in pinned), key=distance)
        register = self._held.pop(victim)
        if isinstance(victim, Register) and victim not in self._spilled:
            self._spilled[victim] = slot = self._take_slot()
            self._code.append(Instruction(Op.MOVE, slot, (register,)))
        return register

    def _take_slot(self) -> Address:
        if self._free_slots:
            return self._free_slots.pop(0)
        self.frame_bytes += self._file.vector_bytes
        return Address(FRAME, self.frame_bytes - self._file.vector_bytes)


def _is_broadcast(operand: Operand) -> bool:
    return isinstance(operand, Address) and operand.access is Access.BROADCAST
