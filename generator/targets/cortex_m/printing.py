"""Allocated Thumb routines as text, with their frames and unwind data."""

from collections.abc import Iterator
from functools import partial

from ..assembly import listing
from ..assembly.code import FRAME, Instruction, Memory, Operand, Symbol
from ..assembly.unit import Compiled, Unit
from ..backend import Kernels, Source
from ..target import Target
from . import instructions as arm
from . import transfers

_LOW_REGISTERS = {f"r{number}" for number in range(8)}


def kernels(unit: Unit, target: Target, *, is_thumb2: bool) -> Kernels:
    values = listing.template_values(
        unit, partial(_lines, is_thumb2=is_thumb2, is_frugal=unit.is_frugal)
    )
    values |= {"path": target.paths[0], "is_thumb2": is_thumb2}
    return Kernels([Source("kernels.S", "cortex_m/kernels.S.j2", values)], unit.stack_bytes)


def _lines(routine: Compiled, is_thumb2: bool, is_frugal: bool) -> Iterator[str]:
    saved, code = routine.saved, routine.allocation.code
    longest_step = 4092 if is_thumb2 else 508
    steps = [min(longest_step, rest) for rest in range(routine.frame_bytes, 0, -longest_step)]
    if saved:
        yield f"push {{{', '.join(saved)}}}"
        yield f".cfi_adjust_cfa_offset {4 * len(saved)}"
        yield " ; ".join(f".cfi_rel_offset {name}, {4 * i}" for i, name in enumerate(saved))
    yield from (f"sub sp, sp, #{step} ; .cfi_adjust_cfa_offset {step}" for step in steps)
    for instruction in transfers.join(code, is_frugal) if is_thumb2 else code:
        yield listing.spell(_encodable(instruction), _operand)
    yield from (f"add sp, sp, #{step} ; .cfi_adjust_cfa_offset -{step}" for step in steps)
    yield f"pop {{{', '.join([*saved[:-1], 'pc'])}}}" if saved else "bx lr"


def _encodable(instruction: Instruction) -> Instruction:
    """MOVS is shorter than MOV, but only for a low register."""
    if instruction.opcode is arm.MOVE_BYTE and instruction.operands[0] not in _LOW_REGISTERS:
        return Instruction(arm.MOVE, instruction.operands)
    return instruction


def _operand(operand: Operand) -> str:
    match operand:
        case str(name) | Symbol(name):
            return name
        case int(value):
            return f"#{value:#x}" if value > 4095 else f"#{value}"
        case Memory(base, offset):
            return f"[{'sp' if base is FRAME else base}{f', #{offset}' * bool(offset)}]"
    raise TypeError(f"{operand} was not allocated")
