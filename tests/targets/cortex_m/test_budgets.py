"""Upper bounds on pairings. Counts under emulation are deterministic."""

from dataclasses import asdict

import pytest

from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.emulation.counting import count_calls, paint_calls
from pairsmith.toolchain.tables import plan_tables

pytestmark = pytest.mark.slow

FIGURES = ("instructions", "cycles", "flash", "stack")
BUDGETS = {
    ("bn254_nogami", "cortex-m33", "speed"): (4_200_000, 6_400_000, 48_000, 8_000),
    ("bn254_nogami", "cortex-m33", "size"): (8_000_000, None, 10_000, 2_200),
    ("bls12_381", "cortex-m4", "speed"): (10_000_000, 14_000_000, 64_000, 12_000),
    ("bls12_381", "cortex-m4", "size"): (20_000_000, None, 9_800, 4_096),
    # The goal is 30M instructions, which only the speed profile reaches: see measurements.md.
    ("bn254_nogami", "cortex-m0plus", "size"): (36_500_000, None, 13_000, 2_200),
    ("bn254_nogami", "cortex-m0plus", "speed"): (30_000_000, None, None, None),
}


@pytest.mark.parametrize("build", BUDGETS, ids="-".join)
def test_a_pairing_is_within_its_budget(generated, firmware, build):
    folder = generated(*build)
    calls = select_calls(public_calls(folder), ["pairing"])
    [counts] = map(asdict, count_calls(firmware(folder), calls))
    limits = dict(zip(FIGURES, BUDGETS[build], strict=True))
    over = {name: counts[name] for name, limit in limits.items() if limit and counts[name] > limit}
    assert over == {}, limits


def test_a_secret_sum_of_ten_multiples_costs_half_of_ten_multiplications(generated, firmware):
    folder = generated("bn254_nogami", "cortex-m33", "speed", features=("groups",))
    calls = select_calls(public_calls(folder, 10), ["g1_mul", "g1_msm"])
    one, ten = (counts.instructions for counts in count_calls(firmware(folder), calls))
    assert 3 * one < ten <= 5 * one


def test_verifying_a_signature_fits_a_small_chip(generated, firmware):
    folder = generated("bls12_381", "cortex-m33", "size", features=("bls", "eth"))
    built = firmware(folder)
    names = ["bls_minpk_verify", "bls_minsig_verify"]
    calls = select_calls(public_calls(folder), names)
    for call, stack in zip(calls, paint_calls(built, calls), strict=True):
        assert stack <= 6_000, call.name
        assert built.function_alone(call.function).flash_bytes <= 20_000, call.name


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("pairing_product", 1_900_000),
        ("pairing_product_prepared", 1_300_000),
        ("pairing_prepared", 3_600_000),
    ],
)
def test_shared_work_is_within_its_budget_for_each_pair(generated, firmware, name, limit):
    folder = generated("bn254_nogami", "cortex-m33", "speed")
    ways = plan_tables(folder, [20]).ways
    [way] = [way for way in ways if way.name == name and not way.vartime]
    total = sum(counts.instructions for counts in count_calls(firmware(folder), way.calls))
    assert total / way.pairs <= limit
