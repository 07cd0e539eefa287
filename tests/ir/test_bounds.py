"""Ranges, corrections and chains of passes, against plain integers."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.ir.inversion import divstep_bound, plan_inversion
from pairsmith.ir.kernels import passes
from pairsmith.ir.kernels.corrections import correct
from pairsmith.ir.kernels.passes import Action
from pairsmith.ir.layout import Layout, Overflow
from pairsmith.ir.polynomials import Polynomial, Range, largest_residue


def test_karatsubas_terms_cancel():
    a0, a1, b0, b1 = (Polynomial.unknown(0, 10) for _ in range(4))
    left, right = (Polynomial.combination([(1, x), (1, y)]) for x, y in ((a0, a1), (b0, b1)))
    cross = Polynomial.combination([(1, left * right), (-1, a0 * b0), (-1, a1 * b1)])
    assert cross.range == (0, 200)


@given(st.lists(st.integers(-4, 4), min_size=5, max_size=5))
def test_a_range_holds_every_value(c):
    x, y = Polynomial.unknown(-2, 3), Polynomial.unknown(1, 4)
    left = Polynomial.combination([(c[0], x), (c[1], y)]).plus(c[2])
    low, high = (left * Polynomial.combination([(c[3], x), (c[4], y)])).range
    for a, b in product(range(-2, 4), range(1, 5)):
        assert low <= (c[0] * a + c[1] * b + c[2]) * (c[3] * a + c[4] * b) <= high


@pytest.mark.parametrize("modulus", [1, 2, 60, 64])
def test_the_largest_residue_is_that_of_a_search(modulus):
    for step, count in product(range(modulus + 2), repeat=2):
        expected = max(k * step % modulus for k in range(count + 1))
        assert largest_residue(step, count, modulus) == expected


@given(st.lists(st.integers(-130, 130).filter(bool), max_size=5), st.booleans())
def test_passes_compute_their_combination(coefficients, has_constant):
    operands = {index: 1000**index for index in range(5)} | {None: 10**18 * has_constant}
    accumulator = None
    for action, operand, factor in passes.plan(tuple(coefficients), has_constant):
        value = operands[operand]
        if action is Action.LOAD:
            accumulator = factor * value
        else:
            accumulator = {
                Action.ADD: accumulator + value,
                Action.SUBTRACT: accumulator - value,
                Action.SUBTRACT_FROM: value - accumulator,
                Action.SCALE: factor * accumulator,
            }[action]
    assert accumulator == operands[None] + sum(c * operands[i] for i, c in enumerate(coefficients))


def test_three_times_one_less_twice_another_takes_four_passes():
    assert passes.cost(passes.plan((3, -2))) == 4


@st.composite
def layouts(draw):
    word_bits = draw(st.sampled_from([32, 64]))
    bits = draw(st.integers(1, 4)) * word_bits + draw(st.sampled_from([-27, -3, -2, -1, 0, 1, 13]))
    ends = [2 ** (bits - 1) + 1, 2**bits - 1]
    return Layout(draw(st.sampled_from(ends) | st.integers(*ends)) | 1, word_bits)


def corrected(value, correction, layout):
    """What a target computes, on as many words as the correction gives it."""
    size = layout.montgomery_r << layout.word_bits * correction.extra_word
    value = (value + correction.offset * layout.p) % size
    if estimate := correction.estimate:
        assert estimate.reciprocal < 2**layout.word_bits
        top = (value >> estimate.position) % 2**layout.word_bits
        quotient = top * estimate.reciprocal >> layout.word_bits + estimate.shift
        value = (value - (quotient + correction.lift) * layout.p) % size
    if correction.lift and value >= size // 2:
        value += layout.p
    return value % layout.montgomery_r


@given(layouts(), st.sampled_from([0, 1, 2, 9, 700]), st.sampled_from([1, 2, 3, 30, 5000]))
def test_a_correction_stores_every_value_of_its_range(layout, below, above):
    p, stored = layout.p, layout.largest_stored
    low, high = -below * stored, above * stored
    correction = correct(Range(low, high), stored, layout)
    multiples = [k * p + d for k in (-below, -1, 0, 1, above - 1, above) for d in (-1, 0, 1)]
    for value in (low, high, *(value for value in multiples if low <= value <= high)):
        result = corrected(value, correction, layout)
        assert result <= stored
        assert result % p == value % p


def test_a_value_that_fits_is_not_corrected():
    layout = Layout(2**61 - 1, 64)
    correction = correct(Range(-layout.p, 3 * layout.p), layout.montgomery_r - 1, layout)
    assert (correction.offset, correction.estimate, correction.lift) == (1, None, False)


def test_a_sum_beyond_any_estimate_stops_generation():
    layout = Layout(2**61 - 1, 32)
    with pytest.raises(Overflow):
        correct(Range(0, layout.p << 32), layout.largest_stored, layout)


def divsteps_needed(f, g):
    delta, steps = Fraction(1, 2), 0
    while g:
        if delta > 0 and g % 2:
            delta, f, g = 1 - delta, g, (g - f) // 2
        else:
            delta, g = delta + 1, (g + g % 2 * f) // 2
        steps += 1
    return steps


def test_the_bound_on_divsteps():
    assert divstep_bound(256) == 590  # As in libsecp256k1's notes on safegcd.
    worst = max(divsteps_needed(f, g) for f in range(1, 256, 2) for g in range(f))
    assert worst <= divstep_bound(8)


@given(layouts())
def test_an_inversion_runs_all_its_divsteps_within_its_words(layout):
    plan = plan_inversion(layout)
    assert plan.batches * plan.runs * plan.run >= divstep_bound(layout.p.bit_length())
    assert plan.runs * plan.run <= plan.digit_bits
    assert 3 * (plan.run + 1) < layout.word_bits
    assert 2 * layout.p < 2 ** (plan.digits * plan.digit_bits - 1)
