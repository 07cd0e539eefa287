"""Time a package's public functions on this machine."""

from collections.abc import Sequence
from pathlib import Path

from ..package.options import Options
from ..targets.target import Path as CodePath
from .build import run, sources_in, temporary_build
from .calls import Call, driver_source
from .compilers import Toolchain


def time_calls(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, calls: Sequence[Call]
) -> list[float] | None:
    """The nanoseconds of each call on `path`, or None if this processor does not take it."""
    command = [*toolchain.compiler, *toolchain.flags]
    if macro := options.macro_that_selects(path):
        command.append(f"-D{macro}")
    with temporary_build(command, folder) as build:
        objects = build.compile(sources_in(folder / "src"))
        objects += build.compile_text(
            "timer.c", driver_source("toolchain/timer.c.j2", options.prefix, calls)
        )
        report = run([build.link("timer", objects), path.name], "the benchmark failed")
    return [
        float(line.split()[1]) for line in report.splitlines() if line.startswith("ns ")
    ] or None
