"""Allocated AArch64 routines as text, with their frames and unwind data."""

from collections.abc import Iterator

from ..assembly import listing
from ..assembly.unit import Compiled
from .instructions import ZERO

_LONGEST_STEP = 2048
_UNPROBED_BYTES = 512
"""A longer step touches the stack, so that no run of frames jumps over a guard page."""


def lines(routine: Compiled) -> Iterator[str]:
    saved = routine.saved
    groups = [
        ("one", first) if second == ZERO else ("pair", f"{first}, {second}")
        for first, second in zip(saved[::2], saved[1::2], strict=True)
    ]
    steps = [min(_LONGEST_STEP, rest) for rest in range(routine.frame_bytes, 0, -_LONGEST_STEP)]
    if "x30" in saved:
        yield "sign_return_address"
    yield from (f"save_{kind} {names}" for kind, names in groups)
    for step in steps:
        yield f"open_frame {step}"
        if step > _UNPROBED_BYTES:
            yield "touch_stack"
    yield "end_prologue"
    yield from (
        listing.spell(instruction, listing.arm_operand) for instruction in routine.allocation.code
    )
    yield "begin_epilogue"
    yield from (f"close_frame {step}" for step in reversed(steps))
    yield from (f"restore_{kind} {names}" for kind, names in reversed(groups))
    if "x30" in saved:
        yield "check_return_address"
    yield "end_epilogue"
    yield "ret"
