import json

import pytest

from pairsmith.curves.families import BN
from pairsmith.curves.kinds import from_mapping, read, to_mapping
from pairsmith.curves.parameters import Parameters
from pairsmith.curves.proof import prove
from pairsmith.errors import Refusal

TEXT = """\
family = "bn"  # caf\u00e9
u = "-(2^62 + 2^55 + 1)"
twist = "D"

[tower]
beta = -1
xi = [1, 1]
"""
EXPECTED = Parameters("mine", BN, -0x4080000000000001, twist="D", beta=-1, xi=(1, 1))


@pytest.fixture
def load(tmp_path):
    def write_and_read(content, name="mine.toml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name)

    return write_and_read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(load, encoding, newline):
    assert load(TEXT.replace("\n", newline).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("-", "\u2212"),
        ("-", "\u2013"),
        (" ", "\u00a0"),
        ("^", "**"),
        ('"bn"', '" BN "'),
        ('"bn"', "\u201cbn\u201d"),
        ('"D"', '"d "'),
        ("[1, 1]", '"1 + I"'),
        ("[1, 1]", '["0x1", " 1"]'),
        ("[tower]", "  [Tower]  "),
    ],
)
def test_spellings(load, old, new):
    assert load(TEXT.replace(old, new)) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "subject", "words"),
    [
        ("family", "famly", "famly", 'Did you mean "family"'),
        ("beta", "betta", "tower.betta", 'Did you mean "beta"'),
        ("[tower]", "", "beta", "under [tower]"),
        ("beta", "b", "tower.b", "above the first table"),
        ("[tower]", "[about]", "about.beta", "under [tower]"),
        ("twist", "p", "p", "follows from"),
        ("twist", "U", "u", "twice"),
        ("u = ", "# ", "u", "missing"),
        ('"bn"', '"bls24"', "family", '"bn" or "bls12"'),
        ('"D"', "1", "twist", '"D" or "M"'),
        ("= -1", "= -1.0", "tower.beta", "not an integer"),
        ("= -1", "= true", "tower.beta", "not an integer"),
        pytest.param("= -1", "= 0x" + "f" * 9000, "tower.beta", "too large", id="hex"),
        ("[1, 1]", "[1, 1, 1]", "tower.xi", "list of 3"),
        ("2^55", "2^2^55", "u", "too large"),
        ('twist = "D"', 'name = "a-b"', "name", '"a_b"'),
        ('twist = "D"', 'name = "int"', "name", "keyword"),
        ('twist = "D"', 'name = "2x"', "name", '"curve_2x"'),
        ('twist = "D"', "generators.g1 = 5", "generators.g1", "not a point"),
        ('"bn"', "bn", "mine.toml", 'family = "bn"'),
        ("beta = -1", "xi = 2", "mine.toml", "once"),
        pytest.param("[1, 1]", "[" * 9000 + "]" * 9000, "mine.toml", "deeply", id="arrays"),
        pytest.param("beta", "a." * 9000 + "a", "mine.toml", "deeply", id="keys"),
        pytest.param("= -1", "= " + "9" * 9000, "mine.toml", "too large", id="digits"),
        ("bn", "\0\0\0", "mine.toml", "UTF-8"),
    ],
)
def test_refusals(load, old, new, subject, words):
    text = TEXT.replace(old, new)
    with pytest.raises(Refusal) as caught:
        load(text + "\0" * 4 if "\0" in text else text)
    assert caught.value.subject.endswith(subject)
    assert words in str(caught.value)
    assert len(str(caught.value)) < 500


def test_the_size_limit_is_64_kib(load):
    full = TEXT.encode().ljust(65536)
    assert load(full) == EXPECTED
    with pytest.raises(Refusal, match="64 KiB"):
        load(full + b" ")


def test_a_stem_that_is_no_identifier_needs_a_name(load):
    with pytest.raises(Refusal, match='Add name = "my_curve"'):
        load(TEXT, "my-curve.toml")
    assert load('name = "mine"\n' + TEXT, "my-curve.toml") == EXPECTED


def test_a_curve_survives_json(proved):
    proof = prove(from_mapping(json.loads(json.dumps(to_mapping(proved("sm9"))))))
    assert proof.curve == proved("sm9")
    assert proof.derived == ()
