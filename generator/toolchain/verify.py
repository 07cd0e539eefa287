"""Build a package in a temporary folder, and run its known answers on each path."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..package.options import Options
from ..targets.target import Path as CodePath
from ..templates import render
from .build import StepFailed, path_build, run, sources_in
from .compilers import Toolchain


@dataclass(frozen=True)
class Outcome:
    """The result of building and testing one path."""

    backend: str
    status: Literal["passed", "failed", "skipped"]
    detail: str
    output: str = ""
    """What the compiler or the tests printed."""


def verify_path(folder: Path, options: Options, path: CodePath, toolchain: Toolchain) -> Outcome:
    """Build with every faster path compiled out, and test `path` if the processor then takes it."""
    try:
        if toolchain.processor:
            output = _run_emulated(folder, options, path, toolchain)
        else:
            output = _run_hosted(folder, options, path, toolchain)
    except StepFailed as failure:
        return Outcome(path.name, "failed", failure.detail, failure.output)
    if output is None:
        reason = f"this processor lacks {path.needs}, or the flags leave the path out"
        return Outcome(path.name, "skipped", reason)
    on_model = " on the lanes' C model" if f"backend: {path.name} (model)" in output else ""
    return Outcome(path.name, "passed", f"the known answers match{on_model}", output)


def _run_emulated(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain
) -> str | None:
    """What the tests print, or None if the flags leave the path out."""
    from .emulation.verify import run_known_answers

    output = run_known_answers(
        folder, options, toolchain.selecting(options.macro_that_selects(path))
    )
    return output if not path.is_vector or f"backend: {path.name}" in output else None


def _run_hosted(folder: Path, options: Options, path: CodePath, toolchain: Toolchain) -> str | None:
    """What the tests print, or None if the library takes another path."""
    with path_build(folder, options, path, toolchain) as build:
        library = build.compile(sources_in(folder / "src"))
        probe_source = render("toolchain/probe.c.j2", prefix=options.prefix)
        probe = build.link("probe", library + build.compile_text("probe.c", probe_source))
        taken = run([*toolchain.runner, probe], "the library did not start").split()
        if path.name not in taken and path != options.target.paths[-1]:
            return None
        tests = build.link("tests", library + build.compile(sources_in(folder / "tests")))
        return run([*toolchain.runner, tests], "the known answers failed")
