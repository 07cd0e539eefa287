import re

import pytest

QUICK = ("--cflags", "-O0")


def statuses(result):
    return {each["backend"]: each["status"] for each in result.json["backends"]}


def test_a_good_package_passes_and_is_not_touched(pairsmith, out, snapshot):
    before = snapshot(out)
    result = pairsmith("verify", out, *QUICK, "--json")
    assert (result.status, statuses(result)) == (0, {"portable": "passed"})
    assert snapshot(out) == before


def test_wrong_arithmetic_fails(pairsmith, out):
    for path in (out / "tests").glob("*.[ch]"):
        path.write_text(re.sub(r"\bbn158_fp2_add\b", "bn158_fp2_sub", path.read_text()))
    result = pairsmith("verify", out, *QUICK)
    assert result.status == 1
    assert "the known answers failed" in result.out
    assert "not as pairsmith wrote them: tests/" in result.err


def test_a_failed_build_shows_the_compilers_words(pairsmith, out):
    (out / "src/a.c").write_text("#error planted\n")
    result = pairsmith("verify", out, *QUICK)
    assert result.status == 1
    assert "a.c did not compile" in result.out and "planted" in result.out


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--cc", "no-such-cc", "no such program"),
        ("--runner", "no-such-qemu", "no such program"),
        ("--cflags", "'-O2", "quotation"),
        ("--backend", "adx", "Choose from: portable"),
    ],
)
def test_bad_tools_are_refused(pairsmith, out, option, value, words):
    result = pairsmith("verify", out, option, value)
    assert result.status == 2
    assert option in result.err and words in result.err


@pytest.mark.slow
def test_a_cross_compiler_is_run_under_qemu(pairsmith, package, need):
    need("powerpc-linux-gnu-gcc", "qemu-ppc")
    cross = ("--cc", "powerpc-linux-gnu-gcc")
    result = pairsmith("verify", package("bn158", "c32"), *cross, "--json")
    assert (result.status, result.json["runner"]) == (0, "qemu-ppc")

    result = pairsmith("verify", package("bn158", "x86_64"), *cross)
    assert result.status == 2
    assert "builds for ppc" in result.err


@pytest.mark.slow
def test_a_path_that_the_processor_lacks_is_never_reported_as_passed(pairsmith, package, need):
    need("qemu-x86_64", x86_64=True)
    verify = ("verify", package("bn158", "x86_64"), *QUICK, "--json", "--runner")
    old, new = "qemu-x86_64 -cpu Nehalem", "qemu-x86_64 -cpu max"
    assert statuses(pairsmith(*verify, old)) == {
        "avx512": "skipped",
        "avx512f": "skipped",
        "avx2": "skipped",
        "adx": "skipped",
        "baseline": "passed",
    }
    assert pairsmith(*verify, old, "--backend", "adx").status == 2
    assert statuses(pairsmith(*verify, new, "--backend", "adx")) == {"adx": "passed"}

    [baseline] = pairsmith(*verify, new, "--backend", "baseline").json["backends"]
    assert "baseline" in baseline["output"]
