import pytest

from pairsmith.curves.families import BN
from pairsmith.curves.parameters import Parameters
from pairsmith.errors import Refusal
from pairsmith.package.options import check_field, host_target, resolve_options


def resolve(**changes):
    return resolve_options(**{"target": "c64", "prefix": "p", "final_exponent": "fast"} | changes)


@pytest.mark.parametrize(
    "prefix",
    ["", "9a", "a-b", "a b", "a\n", "é", "../x", "int", "_X", "stdint", "String", "a" * 65],
)
def test_a_prefix_that_would_break_the_c_is_refused(prefix):
    with pytest.raises(Refusal, match="--prefix"):
        resolve(prefix=prefix)


@pytest.mark.parametrize("prefix", ["x", "MyCurve", "bls12_381", "integer", "a" * 64])
def test_a_good_prefix_is_kept_as_written(prefix):
    assert resolve(prefix=prefix).prefix == prefix


def test_values_may_have_any_case_and_stray_spaces():
    options = resolve(target=" X86_64", final_exponent="EXACT", features=["Pairing ", "pairing"])
    assert options.target.name == "x86_64"
    assert options.final_exponent == "exact"
    assert options.features == ("pairing",)


def test_a_near_miss_gets_a_suggestion():
    with pytest.raises(Refusal, match="Did you mean x86_64"):
        resolve(target="x86-64")


@pytest.mark.parametrize(
    ("machine", "target"),
    [("x86_64", "x86_64"), ("AMD64", "x86_64"), ("ppc64le", "c64"), ("mips", "c32")],
)
def test_the_default_target_follows_the_architecture(monkeypatch, machine, target):
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert host_target().name == target


def test_only_primes_under_200_bits_need_permission():
    # p is close to 36 u^4, which is 2.25 * 2^196 for u = 2^48.
    bits_199, bits_200 = (Parameters("toy", BN, n * 2**48 // 10) for n in (13, 14))
    check_field(bits_200, resolve())
    check_field(bits_199, resolve(allow_insecure=True))
    with pytest.raises(Refusal, match="--allow-insecure"):
        check_field(bits_199, resolve())


def test_a_path_is_selected_by_compiling_out_the_faster_ones():
    options = resolve(target="x86_64", prefix="demo")
    macros = {path.name: options.macro_that_selects(path) for path in options.target.paths}
    assert macros[options.target.paths[0].name] is None
    assert macros["baseline"] == "DEMO_NO_ADX"
