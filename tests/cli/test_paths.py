"""generate --paths, and all that builds a package with some of its target's paths."""

import json
import re

import pytest

from pairsmith.package.folder.manifest import Sampling, read_manifest
from pairsmith.package.options import resolve_options

from tests.support.builds import WARNINGS, run
from tests.support.packages import paths_here, sources

GENERATE = ("generate", "tiny.toml", "--allow-insecure", "--features=pairing", "-o", "new")
SUBSETS = [("adx", "baseline"), ("avx512", "baseline"), ("baseline",)]


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.toml").write_text('family = "bn"\nu = 82\n')


def test_the_list_takes_the_targets_order_and_its_last_path():
    options = resolve_options(
        target="x86_64", prefix="p", final_exponent="fast", paths=["ADX", " avx512", "adx"]
    )
    assert options.paths == ("avx512", "adx", "baseline")


@pytest.mark.parametrize(
    ("target", "paths", "words"),
    [
        ("x86_64", "adx,avx51", "Did you mean avx512? Choose from: avx512, avx512f, avx2, adx,"),
        ("x86_64", "adx avx51", "--paths 'avx51': the target x86_64 has no such path"),
        ("c64", "adx", "--paths 'adx': the target c64 has no such path"),
        ("x86_64", "", "--paths '': the target x86_64 has no such path"),
    ],
)
def test_an_unknown_path_is_refused(pairsmith, tiny, tmp_path, target, paths, words):
    result = pairsmith(*GENERATE, f"--target={target}", f"--paths={paths}")
    assert result.status == 2 and words in result.err
    assert not (tmp_path / "new").exists()


def test_the_manifest_keeps_the_list_and_the_size_profile_warns(pairsmith, tiny, tmp_path):
    result = pairsmith(*GENERATE, "--target=x86_64", "--paths=avx512", "--optimize=size")
    assert result.status == 0 and "leaves out avx512, which the size profile" in result.err
    manifest = json.loads((tmp_path / "new/pairsmith.json").read_text())
    assert manifest["options"]["paths"] == ["avx512", "baseline"]
    assert [path.name for path in read_manifest(tmp_path / "new").paths] == ["baseline"]
    assert pairsmith("regenerate", "--check", "new").status == 0


@pytest.fixture
def subset(package, need, paths):
    need(x86_64=True)
    return package("bn158", "x86_64", paths=paths, sampling=Sampling(count=1))


@pytest.mark.slow
@pytest.mark.parametrize("paths", SUBSETS, ids=",".join)
def test_only_those_paths_are_built_tested_and_described(pairsmith, subset, paths):
    for absent in {"avx512", "adx"} - set(paths):
        assert not [file for file in subset.rglob("*") if absent in file.name]
        for name in ("README.md", "Makefile", "CMakeLists.txt", "include/bn158.h"):
            assert absent not in (subset / name).read_text()
    for name, pattern in (
        ("Makefile", r"BUILD\)/test-(\w+)"),
        ("CMakeLists.txt", r"bn158_test_(\w+)"),
    ):
        assert set(re.findall(pattern, (subset / name).read_text())) == set(paths)

    report = pairsmith("verify", subset, "--cflags=-O0 -Wall -Wextra -Werror", "--json").json
    here = paths_here("x86_64")
    expected = {name: "passed" if name in here else "skipped" for name in paths}
    assert {each["backend"]: each["status"] for each in report["backends"]} == expected
    if "adx" not in paths:
        assert "has no such path" in pairsmith("bench", subset, "--backend=adx").err


@pytest.mark.slow
@pytest.mark.parametrize("paths", [("avx512", "baseline")], ids=",".join)
def test_the_macros_of_an_absent_path_keep_their_meaning(subset, paths, tmp_path):
    main = tmp_path / "main.c"
    main.write_text(
        '#include <stdio.h>\n#include "bn158.h"\nint main(void) { puts(bn158_backend()); }\n'
    )
    needed = [*sources(subset, "*_fields.c"), *sources(subset, "*_cpu.c"), main]
    flags = [
        *WARNINGS,
        "-Werror",
        "-ffunction-sections",
        "-Wl,--gc-sections",
        f"-I{subset}/include",
    ]
    for macros, taken in (
        (["LANE_MODEL"], "avx512 (model)"),
        (["ASSUME_AVX512"], "avx512"),
        (["LANE_MODEL", "NO_AVX512"], "baseline"),
        (["LANE_MODEL", "NO_ADX"], "baseline"),
        (["ASSUME_ADX"], "baseline"),
    ):
        run("cc", *flags, *(f"-DBN158_{macro}" for macro in macros), *needed, cwd=tmp_path)
        assert run(tmp_path / "a.out").stdout == f"{taken}\n"
