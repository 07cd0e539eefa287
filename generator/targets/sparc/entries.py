"""Kernels that are written instruction by instruction, with no `Program` behind them."""

from collections.abc import Mapping, Sequence

from .. import c_syntax
from ..assembly.allocation import allocate
from ..assembly.code import Instruction, Register, check_flags
from ..assembly.machine import Subroutine
from ..assembly.unit import Compiled
from .machine import Sparc, scheduled


def entry(
    name: str,
    contract: Sequence[str],
    pointers: Mapping[str, Register],
    code: Sequence[Instruction],
) -> Compiled:
    """Schedule and allocate code that calls nothing, as a C function for `printing.sources`."""
    names = Sparc.C_ARGUMENTS[: len(pointers)]
    arguments = dict(zip(pointers.values(), names, strict=True))
    allocation = allocate(scheduled(code), Sparc.FILE, arguments, [])
    check_flags(allocation.code)
    frame_bytes = allocation.spill_bytes + -allocation.spill_bytes % Sparc.STACK_ALIGNMENT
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
