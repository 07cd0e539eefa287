import json
import subprocess
import sys

import pytest

from pairsmith.curves import security
from pairsmith.curves.families import BLS12, BN
from pairsmith.curves.presets import catalogue, load
from pairsmith.errors import Refusal

PRESETS = [
    pytest.param(preset, id=preset.name, marks=[pytest.mark.slow] * (preset.p_bits > 400))
    for preset in catalogue()
]


def numbers(texts):
    return tuple(int(text, 16) for text in texts)


@pytest.fixture(scope="module")
def facts(vectors):
    curves = {c["name"]: c for c in json.loads((vectors / "curves.json").read_text())["curves"]}
    curves["bn254_nogami"] = curves.pop("bn254")
    return curves


def test_every_published_curve_is_a_preset(facts):
    assert {preset.name for preset in catalogue()} == {*facts, "bn446_grewal", "bn638_grewal"}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_agrees_with_the_published_facts(preset, facts, proved):
    curve, known = proved(preset.name), facts[preset.name.removesuffix("_grewal")]
    sizes = numbers(known[key] for key in ("u_hex", "p", "r", "h1", "h2"))
    assert (curve.u, curve.p, curve.r, curve.h1, curve.h2, curve.b) == (*sizes, known["b"])
    assert curve.security.bits == min(known["security"][0]["bits"], curve.r.bit_length() // 2)
    listed = [entry for entry in known["generators"] if entry["b"] == curve.b]
    for entry in listed[:1]:
        assert curve.g1 == numbers(entry["g1"].values())
    if preset.name.endswith("_grewal"):
        assert (curve.beta, curve.xi, curve.twist) == (-2, (1, 1), "M")
        return
    assert (curve.beta, list(curve.xi), curve.twist) == (known["beta"], known["xi"], known["twist"])
    assert curve.twist_b == numbers(known["twist_b"])
    for g2 in [entry["g2"] for entry in listed if "g2" in entry][:1]:
        assert curve.g2 == (numbers(g2["x"]), numbers(g2["y"]))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("bn254", ["bn254_nogami: u = -(2^62 + 2^55 + 1)", "alt_bn128: u = 0x44e9", "Ethereum"]),
        ("BN256", ["alt_bn128", "bn256_go", "fp256bn", "cloudflare"]),
        ("bls12_318", ["Did you mean", "bls12_381"]),
        ("BN_SNARK1", ["Did you mean alt_bn128?"]),
        ("missing.toml", ["cannot be read"]),
        ("", ["neither"]),
    ],
)
def test_names_that_are_refused(text, words):
    with pytest.raises(Refusal) as caught:
        load(text)
    assert all(word in str(caught.value) for word in words)


def test_a_preset_wins_over_an_output_folder_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bls12_381").mkdir()
    assert load("bls12_381") == load("BLS12-381")


def test_a_copied_preset_loses_its_quoted_level_with_its_u(root, tmp_path):
    text = (root / "params" / "bls12_461.toml").read_text()
    (tmp_path / "copy.toml").write_text(text.replace("security_bits = 135", "security_bits = 999"))
    copy = load(str(tmp_path / "copy.toml"))
    assert copy == load("bls12_461")
    assert security.level(BLS12, copy.u).bits == 135
    assert security.level(BN, copy.u).source is None
    assert security.level(BLS12, 4) == security.Security(3, None)


def test_no_preset_claims_more_than_pollards_rho_allows():
    for preset in catalogue():
        r = preset.parameters.family.r(preset.parameters.u)
        assert 2 * preset.security.bits <= r.bit_length(), preset.name


def test_the_model_is_near_the_figures_that_it_was_fitted_to(facts):
    errors = [
        security.sieve_bits(preset.parameters.family.p(preset.parameters.u))
        - facts[preset.name.removesuffix("_grewal")]["security"][0]["bits"]
        for preset in catalogue()
        if "Guillevic and Singh" in preset.security.source
    ]
    assert len(set(errors)) == 24
    assert -2.5 < min(errors) < max(errors) < 3.6


def test_the_catalogue_loads_no_sage():
    program = (
        "import sys; from pairsmith.curves.presets import catalogue; catalogue();"
        "sys.exit('sage' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
