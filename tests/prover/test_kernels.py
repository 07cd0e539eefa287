"""Whole kernels: against their formulas, and on their way into a package."""

from dataclasses import replace
from random import Random

import pytest

from pairsmith.errors import Refusal
from pairsmith.formulas.fields import tower
from pairsmith.formulas.language.operations import Bound
from pairsmith.formulas.language.shapes import FP, FP2, field_shape
from pairsmith.formulas.pairing import lines
from pairsmith.ir.kernels.routines import Products, Routine, Square, Sum, Widen, WideSum
from pairsmith.ir.layout import Layout, Overflow
from pairsmith.ir.program import compile_program
from pairsmith.package.compiling import compile_library
from pairsmith.package.options import resolve_options
from pairsmith.prover.assembly import prove_unit
from pairsmith.prover.failure import Unproved
from pairsmith.prover.kernels import prove_kernel
from pairsmith.targets.arm.thumb1 import Thumb1
from pairsmith.targets.assembly.unit import Unit
from pairsmith.targets.x86 import x86_64

from tests.support.units import MACHINES, sum_of, unit_of

FP12 = field_shape((2, 3, 2))
KERNELS = [tower.operators(FP2)["mul"], tower.operators(FP12)["mul"], lines.double_with_line]


@pytest.fixture(scope="module", params=["bn158", "fp256bn"])
def program(request, proved):
    program = compile_program(KERNELS, proved(request.param), "fast", 64, x86_64.COSTS)
    for kernel in program.kernels:
        prove_kernel(kernel, program.layout)
    return program


def with_one_change(routine, change):
    """Each routine in which `change` has altered one call, at any depth."""
    for index, call in enumerate(routine.body):
        if isinstance(call.callee, Routine):
            calls = (replace(call, callee=each) for each in with_one_change(call.callee, change))
        else:
            calls = filter(None, [change(call)])
        for new in calls:
            yield replace(routine, body=(*routine.body[:index], new, *routine.body[index + 1 :]))


def with_correction(call, **changes):
    correction = replace(call.callee.correction, **changes)
    return replace(call, callee=replace(call.callee, correction=correction))


def correction_of(call):
    return call.callee.correction if isinstance(call.callee, Sum) else None


def wrong_sign(call):
    if isinstance(call.callee, Sum | WideSum) and call.callee.coefficients:
        first, *rest = call.callee.coefficients
        return replace(call, callee=replace(call.callee, coefficients=(-first, *rest)))


def wrong_factor(call):
    if isinstance(call.callee, Products) and call.arguments[1] != call.arguments[2]:
        out, a, _, *rest = call.arguments
        return replace(call, arguments=(out, a, a, *rest))


def no_offset(call):
    if (correction := correction_of(call)) and correction.offset > 0:
        return with_correction(call, offset=0)


def no_correction(call):
    if (correction := correction_of(call)) and (correction.estimate or correction.lift):
        return with_correction(call, estimate=None, lift=False)


def greedy_estimate(call):
    if (correction := correction_of(call)) and (estimate := correction.estimate):
        return with_correction(call, estimate=replace(estimate, reciprocal=estimate.reciprocal + 1))


@pytest.mark.parametrize(
    "change", [wrong_sign, wrong_factor, no_offset, no_correction, greedy_estimate]
)
def test_a_kernel_with_one_wrong_call_is_refused(program, change):
    mutants = [mutant for kernel in program.kernels for mutant in with_one_change(kernel, change)]
    assert mutants
    for mutant in Random(1).sample(mutants, min(8, len(mutants))):
        with pytest.raises(Unproved):
            prove_kernel(mutant, program.layout)


def test_assembly_must_follow_its_own_routine(program):
    """The code is right for another routine, whether the call that differs is inlined or not."""
    small = replace(program, kernels=program.kernels[2:])
    for mutant in Random(1).sample(list(with_one_change(small.kernels[0], wrong_sign)), 3):
        unit = Unit(replace(small, kernels=[mutant]), x86_64.Adx, x86_64.COSTS, 620)
        prove_unit(unit)
        entry = unit.routines[-1]
        unit.routines[-1] = replace(entry, signature=replace(entry.signature, key=small.kernels[0]))
        with pytest.raises(Unproved, match="not shown to equal its specification"):
            prove_unit(unit)


@pytest.mark.parametrize(("name", "bound"), [("out", Bound.CANONICAL), ("a", Bound.ANY)])
def test_a_bound_that_a_kernel_does_not_keep_is_not_proved(name, bound, proved):
    addition = tower.operators(FP)["add"]
    program = compile_program([addition], proved("bls12_381"), "fast", 64, x86_64.COSTS)
    [kernel] = program.kernels
    prove_kernel(kernel, program.layout)

    def claimed(variable):
        return replace(variable, bound=bound) if variable.name == name else variable

    def moved(call):
        places = (replace(place, root=claimed(place.root)) for place in call.arguments)
        return replace(call, arguments=tuple(places))

    parameters, body = tuple(map(claimed, kernel.parameters)), tuple(map(moved, kernel.body))
    with pytest.raises(Unproved, match=r"too large|out of range"):
        prove_kernel(replace(kernel, parameters=parameters, body=body), program.layout)


def test_a_package_with_a_wrong_kernel_is_not_made(proved, monkeypatch):
    def careless(machine, accumulator, words):
        return list(accumulator[: len(words)])

    monkeypatch.setattr(x86_64.Baseline, "add_if_negative", careless)
    options = resolve_options(
        target="x86_64", prefix="wrong", final_exponent="fast", allow_insecure=True, optimize="size"
    )
    with pytest.raises(Refusal, match=r"a kernel was not proved, so nothing is written: fp_\w+:"):
        compile_library(proved("bn158"), options, None)


def strange_layout(rng, bits, most_words):
    """Its words are often zero, all ones or a power of two, which all get code of their own."""
    words = rng.randint(1, most_words)
    length = max(5, words * bits - rng.choice([0, 0, 1, 2, 3, rng.randrange(bits)]))
    edges = [0, 1, 2**bits - 1, 1 << rng.randrange(bits), rng.getrandbits(rng.randint(1, bits))]
    picks = (rng.choice([rng.choice(edges), rng.getrandbits(bits)]) for _ in range(words))
    p = sum(word << bits * i for i, word in enumerate(picks)) % 2**length | 1 << length - 1 | 1
    return Layout(p, bits, rng.random() < 0.3, rng.random() < 0.5, rng.random() < 0.7)


@pytest.mark.parametrize("machine", MACHINES)
@pytest.mark.parametrize(
    ("moduli", "most_words"), [(4, 5), pytest.param(60, 16, marks=pytest.mark.exhaustive)]
)
def test_right_code_is_proved_on_strange_moduli(machine, moduli, most_words):
    rng, proved = Random(machine.__name__), 0

    def factors(count):
        return [rng.choice([1, 1, 1, 2, 3, 4, 9, 100]) * rng.choice([1, -1]) for _ in range(count)]

    for _ in range(moduli):
        layout = strange_layout(rng, 8 * machine.FILE.word_bytes, most_words)
        layout = replace(layout, may_fold=layout.may_fold and issubclass(machine, x86_64.Baseline))
        primitives = [Products(1), Products(2), Square(), Widen(), WideSum(tuple(factors(3)))]
        for narrow, wide in [(1, 0), (3, 0), (0, 1), (1, 2)]:
            try:
                primitives.append(sum_of(layout, factors(narrow), factors(wide), *factors(1)))
            except Overflow:
                continue
        prove_unit(unit_of(machine, layout, primitives, for_size=not layout.may_exceed_p))
        proved += len(primitives)
    assert proved > 5 * moduli


def test_a_quotient_is_proved_whose_product_has_no_low_word():
    """On halves, the low one of 2^31 + 1 carries nothing into the high word."""
    layout = Layout(0x3FFFFFFF_0B6EE532_2A05F3CF, 32, True, False, False)
    total = sum_of(layout, [4, 1, -4], [], 1)
    assert total.correction.estimate.reciprocal == 2**31 + 1
    prove_unit(unit_of(Thumb1, layout, [total], for_size=True))
