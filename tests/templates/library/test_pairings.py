"""Products, batches and prepared points, with the identity in every place."""

from random import Random

import pytest

from pairsmith.curves.reference import ZERO_POWERS

from tests.support.builds import cases
from tests.support.matrix import AVX2, EVERY_PATH, FOR_SIZE, LANES, QUICK, SMALL, SMALL_LANES
from tests.support.modes import Modes

BLOCK = 32
"""A product runs in blocks of at most this many pairs."""

WITH_IDENTITY = [(0, 5), (5, 0), (0, 0)]

on_real_curves = pytest.mark.parametrize(
    "library",
    cases([*QUICK, SMALL_LANES[-1]], [*FOR_SIZE[1:], LANES, AVX2], EVERY_PATH),
    indirect=True,
)
on_small_curves = pytest.mark.parametrize(
    "library", cases(SMALL[:1], [*SMALL, SMALL_LANES[0]], SMALL_LANES), indirect=True
)


@pytest.fixture
def modes(library):
    return Modes(library)


@on_real_curves
def test_products_of_lengths_around_a_block(modes):
    scalars = modes.pairs.draw(Random(1), 2 * BLOCK + 1)
    for count in (0, 1, 2, 3, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 1):
        modes.check(scalars[:count])
    for count in (0, 1, BLOCK + 1):
        modes.check_batch(scalars[:count])


@pytest.mark.parametrize("library", cases(SMALL_LANES[-1:], SMALL_LANES), indirect=True)
def test_every_length_that_the_lanes_divide_differently(modes):
    scalars = modes.pairs.draw(Random(5), BLOCK + 9)
    scalars[3], scalars[9], scalars[12] = WITH_IDENTITY
    for count in [*range(18), *range(BLOCK - 1, BLOCK + 10)]:
        modes.check(scalars[:count])
    for count in range(18):
        modes.check_batch(scalars[:count])


@on_small_curves
def test_every_split_between_fresh_and_prepared_pairs(library, modes):
    scalars = modes.pairs.draw(Random(2), 2 * BLOCK + 3)
    wanted = modes.pairs.value(scalars)
    for split in range(len(scalars) + 1):
        result = modes.finish(modes.loop(scalars[:split], scalars[split:]))
        assert library.read(result) == wanted, split


@on_real_curves
def test_pairs_that_repeat_or_cancel(modes):
    modes.check([(3, 7), (3, 7)])
    modes.check([(3, 7), (-3, 7)])
    modes.check([(3, 7), (3, -7)])
    modes.check([(3, 7), (-21, 1)])
    modes.check([(3, 7)] * BLOCK + [(-BLOCK, 21)])


@on_real_curves
def test_a_single_pairing_with_and_without_the_identity(library, modes):
    for pair in [*WITH_IDENTITY, (5, 7)]:
        wanted = modes.pairs.value([pair])
        assert library.read(modes.single(*pair)) == wanted
        assert library.read(modes.single_prepared(*pair)) == wanted


def check_identity_at_each_position(modes, count):
    scalars = modes.pairs.draw(Random(3), count)
    for identity in WITH_IDENTITY:
        spoiled = [[*scalars[:k], identity, *scalars[k + 1 :]] for k in range(count)]
        for pairs in [*spoiled, [identity] * count]:
            modes.check(pairs)
            modes.check_batch(pairs)


@on_real_curves
@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_identity_at_each_position_of_a_short_list(modes, count):
    check_identity_at_each_position(modes, count)


@on_small_curves
def test_the_identity_at_each_position_of_a_long_list(modes):
    check_identity_at_each_position(modes, BLOCK + 2)


@on_real_curves
def test_the_negated_identity_is_the_identity(library, modes):
    for group in ("g1", "g2"):
        identity, other = modes.point(group, 0), modes.point(group, 1)
        negated = library.result(f"{group}_affine", f"{group}_affine_neg", identity)
        assert not any(library.read(negated))
        assert library.holds(f"{group}_affine_is_identity", negated)
        assert library.holds(f"{group}_affine_equal", negated, identity)
        assert not library.holds(f"{group}_affine_equal", negated, other)
        p, q = (negated, modes.point("g2", 1)) if group == "g1" else (modes.point("g1", 1), negated)
        assert library.holds("gt_is_one", library.result("gt", "pairing", p, q))


@on_real_curves
def test_miller_values_multiply_in_place(library, modes):
    first, second = [(2, 3)], [(5, 7), (11, 13)]
    for layout, scalars in (("ob", first + second), ("bo", first + second), ("oo", first * 2)):
        values = {"o": modes.loop(first, []), "b": modes.loop([], second)}
        library.call("miller_mul", values["o"], *(values[letter] for letter in layout))
        assert library.read(modes.finish(values["o"])) == modes.pairs.value(scalars)


@on_real_curves
@pytest.mark.parametrize("power", ZERO_POWERS)
def test_cyclotomic_elements_with_a_zero_coefficient(library, modes, power):
    """Decompression after compressed squaring divides by such coefficients."""
    reference, curve = library.reference, library.curve
    fp12, order = reference.target, reference.cyclotomic_order
    special = reference.cyclotomic_with_zero(power, Random(power))
    square = library.result("gt", "gt_sqr", library.load("gt", special))
    assert library.read(square) == fp12.mul(special, special)

    # The hard part meets it at the start, and after the squarings of the first power of u.
    easy_exponent = (curve.p**6 - 1) * (curve.p**2 + 1)
    for squarings in (0, abs(curve.u).bit_length() - 1):
        miller = fp12.pow(special, pow(easy_exponent << squarings, -1, order))
        result = modes.finish(library.load("miller", miller))
        assert library.read(result) == reference.final_exponent(miller, library.final_exponent)


@on_real_curves
def test_the_final_exponent_sends_subfields_to_one(library, modes):
    rng, reference = Random(4), library.reference
    for element in [(1,), *(field.random(rng) for field in reference.fields[:3])]:
        miller = library.load("miller", element + (0,) * (12 - len(element)))
        assert library.read(modes.finish(miller)) == reference.target.one
