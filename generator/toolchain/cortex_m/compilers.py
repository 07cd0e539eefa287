"""Find a compiler for a Cortex-M core, and tell it which core."""

import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec

from ...errors import Refusal
from ...targets.target import Cross
from ..compilers import Toolchain, command_words, shell_words

_INSTALL = "pip install 'pairsmith[cross]'"
_MODULES = {"unicorn": "unicorn", "elftools": "pyelftools", "capstone": "capstone"}
_FIRMWARE_FLAGS = ("-ffreestanding", "-ffunction-sections", "-fdata-sections")
# Unlike the others, zig strips symbols and adds run-time checks unless it is told not to.
_ZIG_FLAGS = ("-g", "-fno-sanitize=undefined", "-fomit-frame-pointer", "-fno-unwind-tables")


def find_cross_toolchain(
    cross: Cross, cc: str | None, cflags: str, runner: str | None = None
) -> Toolchain:
    """Take --cc, else the cross GCC, else zig. Without a runner, programs run under Unicorn."""
    compiler = _default_compiler(cross) if cc is None else command_words("--cc", cc)
    _check_installed(cross, has_compiler=bool(compiler))
    chosen = shell_words("--cflags", cflags)
    if any(os.path.basename(word) in ("zig", "ziglang", "python-zig") for word in compiler):
        return _zig(cross, compiler, chosen, _emulator(runner))

    flags = (*cross.flags, *_FIRMWARE_FLAGS, *chosen)
    if "clang" in _answer(compiler, "--version"):
        flags = (f"--target={cross.triple}", *flags)
        return Toolchain(compiler, flags, _emulator(runner), link_flags=("-fuse-ld=lld",))
    machine = _answer(compiler, "-dumpmachine").strip()
    if machine and not machine.startswith(("arm", "thumb")):
        raise Refusal(
            f"--cc {shlex.join(compiler)!r}",
            f"it builds for {machine}, and the package is for {cross.cpu}",
            f"Name {cross.triple}-gcc, clang or 'zig cc', or leave --cc out.",
        )
    return Toolchain(compiler, flags, _emulator(runner), libraries=("-lgcc",))


def _default_compiler(cross: Cross) -> tuple[str, ...]:
    """$CC is not consulted, since it names the host's compiler."""
    if shutil.which(gcc := f"{cross.triple}-gcc"):
        return (gcc,)
    return (sys.executable, "-m", "ziglang", "cc") if find_spec("ziglang") else ()


def _check_installed(cross: Cross, has_compiler: bool) -> None:
    missing = [package for module, package in _MODULES.items() if not find_spec(module)]
    if not has_compiler:
        missing.insert(0, f"a compiler ({cross.triple}-gcc or ziglang)")
    if missing:
        raise Refusal(
            cross.cpu,
            f"building and emulating for it needs what is not installed: {', '.join(missing)}",
            f"Install the extra that has them all: {_INSTALL}",
        )


def _zig(
    cross: Cross, compiler: tuple[str, ...], chosen: tuple[str, ...], runner: tuple[str, ...]
) -> Toolchain:
    """zig has its own names for cores, and takes the float ABI from the target."""
    abi, cpu = "eabi", cross.cpu.replace("-", "_")
    if cross.cpu == "cortex-m33":
        cpu += "+dsp"  # It is optional there, and the other compilers assume it.
    if "-mfloat-abi=hard" in chosen:
        abi, cpu = "eabihf", f"{cpu}+vfp4d16sp"
    core = ("-target", f"thumb-freestanding-{abi}", f"-mcpu={cpu}")
    return Toolchain(compiler, (*core, *_ZIG_FLAGS, *_FIRMWARE_FLAGS, *chosen), runner)


def _emulator(runner: str | None) -> tuple[str, ...]:
    return () if runner is None else command_words("--runner", runner)


def _answer(compiler: tuple[str, ...], question: str) -> str:
    return subprocess.run(
        [*compiler, question],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    ).stdout
