"""The prover accepts the routines on residues of every path, and refuses them once spoiled."""

import copy
from dataclasses import replace
from random import Random

import pytest

from pairsmith.errors import Refusal
from pairsmith.formulas.fields import cyclotomic
from pairsmith.formulas.pairing import lines
from pairsmith.ir.residues import extensions
from pairsmith.ir.residues.bases import Bases
from pairsmith.ir.residues.code import Address, Instruction, Loop, Op, flatten
from pairsmith.ir.residues.multipliers.fma import DoubleFma
from pairsmith.ir.residues.planner import Planner
from pairsmith.ir.residues.program import compile_residues
from pairsmith.ir.residues.tables import Tables
from pairsmith.package.compiling import compile_library
from pairsmith.package.options import resolve_options
from pairsmith.prover.failure import Unproved
from pairsmith.prover.residues.contract import Contract
from pairsmith.prover.residues.extensions import (
    prove_from_integer,
    prove_reduction,
    prove_to_weights,
)
from pairsmith.prover.residues.kernels import prove_kernel
from pairsmith.prover.residues.program import prove_routines
from pairsmith.targets import TARGETS
from pairsmith.targets.residues import SPELLINGS

from tests.support.builds import cases

UNITS = {
    path.name: path.residues
    for target in TARGETS.values()
    for path in target.paths
    if path.residues
}
ONE_OF_EACH_MULTIPLIER = ("avx2", "avx512", "simd128")
KERNELS = [lines.double_and_evaluate, cyclotomic.compressed_sqr]
INTEGER_BYTES = 24

OPPOSITES = {
    Op.FLOAT_ADD: Op.FLOAT_SUBTRACT,
    Op.FMA: Op.FNMA,
    Op.ADD: Op.SUBTRACT,
    Op.ADD_SHORTS: Op.SUBTRACT_SHORTS,
    Op.ADD_LOW_PRODUCT: Op.ADD_HIGH_PRODUCT,
}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


class Compiled:
    """A few kernels and all that they call, with registers allocated."""

    def __init__(self, curve, name):
        unit = UNITS[name]
        arrangement = unit.arrangement(curve.p, 128)
        plan = Planner(curve, unit, Tables(arrangement)).plan(inversion=1 << 20)
        self.program = program = compile_residues(
            name, KERNELS, curve, "fast", unit, arrangement, plan, INTEGER_BYTES
        )
        spelling = SPELLINGS[unit.spelling](unit, name)
        routines = [*program.conversions, *program.reductions.values()]
        routines += (kernel.routine for kernel in program.kernels)
        self.printed = {routine.name: spelling.prepared(routine) for routine in routines}

    def proofs(self):
        """One routine of each sort, with the function that proves it."""
        program = self.program
        contract = Contract(program.tables, program.unit.multiplier)
        counts = {routine.name: count for count, routine in program.reductions.items()}
        reduction, kernel = min(counts, key=counts.get), program.kernels[-1]
        from_integer, to_weights = (routine.name for routine in program.conversions)
        proofs = {
            from_integer: lambda each: prove_from_integer(each, INTEGER_BYTES, contract),
            to_weights: lambda each: prove_to_weights(each, contract),
            reduction: lambda each: prove_reduction(each, counts[reduction], contract),
            kernel.routine.name: lambda each: prove_kernel(each, kernel.formula, contract, counts),
        }
        return [(self.printed[name], prove) for name, prove in proofs.items()]


@pytest.mark.parametrize("name", UNITS)
def test_the_routines_of_every_path_are_proved(proved, name):
    compiled = Compiled(proved("bn158"), name)
    assert len(compiled.program.kernels) == len(KERNELS)
    prove_routines(compiled.program, compiled.printed, INTEGER_BYTES)


@pytest.mark.parametrize("name", ONE_OF_EACH_MULTIPLIER)
@pytest.mark.parametrize("p", cases([19, 2**61 - 1], [2**127 - 1, 2**255 - 19], [2**521 - 1]))
def test_a_reduction_and_the_conversions_for_a_prime_of_any_size(name, p):
    unit, size = UNITS[name], -(-p.bit_length() // 64) * 8
    tables, spelling = Tables(unit.arrangement(p, 32)), SPELLINGS[unit.spelling](unit, name)
    from_integer = spelling.prepared(extensions.from_integer(size, unit, tables))
    to_weights = spelling.prepared(extensions.to_weights(unit, tables))
    reduction = spelling.prepared(extensions.reduction(2, unit, tables))
    contract = Contract(tables, unit.multiplier)
    prove_from_integer(from_integer, size, contract)
    prove_to_weights(to_weights, contract)
    prove_reduction(reduction, 2, contract)


def opposite_operation(statement):
    if isinstance(statement, Instruction) and statement.op in OPPOSITES:
        return [replace(statement, op=OPPOSITES[statement.op])]


def no_store(statement):
    is_store = isinstance(statement, Instruction) and isinstance(statement.result, Address)
    return [] if is_store else None


def one_round_fewer(statement):
    if isinstance(statement, Loop) and statement.count > 1:
        return [replace(statement, count=statement.count - 1)]


def mutants(routine, mutate, count):
    """Copies of the routine, each with one statement changed, at seeded places."""
    places = [n for n, each in enumerate(flatten(routine.body)) if mutate(each) is not None]
    for place in Random(routine.name).sample(places, min(count, len(places))):
        mutant = copy.deepcopy(routine)
        statements = list(flatten(mutant.body))
        for body in (mutant.body, *(each.body for each in statements if isinstance(each, Loop))):
            for index in [n for n, each in enumerate(body) if each is statements[place]]:
                body[index : index + 1] = mutate(body[index])
        yield mutant


@pytest.mark.parametrize("name", ONE_OF_EACH_MULTIPLIER)
def test_a_spoiled_routine_is_refused(proved, name):
    tried = 0
    for routine, prove in Compiled(proved("bn158"), name).proofs():
        prove(routine)
        for mutate in (opposite_operation, no_store, one_round_fewer):
            for mutant in mutants(routine, mutate, 4):
                with pytest.raises(Unproved):
                    prove(mutant)
                tried += 1
    assert tried >= 24


def test_a_wrong_constant_is_refused(proved, monkeypatch):
    right = Bases.closing_factor
    monkeypatch.setattr(Bases, "closing_factor", lambda self, modulus: right(self, modulus) + 1)
    compiled = Compiled(proved("bn158"), "avx2")
    with pytest.raises(Unproved):
        prove_routines(compiled.program, compiled.printed, INTEGER_BYTES)


def test_a_package_whose_doubles_would_round_is_not_written(proved, monkeypatch):
    """The lowering is told that a double has room for moduli of 51 bits."""
    limits = DoubleFma.limits(UNITS["avx512f"].arrangement(proved("bn158").p, 32).bases)
    monkeypatch.setattr(DoubleFma, "ceilings", staticmethod(lambda: [1 << 51]))
    monkeypatch.setattr(DoubleFma, "limits", staticmethod(lambda bases: limits))
    options = resolve_options(
        target="x86_64", prefix="rounding", final_exponent="fast", paths=["avx512f"]
    )
    with pytest.raises(Refusal, match="a kernel was not proved"):
        compile_library(proved("bn254_nogami"), options, None)
