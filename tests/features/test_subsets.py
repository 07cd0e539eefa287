"""A package holds the features that were asked for, those that they need, and no others."""

import pytest

from tests.support.builds import cases, run, variants
from tests.support.matrix import SIZE
from tests.support.new_curves import Tiny

WITNESSES = {
    "pairing": "pairing",
    "groups": "g1_msm_vartime",
    "hash": "hash_to_g1",
    "bls": "bls_minpk_sign",
    "eth": "eth_pairing",
}
HOLDS = {
    "pairing": {"pairing"},
    "groups": {"pairing", "groups"},
    "hash": {"pairing", "groups", "hash"},
    "eth": {"pairing", "groups", "eth"},
}


def subsets(curve, *features):
    return [variants(curve, "c64", features=(each,), **SIZE)[0] for each in features]


@pytest.mark.parametrize(
    "variant",
    cases(
        slow=[*subsets(Tiny("bn", 1), "pairing", "groups", "hash"), *subsets("bls12_381", "eth")],
        exhaustive=subsets("alt_bn128", *HOLDS),
    ),
)
def test_a_subset_builds_and_holds_only_its_functions(variant, build):
    built = build(variant)
    run(built.known_answers())
    assert built.diagnostics == ""

    listing = run("nm", "--format=just-symbols", "-g", "--defined-only", *built.objects).stdout
    defined = {name.removeprefix(f"{built.prefix}_") for name in listing.split()}
    declared = {function.name for function in built.api.functions}
    assert declared <= defined
    [asked] = dict(variant.options)["features"]
    for names in (declared, defined):
        assert {feature for feature, name in WITNESSES.items() if name in names} == HOLDS[asked]
