"""The file of `generate --constants`: its form and its mathematics."""

import json
from random import Random

import pytest

from pairsmith.curves.constants_file import from_mapping, read, to_mapping
from pairsmith.curves.families import BLS12
from pairsmith.curves.named_values import resolve
from pairsmith.curves.parameters import Parameters
from pairsmith.curves.proof import prove
from pairsmith.curves.reference import Reference
from pairsmith.errors import Refusal


@pytest.fixture(scope="module")
def reference():
    return Reference(prove(Parameters("tiny", BLS12, 100)).curve)


def nested(q):
    return [list(q[:2]), list(q[2:])]


def test_every_spelling_means_its_value_and_survives_the_manifest(reference):
    g1, g2 = reference.g1, reference.g2
    p, q = g1.mul(g1.generator, 5), g2.mul(g2.generator, 7)
    in_i = [f"{q[0]} + {q[1]}*i", f"{q[2]} + {q[3]}*i"]
    value = reference.fp12.pow(reference.pairing(g1.generator, g2.generator, "exact"), 35)
    constants = from_mapping(
        {
            "G1": {"p": [hex(p[0]), p[1]], "ps": [[p[0], -p[1]], "generator", [0, 0]]},
            "g2": {"q": nested(q), "in_i": in_i, "qs": [in_i, in_i], "one_q": [nested(q)]},
            "g2-prepared": {"minus_q": "-q"},
            "gt": {"e": list(value), "es": [{"pairing": ["p", "q"]}, {"pairing": ["-p", "q"]}]},
        }
    )
    assert resolve(constants, reference, "exact") == {
        "p": [p],
        "ps": [g1.neg(p), g1.generator, (0, 0)],
        "q": [q],
        "in_i": [q],
        "qs": [q, q],
        "one_q": [q],
        "minus_q": [g2.neg(q)],
        "e": [value],
        "es": [value, reference.fp12.inv(value)],
    }
    assert [c.name for c in constants if c.is_array] == ["ps", "qs", "one_q", "es"]
    assert from_mapping(json.loads(json.dumps(to_mapping(constants)))) == constants


def test_bad_values_are_refused_by_name(reference):
    rng, (x, y), q = Random(1), reference.g1.generator, reference.g2.generator
    cases = [
        ("g1", [x + reference.curve.p, y], "g1.a: .*out of range"),
        ("g1", [[x, y], [x, y + 1]], r"g1.a\[1\]: is not on the curve"),
        ("g1", list(reference.g1.random_point(rng)), "not in the subgroup"),
        ("g2", [[q[1], q[0]], [q[3], q[2]]], "Swap the halves"),
        ("g2_prepared", nested(reference.g2.random_point(rng)), "not in the subgroup"),
        ("gt", list(reference.easy_part(reference.fp12.random(rng))), "not in GT"),
        ("gt", [0] * 12, "not in GT"),
        ("g1", "a", "a is no single point of G1"),
        ("gt", {"pairing": ["generator", "beta"]}, "beta is no single point of G2"),
    ]
    for table, value, message in cases:
        with pytest.raises(Refusal, match=message):
            resolve(from_mapping({table: {"a": value}}), reference, "fast")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "names no constant"),
        ("alpha = [1, 2]", "not a known table"),
        ("[g3]\na = [1, 2]", "not a known table"),
        ("[g1]\na = []", "not a point"),
        ("[g1]\na = [1, 2, 1]", "not a point"),
        ("[g1]\na = [1.5, 2]", "not an integer"),
        ("[g1]\na = ['1 +', 2]", "ends where a number"),
        ("[g2]\na = [1, 2]", "two coordinates"),
        ("[gt]\na = [1, 2]", "12 coefficients"),
        ("[gt]\na = {pair = ['p', 'q']}", "the key pairing"),
        ("[g1]\nmy-point = [1, 2]", "not a C identifier"),
        ("[g1]\n_a = [1, 2]", "two underscores"),
        ("[g1]\ngenerator = [1, 2]", "reserved"),
        ("[g1]\na = [1, 2]\n[g2]\na = 'generator'", r"already used in \[g1\]"),
        pytest.param("[g1]\na = [" + "['2^4000', 1], " * 900 + "]", "too much", id="large"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, message):
    (tmp_path / "key.toml").write_text(text, encoding="utf-16")
    with pytest.raises(Refusal, match=message):
        read(tmp_path / "key.toml")
