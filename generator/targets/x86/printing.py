"""Allocated x86 routines as text, with their frames and unwind data."""

from collections.abc import Iterator
from functools import partial

from ..assembly import listing
from ..assembly.code import FRAME, Memory, Operand, Symbol
from ..assembly.unit import Compiled


def lines(routine: Compiled, word_bytes: int) -> Iterator[str]:
    suffix, stack_pointer = ("q", "rsp") if word_bytes == 8 else ("l", "esp")
    operand = partial(_operand, stack_pointer=stack_pointer)
    yield from (f"SAVE({name})" for name in routine.saved)
    if routine.is_entry and word_bytes == 4:
        for slot, name in enumerate(routine.arguments, start=len(routine.saved) + 1):
            yield f"movl {slot * word_bytes}(%esp), %{name}"
    if routine.frame_bytes:
        yield f"OPEN_FRAME({routine.frame_bytes})"
    for instruction in routine.allocation.code:
        yield listing.spell(instruction, operand).replace("? ", f"{suffix} ", 1)
    if routine.frame_bytes:
        yield f"CLOSE_FRAME({routine.frame_bytes})"
    yield from (f"RESTORE({name})" for name in reversed(routine.saved))
    yield "ret"


def _operand(operand: Operand, stack_pointer: str) -> str:
    match operand:
        case str(name):
            return f"%{name}"
        case int(value):
            return f"${value:#x}" if value > 255 else f"${value}"
        case Symbol(name):
            return name
        case Memory(Symbol(name) as base, offset) if base is not FRAME:
            return f"{name}{f'+{offset}' * bool(offset)}(%rip)"
        case Memory(base, offset):
            return f"{offset or ''}(%{stack_pointer if base is FRAME else base})"
    raise TypeError(f"{operand} was not allocated")
