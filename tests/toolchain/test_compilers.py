import pytest

from pairsmith.errors import Refusal
from pairsmith.targets import TARGETS
from pairsmith.toolchain.compilers import Toolchain, find_toolchain


@pytest.fixture
def install(tmp_path, monkeypatch):
    """An x86-64 Linux machine with only the programs that the test installs."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("platform.system", lambda: "Linux")

    def program(name, prints=""):
        (tmp_path / name).write_text(f"#!/bin/sh\necho {prints}\n")
        (tmp_path / name).chmod(0o755)

    return program


def test_the_default_is_the_environments_compiler_or_one_on_the_path(install, monkeypatch):
    install("clang", "x86_64-pc-linux-gnu")
    assert find_toolchain(TARGETS["x86_64"]) == Toolchain(("clang",), ("-O2",), ())
    install("zig", "x86_64-unknown-linux")
    monkeypatch.setenv("CC", "zig cc")
    assert find_toolchain(TARGETS["x86_64"]).compiler == ("zig", "cc")


def test_a_cross_compiler_needs_its_emulator(install):
    install("cross", "powerpc-linux-gnu")
    with pytest.raises(Refusal, match=r"qemu-ppc.*not on the PATH"):
        find_toolchain(TARGETS["c32"], "cross")
    install("qemu-ppc-static")
    found = find_toolchain(TARGETS["c32"], "cross", "-Os '-DX=a b'")
    assert found == Toolchain(("cross",), ("-Os", "-DX=a b", "-static"), ("qemu-ppc-static",))


def test_another_host_looks_for_the_targets_cross_compiler(install, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    install("cc", "aarch64-linux-gnu")
    with pytest.raises(Refusal, match="builds for aarch64"):
        find_toolchain(TARGETS["x86_64"])
    install("x86_64-linux-gnu-gcc", "x86_64-linux-gnu")
    install("qemu-x86_64")
    assert find_toolchain(TARGETS["x86_64"]).runner == ("qemu-x86_64",)
