"""Allocated x86-64 routines as text, with their frames and unwind data."""

from collections.abc import Iterator

from ..assembly import listing
from ..assembly.code import FRAME, Memory, Operand, Symbol
from ..assembly.unit import Compiled


def lines(routine: Compiled) -> Iterator[str]:
    yield from (f"SAVE({name})" for name in routine.saved)
    if routine.frame_bytes:
        yield f"OPEN_FRAME({routine.frame_bytes})"
    yield from (listing.spell(instruction, _operand) for instruction in routine.allocation.code)
    if routine.frame_bytes:
        yield f"CLOSE_FRAME({routine.frame_bytes})"
    yield from (f"RESTORE({name})" for name in reversed(routine.saved))
    yield "ret"


def _operand(operand: Operand) -> str:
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
            return f"{offset or ''}(%{'rsp' if base is FRAME else base})"
    raise TypeError(f"{operand} was not allocated")
