import fcntl
import functools
import shlex
import sys
from contextlib import ExitStack

import pytest

from pairsmith.cli.building import toolchain_for
from pairsmith.cli.main import run
from pairsmith.package.manifest import MANIFEST_NAME, digest, read_manifest
from pairsmith.toolchain.emulation.firmware import compile_firmware

COMPILERS = {
    "gcc": ("arm-none-eabi-gcc", ["arm-none-eabi-gcc"]),
    "clang": ("clang", ["clang", "ld.lld"]),
    "zig": (shlex.join([sys.executable, "-m", "ziglang", "cc"]), []),
}


@pytest.fixture(scope="session")
def generated(shared_folder):
    """`generated(curve, target, profile, *options)` is a package, made once in a run."""

    def generate(curve, target, profile, *options):
        arguments = [curve, "--target", target, "--optimize", profile, *options]
        folder = shared_folder / f"{target}-{digest(shlex.join(arguments).encode())[-12:]}"
        with open(folder.with_suffix(".lock"), "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / MANIFEST_NAME).exists():
                common = ["--features", "pairing", "--allow-insecure", "-o", str(folder)]
                assert run(["generate", *common, *arguments]) == 0
        return folder

    return generate


@pytest.fixture(scope="session")
def compiler(need):
    """`compiler("gcc")` is the value of --cc."""

    def find(name):
        command, programs = COMPILERS[name]
        need(*programs)
        return command

    return find


@pytest.fixture(scope="session")
def firmware(compiler):
    """`firmware(folder, "gcc", flags)` is that package, compiled once in each process."""
    with ExitStack() as stack:

        @functools.cache
        def build(folder, cc="gcc", cflags=None):
            options = read_manifest(folder).options
            toolchain = toolchain_for(options, compiler(cc), cflags)
            return stack.enter_context(compile_firmware(folder, options, toolchain))

        yield build
