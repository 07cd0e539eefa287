"""Compile and link in a temporary folder, and say what went wrong."""

import os
import shlex
import signal
import subprocess
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from ..package.options import Options
from ..targets.target import Path as CodePath
from .compilers import Toolchain


class StepFailed(Exception):
    """A compiler or a linker failed, or the program that they made."""

    def __init__(self, detail: str, output: str = "") -> None:
        super().__init__(f"{detail}\n{output}")
        self.detail = detail
        self.output = output


@dataclass(frozen=True)
class Compilation:
    """A compiler with its flags, and the folder of what it makes."""

    command: Sequence[str]
    folder: Path
    link_flags: Sequence[str] = ()

    def compile(self, sources: Sequence[Path], *flags: str) -> list[str]:
        """Compile each source, one for each core at a time, and return the object files.

        This uses no threads, since the garbage collector must not free PARI's objects in one.
        """
        objects = [str(self.folder / f"{path.parent.name}-{path.name}.o") for path in sources]
        running = deque[tuple[subprocess.Popen[str], str]]()
        with ExitStack() as started:
            for source, output in zip(sources, objects, strict=True):
                if len(running) == (os.cpu_count() or 1):
                    _finish(*running.popleft())
                process = _start([*self.command, *flags, "-c", str(source), "-o", output])
                running.append((started.enter_context(process), f"{source.name} did not compile"))
            for process, failure in running:
                _finish(process, failure)
        return objects

    def compile_text(self, name: str, text: str, *flags: str) -> list[str]:
        source = self.folder / name
        source.write_text(text)
        return self.compile([source], *flags)

    def link(self, name: str, arguments: Sequence[str]) -> str:
        program = str(self.folder / name)
        run([*self.command, *self.link_flags, *arguments, "-o", program], "linking failed")
        # A compiler for Windows adds the suffix.
        return f"{program}.exe" if os.path.exists(f"{program}.exe") else program


@contextmanager
def temporary_build(command: Sequence[str], package: Path) -> Iterator[Compilation]:
    """A build that sees the public header of `package`, and leaves nothing behind."""
    with TemporaryDirectory(prefix="pairsmith-") as temporary:
        yield Compilation([*command, f"-I{package.absolute() / 'include'}"], Path(temporary))


@contextmanager
def path_build(
    package: Path, options: Options, path: CodePath, toolchain: Toolchain, *flags: str
) -> Iterator[Compilation]:
    """A temporary build in which every path that is faster than `path` is compiled out."""
    toolchain = toolchain.selecting(options.macro_that_selects(path))
    with temporary_build([*toolchain.compiler, *toolchain.flags, *flags], package) as build:
        yield replace(build, link_flags=toolchain.link_flags)


def sources_in(folder: Path) -> list[Path]:
    return sorted(folder.absolute().glob("*.[cS]"))


def run(command: Sequence[str], failure: str) -> str:
    """Run `command` and return its output. If it fails, raise with the message `failure`."""
    with _start(command) as process:
        try:
            return _finish(process, failure)
        finally:
            process.kill()


def _start(command: Sequence[str]) -> subprocess.Popen[str]:
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _finish(process: subprocess.Popen[str], failure: str) -> str:
    output, _ = process.communicate()
    if process.returncode < 0:
        failure += f" ({signal.strsignal(-process.returncode)})"
    if process.returncode != 0:
        command = shlex.join(cast(Sequence[str], process.args))
        raise StepFailed(failure, f"$ {command}\n{output}")
    return output
