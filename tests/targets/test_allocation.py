"""The register allocator and the check of carry chains."""

from random import Random

import pytest

from pairsmith.targets.assembly.allocation import RegisterFile, allocate
from pairsmith.targets.assembly.code import BrokenCarry, Instruction, Opcode, Register, check_flags
from pairsmith.targets.assembly.meanings import nothing
from pairsmith.targets.x86 import instructions as x86

MOVE, STORE = Opcode("move", "ws", nothing), Opcode("store", "rr", nothing)
ABSORB, SPLIT = Opcode("absorb", "ms", nothing), Opcode("split", "wwrs", nothing)
FILE = RegisterFile(("a", "b", "c", "d", "e"), 8, MOVE, MOVE, STORE)


def execute(code, state):
    """Each value is the expression that made it, so that any mix-up shows."""
    for instruction in code:
        opcode, operands = instruction.opcode, instruction.operands
        if opcode in (MOVE, STORE):
            state[operands[0]] = state[operands[1]]
            continue
        uses = list(zip(operands, opcode.uses, strict=True))
        inputs = tuple(state[operand] for operand, use in uses if use != "w")
        state |= dict.fromkeys(instruction.clobbers)
        for index, (operand, use) in enumerate(uses):
            if use in "wm":
                state[operand] = hash((index, inputs))
    return state


def random_program(rng, live):
    code = []
    for _ in range(60):
        first, second = rng.sample(live, 2)
        new = [Register(), Register()]
        kind = rng.randrange(4)
        if kind == 0:
            code.append(Instruction(ABSORB, (first, second)))
            continue
        if kind == 1:
            code += [Instruction(MOVE, (register, first)) for register in new]
        else:
            fixed = {2: "a"} if kind == 2 else {0: "b", 1: "d", 2: "b", 3: "c"}
            clobbers = frozenset("abde" if kind == 3 else "")
            code.append(Instruction(SPLIT, (*new, first, second), fixed, clobbers))
        live = rng.sample(live + new, min(9, len(live) + 1))
    return code, live[:3]


@pytest.mark.parametrize("seed", range(40))
def test_allocation_keeps_the_meaning_under_pressure(seed):
    arguments = {Register(): name for name in "bac"}
    code, results = random_program(Random(seed), list(arguments))
    allocation = allocate(code, FILE, arguments, results)

    virtual = execute(code, dict(arguments))
    physical = execute(allocation.code, {name: name for name in "abc"})
    assert [physical[name] for name in allocation.results] == [virtual[r] for r in results]
    for instruction in allocation.code:
        assert all(instruction.operands[i] == name for i, name in instruction.fixed.items())


def test_a_spoilt_carry_is_refused():
    add, multiply, add_with_carry = (Instruction(opcode) for opcode in (x86.ADD, x86.IMUL, x86.ADC))
    check_flags([add, Instruction(x86.MULX), add_with_carry])
    with pytest.raises(BrokenCarry):
        check_flags([add, multiply, add_with_carry])
