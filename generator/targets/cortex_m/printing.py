"""Allocated Thumb routines as text, with their frames and unwind data."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..assembly import listing
from ..assembly.code import FRAME, Instruction, Memory, Operand, Symbol
from ..assembly.unit import Compiled, Unit
from ..backend import Kernels, Source
from ..target import Target
from . import instructions as arm

_PAIR_REACH = 1020
_LOW_REGISTERS = {f"r{number}" for number in range(8)}


def kernels(unit: Unit, target: Target, *, is_thumb2: bool) -> Kernels:
    values = listing.template_values(unit, partial(_lines, is_thumb2=is_thumb2))
    values |= {"path": target.paths[0], "is_thumb2": is_thumb2}
    return Kernels([Source("kernels.S", "cortex_m/kernels.S.j2", values)], unit.stack_bytes)


def _lines(routine: Compiled, is_thumb2: bool) -> Iterator[str]:
    saved, code = routine.saved, routine.allocation.code
    longest_step = 4092 if is_thumb2 else 508
    steps = [min(longest_step, rest) for rest in range(routine.frame_bytes, 0, -longest_step)]
    if saved:
        yield f"push {{{', '.join(saved)}}}"
        yield f".cfi_adjust_cfa_offset {4 * len(saved)}"
        yield " ; ".join(f".cfi_rel_offset {name}, {4 * i}" for i, name in enumerate(saved))
    yield from (f"sub sp, sp, #{step} ; .cfi_adjust_cfa_offset {step}" for step in steps)
    for instruction in _paired(code) if is_thumb2 else code:
        yield listing.spell(_encodable(instruction), _operand)
    yield from (f"add sp, sp, #{step} ; .cfi_adjust_cfa_offset -{step}" for step in steps)
    yield f"pop {{{', '.join([*saved[:-1], 'pc'])}}}" if saved else "bx lr"


def _encodable(instruction: Instruction) -> Instruction:
    """MOVS is shorter than MOV, but only for a low register."""
    if instruction.opcode is arm.MOVE_BYTE and instruction.operands[0] not in _LOW_REGISTERS:
        return Instruction(arm.MOVE, instruction.operands)
    return instruction


def _paired(code: Sequence[Instruction]) -> Iterator[Instruction]:
    """Join each two loads, or stores, of neighbouring words."""
    position = 0
    while position < len(code):
        pair = _pair(*code[position : position + 2]) if position + 1 < len(code) else None
        yield pair or code[position]
        position += 2 if pair else 1


def _pair(first: Instruction, second: Instruction) -> Instruction | None:
    if first.opcode is not second.opcode or first.opcode not in (arm.LOAD, arm.STORE):
        return None
    is_load = first.opcode is arm.LOAD
    (one, here), (other, there) = (
        i.operands if is_load else i.operands[::-1] for i in (first, second)
    )
    assert isinstance(here, Memory)
    assert isinstance(there, Memory)
    if is_load and one in (other, there.base):
        return None
    if there + 4 == here:
        one, here, other, there = other, there, one, here
    if here + 4 != there or here.offset > _PAIR_REACH:
        return None
    opcode, operands = (
        (arm.LOAD_PAIR, (one, other, here)) if is_load else (arm.STORE_PAIR, (here, one, other))
    )
    return Instruction(opcode, operands, comment=first.comment or second.comment)


def _operand(operand: Operand) -> str:
    match operand:
        case str(name) | Symbol(name):
            return name
        case int(value):
            return f"#{value:#x}" if value > 4095 else f"#{value}"
        case Memory(base, offset):
            return f"[{'sp' if base is FRAME else base}{f', #{offset}' * bool(offset)}]"
    raise TypeError(f"{operand} was not allocated")
