"""Building the real blst, also under other names, so that a program can link it beside ours."""

import re
from pathlib import Path

from . import machine
from .tools import run

PENTAROOT = "-DBLST_FR_PENTAROOT"
"""Without this macro, blst leaves out two functions of its headers."""


def sources(crate: Path) -> list[Path]:
    return [crate / "blst/src/server.c", crate / "blst/build/assembly.S"]


def fastest_flags() -> list[str]:
    """The flags that the crate's build script chooses on this processor."""
    return ["-O2", "-fno-builtin", "-mno-avx", *(["-D__ADX__"] if machine.has("adx") else [])]


def header_flags(crate: Path) -> list[str]:
    """The flags with which a program finds blst's headers, and all that they can declare."""
    return [f"-I{crate}/blst/bindings", PENTAROOT]


def declared_names(crate: Path) -> list[str]:
    """The functions and the constants of blst.h and blst_aux.h."""
    text = run("cc", "-E", "-P", PENTAROOT, crate / "blst/bindings/blst.h")
    return re.findall(r"\bblst_\w+(?=\()|\bBLS12_381_\w+", text)


def build_renamed(crate: Path, output: Path, compiler: str, *flags: str) -> None:
    """Compile blst to one object whose symbols all begin with `real_`.

    The header real_blst.h, which declares those names, is written beside it.
    """
    nm, objcopy = (run(compiler, f"-print-prog-name={tool}").strip() for tool in ("nm", "objcopy"))
    run(compiler, *flags, PENTAROOT, "-r", *sources(crate), "-o", output)
    symbols = run(nm, "--defined-only", "--extern-only", "--format=just-symbols", output).split()
    # The compiler's own helpers, such as __x86.get_pc_thunk.bx, are shared with other objects.
    run(objcopy, *(f"--redefine-sym={s}=real_{s}" for s in symbols if "." not in s), output)
    lines = [f"extern __typeof__({name}) real_{name};\n" for name in declared_names(crate)]
    output.with_name("real_blst.h").write_text("".join(["#include <blst.h>\n", *lines]))
