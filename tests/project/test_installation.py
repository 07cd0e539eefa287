"""pairsmith works outside its checkout, however it was installed."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from pairsmith.package.folder.manifest import read_manifest
from pairsmith.package.folder.source_hash import source_hash

pytestmark = pytest.mark.slow


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def clone(root, tmp_path):
    """A repository that holds the work tree as it is now, committed or not."""
    folder = tmp_path / "clone"
    listing = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=root)
    for name in listing.split("\0"):
        if (root / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, folder / name)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *identity, "commit", "--no-gpg-sign", "--message=Snapshot", cwd=folder)
    return folder


@pytest.fixture
def environment(tmp_path):
    """A new virtual environment that borrows this one's dependencies, to spare 2 GB of Sage.

    Python reads no .pth file in a borrowed folder, so the editable checkout stays out of sight.
    """
    folder = tmp_path / "venv"
    run(sys.executable, "-m", "venv", folder, cwd=tmp_path)
    [site] = folder.glob("lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib") + "\n")
    return folder


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.exhaustive)])
def test_an_installed_copy_does_the_main_job(clone, environment, tmp_path, source):
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", cwd=clone)
        [requirement] = (tmp_path / "dist").glob("*.whl")
    else:
        requirement = f"git+{clone.as_uri()}"
    pip, pairsmith = environment / "bin/pip", environment / "bin/pairsmith"
    run(pip, "install", "--no-deps", "--ignore-installed", requirement, cwd=tmp_path)

    [installed] = environment.glob("lib/*/site-packages/pairsmith")
    for folder, place in (("generator", installed), ("params", installed / "params")):
        for name in run("git", "ls-files", cwd=clone / folder).splitlines():
            assert (place / name).is_file(), f"{Path(folder, name)} was not installed"
    shutil.rmtree(clone)

    # The quickstart's test builds a whole package, with the usual flags.
    small = ("bn158", "--allow-insecure", "--optimize", "size", "--features", "pairing")
    run(pairsmith, "generate", *small, "-o", "out", cwd=tmp_path)
    assert read_manifest(tmp_path / "out").source == source_hash()
    run("make", "-j2", "-C", "out", "test", "CFLAGS=-O0", cwd=tmp_path)


@pytest.mark.usefixtures("shared_cache")
def test_the_readmes_quickstart(root, tmp_path):
    output = run(root / "scripts/quickstart", cwd=tmp_path)
    assert "bls12_381" in output
    assert (tmp_path / "out/build/libbls12_381.a").is_file()
