"""Find a compiler for WebAssembly, and an engine to run what it builds."""

import shlex
import shutil

from ..errors import Refusal
from ..targets.target import Sandbox
from ..templates import FOLDER
from .compilers import Toolchain, ask, command_words, shell_words

_PACKAGES = "Debian's packages are clang, lld, llvm, wasi-libc and libclang-rt-dev-wasm32."


def find_sandbox_toolchain(
    sandbox: Sandbox, cc: str | None, cflags: str, runner: str | None
) -> Toolchain:
    """Take --cc, else clang. $CC is not consulted, since it names the host's compiler."""
    if cc is None and not shutil.which("clang"):
        fix = f"Install it, or name another compiler for WASI with --cc. {_PACKAGES}"
        raise Refusal("clang", "it builds WebAssembly, and is not on the PATH", fix)
    compiler = command_words("--cc", cc or "clang")
    flags = (*sandbox.flags, *shell_words("--cflags", cflags))
    if not ask([*compiler, *flags], "-dumpmachine").startswith("wasm32"):
        flags = (f"--target={sandbox.triple}", *flags)
        if not ask([*compiler, *flags], "-dumpmachine").startswith("wasm32"):
            reason = "it does not build for WebAssembly"
            raise Refusal(f"--cc {shlex.join(compiler)!r}", reason, f"Name clang. {_PACKAGES}")
    engine = _node(sandbox.script) if runner is None else command_words("--runner", runner)
    return Toolchain(compiler, flags, engine, sandbox.link_flags, is_sandboxed=True)


def _node(script: str) -> tuple[str, ...]:
    if not shutil.which("node"):
        fix = "Install Node.js 20 or later, or give verify another engine for WASI with --runner."
        raise Refusal("node", "it runs WebAssembly, and is not on the PATH", fix)
    return "node", "--no-warnings", str(FOLDER / "package" / script)
