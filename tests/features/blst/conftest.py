"""Packages with the feature blst and their archives, each made once in a run."""

import fcntl
import hashlib

import pytest

from pairsmith.package.folder.manifest import Sampling

from tests.support.builds import run


@pytest.fixture(scope="session")
def blst_package_for(package):
    """`blst_package_for(target, **options)` is the folder of a package. Build it elsewhere."""

    def generate(target, **options):
        options |= {"sampling": Sampling(count=1), "features": ["blst"]}
        return package("bls12_381", target, **options)

    return generate


@pytest.fixture(scope="session")
def make_blst(shared_folder):
    """`make_blst(folder, **variables)` is the libblst.a that `make blst` builds with them."""

    def make(folder, **variables):
        settings = [f"{name}={value}" for name, value in sorted(variables.items())]
        key = hashlib.sha256(repr((folder, settings)).encode()).hexdigest()[:12]
        build = shared_folder / f"libblst-{key}"
        with open(build.with_suffix(".lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (build / "libblst.a").exists():
                run("make", "-sC", folder, "blst", f"BUILD={build}", *settings)
        return build / "libblst.a"

    return make


@pytest.fixture(scope="session")
def blst_package(blst_package_for, need):
    """The folder of the package for x86-64. Copy it before changing it."""
    need("make", "cc", x86_64=True)
    return blst_package_for("x86_64")


@pytest.fixture(scope="session")
def blst_archive(blst_package, make_blst):
    """Its libblst.a, with all paths."""
    return make_blst(blst_package)
