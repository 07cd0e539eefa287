"""Allocated ARM and Thumb routines as text, with their frames and unwind data."""

from collections.abc import Iterator
from functools import partial

from ...ir.layout import Costs
from ...ir.program import Program
from ..assembly import listing
from ..assembly.unit import Compiled, Unit
from ..backend import Kernels, Source
from ..target import Target
from .machine import Arm


def kernels(
    program: Program, target: Target, machine: type[Arm], costs: Costs, inline_limit: int
) -> Kernels:
    unit = Unit(program, machine, costs, inline_limit)
    values = listing.template_values(unit, partial(_lines, machine))
    values |= {"path": target.paths[0], "dialect": machine.DIALECT}
    return Kernels([Source("kernels.S", "arm/kernels.S.j2", values)], unit.stack_bytes, [unit])


def _lines(machine: type[Arm], routine: Compiled) -> Iterator[str]:
    saved, steps = routine.saved, machine.immediates(routine.frame_bytes)
    if saved:
        yield f"push {{{', '.join(saved)}}}"
        yield f".cfi_adjust_cfa_offset {4 * len(saved)}"
        yield " ; ".join(f".cfi_rel_offset {name}, {4 * i}" for i, name in enumerate(saved))
    yield from (f"sub sp, sp, #{step} ; .cfi_adjust_cfa_offset {step}" for step in steps)
    for instruction in routine.allocation.code:
        yield listing.spell(instruction, listing.arm_operand)
    yield from (f"add sp, sp, #{step} ; .cfi_adjust_cfa_offset -{step}" for step in steps)
    yield f"pop {{{', '.join([*saved[:-1], 'pc'])}}}" if saved else "bx lr"
