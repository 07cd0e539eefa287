"""Build a package in a temporary folder, and run its known answers on each path."""

import os
import shlex
import signal
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from ..package.options import Options
from ..targets.target import Path as CodePath
from ..templates import render
from .build import StepFailed
from .compilers import Toolchain


@dataclass(frozen=True)
class Outcome:
    """How one path fared."""

    backend: str
    status: Literal["passed", "failed", "skipped"]
    detail: str
    output: str = ""
    """What the compiler or the tests printed."""


class _StepFailed(Exception):
    def __init__(self, detail: str, output: str) -> None:
        super().__init__(detail)
        self.detail = detail
        self.output = output


def verify_path(folder: Path, options: Options, path: CodePath, toolchain: Toolchain) -> Outcome:
    """Build with every faster path compiled out, and test `path` if the processor then takes it."""
    if options.target.cross:
        from .cortex_m.verify import run_known_answers

        try:
            output = run_known_answers(folder, options, toolchain)
        except StepFailed as failure:
            return Outcome(path.name, "failed", failure.detail, failure.output)
        return Outcome(path.name, "passed", "the known answers match", output)
    flags = [*toolchain.flags, f"-I{folder.absolute() / 'include'}"]
    if macro := options.macro_that_selects(path):
        flags.append(f"-D{macro}")
    with TemporaryDirectory(prefix="pairsmith-") as temporary:
        build = _Build([*toolchain.compiler, *flags], Path(temporary))
        try:
            library = build.compile(_sources(folder / "src"))
            probe_source = build.folder / "probe.c"
            probe_source.write_text(render("toolchain/probe.c.j2", prefix=options.prefix))
            probe = build.link("probe", library + build.compile([probe_source]))
            taken = _run([*toolchain.runner, probe], "the library did not start").split()
            if path.name not in taken and path != options.target.paths[-1]:
                reason = f"this processor lacks {path.needs}, or the flags leave the path out"
                return Outcome(path.name, "skipped", reason)
            tests = build.link("tests", library + build.compile(_sources(folder / "tests")))
            output = _run([*toolchain.runner, tests], "the known answers failed")
        except _StepFailed as failure:
            return Outcome(path.name, "failed", failure.detail, failure.output)
    return Outcome(path.name, "passed", "the known answers match", output)


@dataclass(frozen=True)
class _Build:
    command: list[str]
    folder: Path

    def compile(self, sources: Sequence[Path]) -> list[str]:
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            return list(pool.map(self._compile_one, sources))
        finally:
            pool.shutdown(cancel_futures=True)

    def link(self, name: str, objects: Sequence[str]) -> str:
        program = str(self.folder / name)
        _run([*self.command, *objects, "-o", program], "linking failed")
        return program

    def _compile_one(self, source: Path) -> str:
        output = str(self.folder / f"{source.parent.name}-{source.name}.o")
        _run([*self.command, "-c", str(source), "-o", output], f"{source.name} did not compile")
        return output


def _sources(folder: Path) -> list[Path]:
    return sorted(folder.absolute().glob("*.[cS]"))


def _run(command: Sequence[str], failure: str) -> str:
    result = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    if result.returncode < 0:
        failure += f" ({signal.strsignal(-result.returncode)})"
    if result.returncode != 0:
        raise _StepFailed(failure, f"$ {shlex.join(command)}\n{result.stdout}")
    return result.stdout
