"""The prover accepts kernels on lanes of any count and radix, and refuses them once spoiled."""

import copy
from dataclasses import replace

import pytest

from pairsmith.errors import Refusal
from pairsmith.formulas.fields import cyclotomic, tower
from pairsmith.formulas.language.shapes import field_shape
from pairsmith.formulas.pairing import lines
from pairsmith.ir.lanes import lowering
from pairsmith.ir.lanes.combining import Combiner
from pairsmith.ir.lanes.layout import LaneLayout
from pairsmith.ir.lanes.planner import best_kernel
from pairsmith.ir.lanes.steps import Combination, Limbs, PartialReduction, Products
from pairsmith.ir.lanes.unit import HalvingMultiplier, Multiplier, VectorUnit
from pairsmith.ir.layout import Overflow
from pairsmith.package.compiling import compile_library
from pairsmith.package.options import resolve_options
from pairsmith.package.paths.vectors.lanes.sources import arithmetic_sources
from pairsmith.prover.failure import Unproved
from pairsmith.prover.lanes.arithmetic import prove_arithmetic
from pairsmith.prover.lanes.kernels import prove_lane_kernel
from pairsmith.targets import TARGETS
from pairsmith.templates import render

FP12 = field_shape((2, 3, 2))
IFMA = VectorUnit(8, HalvingMultiplier(52))
KERNELS = [lines.mul_line, lines.double_and_evaluate, cyclotomic.cyclotomic_sqr]
DOTS = [(mode, is_wide) for mode in ("spread", "batch") for is_wide in (False, True)]


def arithmetic(layout):
    sources = arithmetic_sources(layout, [1, 8], DOTS)
    names = {"prefix": "p", "PREFIX": "P", "path": TARGETS["x86_64"].paths[0]}
    return [render(f"library/{s.template}", **names, **s.values) for s in sources]


@pytest.mark.parametrize(
    "unit",
    [
        IFMA,
        VectorUnit(4, HalvingMultiplier(28), registers=16),
        VectorUnit(2, HalvingMultiplier(43)),
    ],
    ids=str,
)
@pytest.mark.parametrize("name", ["alt_bn128", "bls12_377"])
def test_any_count_of_lanes_and_any_radix(proved, name, unit):
    curve = proved(name)
    for width in (unit.lanes, 1):
        layout = LaneLayout(curve.p, unit, width)
        for operation in KERNELS:
            prove_lane_kernel(best_kernel(curve, layout, operation).kernel, layout)
    prove_arithmetic(tuple(arithmetic(layout)), layout, (1, 8))


class WholeProducts(Multiplier):
    """Like VPMULUDQ and an addition: all of a product goes into one column."""

    instructions = 2

    @property
    def column_growth(self):
        return 1 << 2 * self.radix_bits


def test_the_multiplier_decides_how_large_a_column_grows(proved):
    curve = proved("bls12_381")
    layout = LaneLayout(curve.p, VectorUnit(4, WholeProducts(27)), 1)
    kernel = best_kernel(curve, layout, lines.mul_line).kernel
    # The middle column of one product sums 15 products of 27-bit limbs.
    assert layout.limbs == 15
    for step in kernel.steps:
        if isinstance(step, Products):
            assert 15 * len(step.terms) * (2**27 - 1) ** 2 <= step.largest_limb < 2**63
    with pytest.raises(Overflow):
        best_kernel(curve, LaneLayout(curve.p, VectorUnit(4, WholeProducts(30)), 1), KERNELS[0])


@pytest.mark.parametrize(
    "p", [19, 2**31 - 1, 2**48 - 59, 2**49 - 81, 2**52 - 47, 2**101 - 69, 2**521 - 1]
)
def test_the_arithmetic_wherever_p_ends_in_its_limbs(p):
    layout = LaneLayout(p, IFMA, 1)
    prove_arithmetic(tuple(arithmetic(layout)), layout, (1, 8))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("z[i + 1] = add(z[i + 1], shift_right(z[i], RADIX_BITS));", ""),
        ("add(z[i], splat(RADIX_MASK))", "z[i]"),
        ("j + 1 < LANE_LIMBS", "j + 2 < LANE_LIMBS"),
        ("montgomery_factor = 0x", "montgomery_factor = 1 + 0x"),
        ("factor = 0x", "factor = 2 * 0x"),
        ("0 - (uint64_t)", "0 + (uint64_t)"),
        ("if (i > 0)", "if (i > 1)"),
        ("sum = add(sum, *carry);", ""),
        ("*carry = shift_right(sum, RADIX_BITS)", "*carry = shift_right(sum, RADIX_BITS - 1)"),
        ("p_times_8[LANE_LIMBS] = {", "p_times_8[LANE_LIMBS] = {1 + "),
        ("z.column[i] = add(z.column[i], z.high[i]);", "splat(0);"),
        ("b1[j], b_index", "b1[j], a_index"),
        ("add_products(z, i, a[i], b)", "add_products(z, i, a[0], b)"),
        ("terms++", "terms"),
        ("reduce_columns(out, z.column);", "out->limb[0] = z.column[0];"),
        ("reduce_columns(out, z.column);", "reduce_columns(out, z.column);" * 2),
        ("start_sum(&z);", "start_sum(&z); out->limb[0] = splat(0);"),
        (
            "const word quotient = add_high",
            "out->limb[0] = splat(0); const word quotient = add_high",
        ),
        ("<< RADIX_BITS) - 1)", "<< RADIX_BITS) - 2)"),
        ("sum = add(sum, *carry);", "#ifdef P_LANE_MODEL\nsum = add(sum, *carry);\n#endif"),
        ("const uint64_t montgomery_factor", "const uint8_t montgomery_factor"),
    ],
)
def test_spoiled_arithmetic_is_refused(proved, old, new):
    layout = LaneLayout(proved("alt_bn128").p, IFMA, 1)
    texts = arithmetic(layout)
    assert any(old in text for text in texts)
    with pytest.raises(Unproved):
        prove_arithmetic(tuple(text.replace(old, new) for text in texts), layout, (1, 8))


def another_sign(kernel, step):
    (source, lane, coefficient), *others = step.rows[0]
    step.rows = ((source, lane, -coefficient), *others), *step.rows[1:]


def no_offset(kernel, step):
    step.offset = 0


def no_carries(kernel, step):
    step.carries = False


def one_term_fewer(kernel, step):
    step.terms = step.terms[:-1]


def one_shared_slot(kernel, step):
    kernel.slots = dict.fromkeys(kernel.slots, 0)


def not_partially_reduced(kernel, step):
    source = step.operand
    source.carries, source.limbs = True, Limbs.CLEAN
    kernel.outputs[source] = kernel.outputs.pop(step)
    kernel.steps.remove(step)


MUTATIONS = {
    another_sign: lambda kernel, step: isinstance(step, Combination),
    no_offset: lambda kernel, step: isinstance(step, Combination) and step.offset,
    no_carries: lambda kernel, step: step.limbs is Limbs.DIGITS,
    one_term_fewer: lambda kernel, step: isinstance(step, Products),
    one_shared_slot: lambda kernel, step: step is kernel.steps[0],
    not_partially_reduced: lambda kernel, step: (
        isinstance(step, PartialReduction) and step in kernel.outputs
    ),
}


@pytest.mark.parametrize("mutate", MUTATIONS, ids=lambda each: each.__name__)
def test_a_spoiled_kernel_is_refused(proved, mutate):
    curve = proved("alt_bn128")
    layout, tried = LaneLayout(curve.p, IFMA, 8), 0
    for operation in KERNELS:
        kernel = best_kernel(curve, layout, operation).kernel
        for index, step in enumerate(kernel.steps):
            if MUTATIONS[mutate](kernel, step):
                # The formula and the shapes are told apart by identity, so they are not copied.
                shared = [kernel.formula, *kernel.parameters]
                mutant = copy.deepcopy(kernel, {id(each): each for each in shared})
                mutate(mutant, mutant.steps[index])
                with pytest.raises(Unproved):
                    prove_lane_kernel(mutant, layout)
                tried += 1
    assert tried >= len(KERNELS)


def test_an_output_that_is_written_too_early_is_refused(proved):
    curve = proved("bls12_381")
    layout = LaneLayout(curve.p, IFMA, 1)
    kernel = best_kernel(curve, layout, tower.operators(FP12)["neg"]).kernel
    prove_lane_kernel(kernel, layout)
    first, *others = (step for step in kernel.steps if step in kernel.outputs)
    early = [first.operand, first, *(s for s in kernel.steps if s not in (first, first.operand))]
    prove_lane_kernel(replace(kernel, steps=early, slots=spacious(kernel)), layout)
    swapped = {**kernel.outputs, first: kernel.outputs[others[0]]}
    with pytest.raises(Unproved, match="overwritten"):
        prove_lane_kernel(
            replace(kernel, steps=early, slots=spacious(kernel), outputs=swapped), layout
        )


def test_a_package_with_a_wrong_bound_is_not_written(proved, monkeypatch, request):
    """The lowering is made to forget that a result must be shrunk."""
    curve, tight = proved("bn158"), Combiner.tight
    monkeypatch.setattr(
        Combiner, "tight", lambda self, rows, limbs, _: tight(self, rows, limbs, 1 << 1000)
    )
    # No right kernel may come from another test, and no wrong one may stay for the next.
    best_kernel.cache_clear()
    request.addfinalizer(best_kernel.cache_clear)
    options = resolve_options(target="x86_64", prefix="wrong_bound", final_exponent="fast")
    with pytest.raises(Refusal, match=r"spread_\w+: a result may be out of range"):
        compile_library(curve, options, None)


def spacious(kernel):
    return {step: index for index, step in enumerate(kernel.slots)}


def test_the_planner_tries_the_lazy_cyclotomic_square(proved, monkeypatch):
    tried, lower = [], lowering.lower
    monkeypatch.setattr(lowering, "lower", lambda *given: tried.append(given[2]) or lower(*given))
    curve = proved("alt_bn128")
    best_kernel.__wrapped__(curve, LaneLayout(curve.p, IFMA, 8), cyclotomic.cyclotomic_sqr)
    assert any(strategy.is_lazy for strategy in tried)
