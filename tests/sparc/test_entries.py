"""A kernel that is written instruction by instruction, through the allocator and the printer."""

from random import Random

import pytest

from pairsmith.targets import TARGETS
from pairsmith.targets.assembly.code import FRAME, Instruction, Memory, Register
from pairsmith.targets.sparc import instructions as sparc
from pairsmith.targets.sparc.entries import entry
from pairsmith.targets.sparc.printing import sources
from pairsmith.templates import render
from pairsmith.toolchain.emulation.processors import RAM

from .programs import simulate

WORDS = 40


def reverser():
    """out = a, backwards. The even words wait in locals, and the odd in too many registers."""
    out, a, words = Register(), Register(), [Register() for _ in range(2 * WORDS)]
    code = []
    for i, word in enumerate(words):
        code.append(Instruction(sparc.LOAD, (word, Memory(a, 4 * i))))
        if i % 2 == 0:
            code.append(Instruction(sparc.STORE, (Memory(FRAME, 2 * i), word)))
    for i, word in reversed(list(enumerate(words))):
        if i % 2 == 0:
            word = Register()
            code.append(Instruction(sparc.LOAD, (word, Memory(FRAME, 2 * i))))
        code.append(Instruction(sparc.STORE, (Memory(out, 4 * (len(words) - 1 - i)), word)))
    return entry("reverse", ["A test."], {"out": out, "a": a}, code, local_bytes=4 * WORDS)


@pytest.mark.slow
def test_spills_and_locals_lie_apart(tmp_path):
    routine = reverser()
    assert routine.allocation.spill_bytes > 0
    [source] = sources([routine], {}, TARGETS["sparcv8"].paths[0])
    text = render(f"library/{source.template}", prefix="p", ram_section=None, **source.values)
    (tmp_path / "kernels.S").write_text(f"{text}\n.text ; .globl reset ; reset:\n")
    machine, words = simulate(tmp_path / "kernels.S", "sparcv8"), Random(0).randbytes(8 * WORDS)
    machine.write(RAM.start, words)
    before = machine.read_words(RAM.start, 2 * WORDS)
    machine.call(machine.image.symbols["p_v8_reverse"], [RAM.start, RAM.start])
    assert machine.read_words(RAM.start, 2 * WORDS) == before[::-1]
    assert machine.reserved_stack == routine.stack_bytes


def test_an_immediate_that_gnu_as_would_cut_is_refused():
    out = Register()
    code = [Instruction(sparc.STORE, (Memory(out, 4096), sparc.ZERO))]
    with pytest.raises(ValueError, match="4096 does not fit"):
        sources([entry("far", ["A test."], {"out": out}, code)], {}, TARGETS["sparcv8"].paths[0])
