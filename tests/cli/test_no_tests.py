"""A package that was generated with --no-tests."""

import json
import shlex
import shutil
import sys

import pytest

from pairsmith.package.folder.manifest import read_manifest

from tests.support.builds import attempt, require, run

TINY = ("--allow-insecure", "--target=c64", "--optimize=size", "--features=pairing")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    file = tmp_path_factory.mktemp("curve") / "tiny.toml"
    file.write_text('family = "bn"\nu = 82\n')
    return file


@pytest.fixture
def bare(package, tiny, tmp_path):
    return shutil.copytree(package(tiny, "c64", optimize="size", tests=False), tmp_path / "bare")


@pytest.mark.usefixtures("shared_cache")
def test_the_option_is_recorded_and_can_be_turned_both_ways(pairsmith, bare, tiny, snapshot):
    without = snapshot(bare)
    assert not (bare / "tests").exists() and pairsmith("regenerate", bare, "--check").status == 0

    manifest = json.loads(without["pairsmith.json"])
    assert manifest["options"]["tests"] is False
    manifest["options"]["tests"] = True
    (bare / "pairsmith.json").write_text(json.dumps(manifest))
    assert pairsmith("regenerate", bare).status == 0
    assert (bare / "tests/host.c").exists()
    library = {name: text for name, text in without.items() if name.startswith(("src", "include"))}
    assert snapshot(bare).items() > library.items()

    assert pairsmith("generate", tiny, "-o", bare, *TINY, "--no-tests").status == 0
    assert snapshot(bare) == without and not (bare / "tests").exists()


def test_kat_only_exports(pairsmith, bare):
    result = pairsmith("kat", bare)
    assert result.status == 2 and "--no-tests" in result.err
    assert pairsmith("kat", bare, "--count=1", "--export=-").json["vectors"]


def test_verify_brings_its_own_tests_to_the_library_as_it_is(pairsmith, bare, snapshot):
    before = snapshot(bare)
    result = pairsmith("verify", bare, "--cflags=-O0")
    assert result.status == 0 and "[5/5] Building and testing" in result.err
    assert snapshot(bare) == before

    fields = bare / "src/tiny_fields.c"
    fields.write_text(fields.read_text().replace("BEST(fp2_add)", "BEST(fp2_sub)"))
    result = pairsmith("verify", bare, "--cflags=-O0")
    assert result.status == 1 and "the known answers failed" in result.out


@pytest.mark.slow
def test_make_and_cmake_build_it_and_say_how_it_is_tested(bare):
    require("cmake")
    make = ("make", "-C", bare, "CFLAGS=-O0")
    command = shlex.join([sys.executable, "-m", "pairsmith"])
    assert "portable: passed" in run(*make, "all", "test", f"PAIRSMITH={command}").stdout
    refused = attempt(*make, "test", "PAIRSMITH=no-such-program")
    assert refused.returncode and "This package holds no tests" in refused.stdout

    build = bare / "build/cmake"
    configured = run("cmake", "-S", bare, "-B", build, "-DTINY_BUILD_TESTS=ON")
    assert "--no-tests" in configured.stderr
    run("cmake", "--build", build)


@pytest.mark.parametrize("which", ["bare", "out"])
def test_the_readme_lists_every_file_and_leads_with_the_integrators_needs(request, which):
    folder = request.getfixturevalue(which)
    lead = (folder / "README.md").read_text().partition("## Build\n")[0]
    listing = lead.partition("## Files")[2].partition("\n## ")[0]
    assert set(listing.split("`")[1::2]) == {*read_manifest(folder).files, "pairsmith.json"}
    for words in ("Nobody has audited", "(STACK.md)", "print_text", "is wiped", "was proved"):
        assert words in lead
