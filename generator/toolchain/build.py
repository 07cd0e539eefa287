"""Compile and link in a temporary folder, and say what went wrong."""

import os
import shlex
import signal
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


class StepFailed(Exception):
    """A compiler, a linker or the program that they made."""

    def __init__(self, detail: str, output: str = "") -> None:
        super().__init__(f"{detail}\n{output}")
        self.detail = detail
        self.output = output


@dataclass(frozen=True)
class Build:
    """A compiler with its flags, and the folder of what it makes."""

    command: Sequence[str]
    folder: Path

    def compile(self, sources: Sequence[Path], *flags: str) -> list[str]:
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            return list(pool.map(lambda source: self._compile_one(source, flags), sources))
        finally:
            pool.shutdown(cancel_futures=True)

    def compile_text(self, name: str, text: str, *flags: str) -> list[str]:
        source = self.folder / name
        source.write_text(text)
        return self.compile([source], *flags)

    def link(self, name: str, arguments: Sequence[str]) -> str:
        program = str(self.folder / name)
        run([*self.command, *arguments, "-o", program], "linking failed")
        return program

    def _compile_one(self, source: Path, flags: Sequence[str]) -> str:
        output = str(self.folder / f"{source.parent.name}-{source.name}.o")
        command = [*self.command, *flags, "-c", str(source), "-o", output]
        run(command, f"{source.name} did not compile")
        return output


@contextmanager
def temporary_build(command: Sequence[str], package: Path) -> Iterator[Build]:
    """A build that sees the public header of `package`, and leaves nothing behind."""
    with TemporaryDirectory(prefix="pairsmith-") as temporary:
        yield Build([*command, f"-I{package.absolute() / 'include'}"], Path(temporary))


def sources_in(folder: Path) -> list[Path]:
    return sorted(folder.absolute().glob("*.[cS]"))


def run(command: Sequence[str], failure: str) -> str:
    """What `command` prints. If it fails, `failure` says what that means."""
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
        raise StepFailed(failure, f"$ {shlex.join(command)}\n{result.stdout}")
    return result.stdout
