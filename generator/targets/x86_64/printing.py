"""Allocated x86-64 routines as text, with their frames and unwind data."""

from dataclasses import dataclass

from .. import c_syntax
from ..assembly.code import FRAME, Instruction, Memory, Operand, Symbol
from ..assembly.unit import Compiled

_CALLEE_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
_COMMENT_COLUMN = 36


@dataclass(frozen=True)
class Listing:
    name: str
    comment: str
    is_entry: bool
    lines: list[str]


def listing(routine: Compiled) -> Listing:
    allocation = routine.allocation
    saved = [name for name in _CALLEE_SAVED if routine.is_entry and name in allocation.written]
    lines = [f"SAVE({name})" for name in saved]
    lines += [f"OPEN_FRAME({allocation.frame_bytes})"] * bool(allocation.frame_bytes)
    lines += map(_instruction, allocation.code)
    lines += [f"CLOSE_FRAME({allocation.frame_bytes})"] * bool(allocation.frame_bytes)
    lines += [f"RESTORE({name})" for name in reversed(saved)]
    registers = ", ".join(f"{name} in {register}" for name, register in routine.arguments.items())
    returns = f"; returns in {', '.join(allocation.results)}" * bool(allocation.results)
    comment = c_syntax.comment([*routine.contract, f"Takes {registers}{returns}."])
    return Listing(routine.name, comment, routine.is_entry, [*lines, "ret"])


def _instruction(instruction: Instruction) -> str:
    text = instruction.opcode.text.format(*map(_operand, instruction.operands))
    return f"{text:{_COMMENT_COLUMN}} /* {instruction.comment} */" if instruction.comment else text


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
