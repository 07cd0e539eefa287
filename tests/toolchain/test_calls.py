"""The calls that `bench` and `verify` make, which follow from a package's manifest alone."""

import json

import pytest

from pairsmith.api.functions import Timing
from pairsmith.errors import Refusal
from pairsmith.kinds import api_in
from pairsmith.package.folder.manifest import MANIFEST_NAME
from pairsmith.toolchain.calls import public_calls


@pytest.fixture(scope="module")
def folder(root):
    return root / "generated/bls12_381_c64"


def by_name(*arguments):
    return {call.name: call for call in public_calls(*arguments)}


def test_lists_take_their_own_counts(folder):
    calls = by_name(folder, 3, 5)
    assert calls["miller_loop"].needs == (
        ("g1_affine_in", 3),
        ("g2_affine_in", 3),
        ("g1_affine_in", 5),
        ("g2_prepared_list", 5),
    )
    assert calls["eth_pairing"].arguments[-1] == "3 * sizeof *eth_pairing_in"
    assert ("minpk_aug_aggregates", 3) in calls["bls_minpk_aug_aggregate_verify"].needs
    assert calls["fp_sub"].arguments == ("fp_out", "fp_in + 0", "fp_in + 1")


def test_only_an_even_number_of_the_samples_cancels(folder):
    assert [by_name(folder, n)["pairing_check"].must_succeed for n in (2, 3)] == [True, False]


def test_prepared_points_are_secret_and_the_pointers_to_them_are_not(folder):
    call = by_name(folder, 1, 1)["miller_loop"]
    assert call.secrets == ("g1_affine_in", "g2_affine_in", "g2_prepared_in")
    assert "g2_prepared_list" in call.sources


def test_what_takes_a_secret_in_constant_time_is_checked_but_for_hash_states(folder):
    """A state holds the length of its message, on which the hash branches."""
    calls = by_name(folder)
    unchecked = {
        function.name
        for function in api_in(folder).functions
        if function.secrets and function.timing is Timing.CONSTANT
        if not calls[function.name].secrets
    }
    hashes = (f"{verb}_to_{group}_final" for verb in ("hash", "encode") for group in ("g1", "g2"))
    assert unchecked == {
        "sha256_final",
        "expand_message_xmd_final",
        "hash_to_scalar_final",
        *hashes,
    }


def test_a_package_of_the_first_release_gets_no_call_that_it_lacks(root, folder):
    old = by_name(root / "tests/releases/0.1.0/bls12")
    assert "hash_to_g1" in old and "wipe" not in old and "wipe" in by_name(folder)


@pytest.mark.parametrize(
    ("package", "damage", "cause"),
    [
        ("bn", lambda manifest: manifest["parameters"].pop("u"), "u"),
        ("bn", lambda manifest: manifest["options"].update(features=["eth"]), "precompiles"),
        ("eta3", lambda manifest: manifest["options"].update(features=["eth"]), "eth"),
        ("eta3", lambda manifest: manifest["parameters"].pop("r"), "r"),
    ],
)
def test_a_manifest_that_describes_no_package_is_refused(root, tmp_path, package, damage, cause):
    manifest = json.loads((root / "tests/releases/0.1.0" / package / MANIFEST_NAME).read_text())
    damage(manifest)
    (tmp_path / MANIFEST_NAME).write_text(json.dumps(manifest))
    with pytest.raises(Refusal, match=rf"(?s){MANIFEST_NAME}.*\b{cause}\b"):
        public_calls(tmp_path)
