"""The kernels modulo r, on each kind of machine and wherever r ends in its limbs."""

from dataclasses import replace

import pytest

from pairsmith.features.groups.scalars import compile_scalars
from pairsmith.prover.assembly import prove_unit
from pairsmith.prover.failure import Unproved
from pairsmith.prover.kernels import prove_kernel
from pairsmith.targets import TARGETS
from pairsmith.targets.assembly.code import FRAME, Memory
from pairsmith.targets.backend import backend_of

ASSEMBLY = [name for name, target in TARGETS.items() if not target.is_portable]
NO_SPARE_BIT = 2**128 - 159
MODULI = [13, 2**32 - 5, 2**64 + 13, NO_SPARE_BIT]


def lowered(name, r, for_size=False):
    target = TARGETS[name]
    backend, clears = backend_of(target), target.clears_frames and not for_size
    program = compile_scalars(
        r, target.word_bits, backend.COSTS, for_size=for_size, clears_frames=clears
    )
    paths = [path for path in target.paths if not path.is_vector]
    units = [backend.lower(program, replace(target, paths=(path,))).units[0] for path in paths]
    return program, units


def check_proved(program, units):
    assert program.layout.largest_stored == program.layout.p - 1
    for kernel in program.kernels:
        prove_kernel(kernel, program.layout)
    for unit in units:
        prove_unit(unit)


@pytest.mark.parametrize("for_size", [False, True], ids=["speed", "size"])
@pytest.mark.parametrize("name", ASSEMBLY)
def test_the_kernels_are_proved(name, for_size):
    for r in MODULI:
        check_proved(*lowered(name, r, for_size))


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in ASSEMBLY if TARGETS[name].clears_frames])
def test_what_a_long_modulus_spills_is_cleared_too(name):
    program, units = lowered(name, 2**832 - 143)
    assert any(routine.allocation.spill_bytes for unit in units for routine in unit.routines)
    check_proved(program, units)


def test_a_word_that_stays_in_a_frame_is_not_proved():
    _, (unit, *_) = lowered("x86_64", NO_SPARE_BIT)
    [butterfly] = [routine for routine in unit.routines if routine.name == "fr_sum_and_difference"]
    code = butterfly.allocation.code
    code.reverse()
    code.remove(next(each for each in code if each.operands[:1] == (Memory(FRAME, 0),)))
    code.reverse()
    with pytest.raises(Unproved, match="fr_sum_and_difference leaves a word in its frame"):
        prove_unit(unit)


def test_a_ram_section_takes_no_kernel_modulo_r():
    _, [unit] = lowered("cortex-m33", NO_SPARE_BIT, for_size=True)
    assert not any(routine.is_hot for routine in unit.routines)
