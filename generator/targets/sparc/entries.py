"""Kernels that are written instruction by instruction, with no `Program` behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from .. import c_syntax
from ..assembly.allocation import allocate
from ..assembly.code import FRAME, Instruction, Memory, Register, check_flags
from ..assembly.machine import Subroutine
from ..assembly.unit import Compiled
from .machine import Sparc, scheduled


def entry(
    name: str,
    contract: Sequence[str],
    pointers: Mapping[str, Register],
    code: Sequence[Instruction],
    local_bytes: int = 0,
) -> Compiled:
    """Schedule and allocate code that calls nothing, as a function of C's, for `printing.sources`.

    Its locals are `Memory(FRAME, offset)`, below `local_bytes`.
    """
    names = Sparc.C_ARGUMENTS[: len(pointers)]
    arguments = dict(zip(pointers.values(), names, strict=True))
    code = scheduled(code)
    allocation = allocate(code, Sparc.FILE, arguments, [])
    if local_bytes and allocation.spill_bytes:
        above_spills = [_with_locals_moved(each, allocation.spill_bytes) for each in code]
        allocation = allocate(above_spills, Sparc.FILE, arguments, [])
    check_flags(allocation.code)
    frame_bytes = local_bytes + allocation.spill_bytes
    frame_bytes += -frame_bytes % Sparc.STACK_ALIGNMENT
    saved = Sparc.saved_registers(allocation, is_entry=True)
    places = ", ".join(map(" in ".join, zip(pointers, names, strict=True)))
    return Compiled(
        name=name,
        signature=Subroutine(name, name, "", list(pointers)),
        comment=c_syntax.comment([*contract, f"Takes {places}."]),
        is_entry=True,
        is_hot=False,
        arguments=names,
        allocation=allocation,
        destroyed=allocation.written,
        saved=saved,
        frame_bytes=frame_bytes,
        stack_bytes=frame_bytes + len(saved) * Sparc.FILE.word_bytes,
    )


def _with_locals_moved(instruction: Instruction, distance: int) -> Instruction:
    operands = tuple(
        each + distance if isinstance(each, Memory) and each.base is FRAME else each
        for each in instruction.operands
    )
    return replace(instruction, operands=operands)
