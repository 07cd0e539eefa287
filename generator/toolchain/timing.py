"""Time packages' public functions on this machine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ..package.options import Options
from ..targets.target import Path as CodePath
from .build import run, sources_in, temporary_build
from .calls import Call, driver_source
from .compilers import Toolchain

_TURNS = 3
_ELEMENTS = 256

Timer = tuple[str, str]
"""A program that times calls, and the name of the path that it must take."""


@contextmanager
def build_timer(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, calls: Sequence[Call]
) -> Iterator[Timer]:
    command = [*toolchain.compiler, *toolchain.flags]
    if macro := options.macro_that_selects(path):
        command.append(f"-D{macro}")
    varied = [_with_changing_input(call) for call in calls]
    source = driver_source("toolchain/timer.c.j2", folder, varied, _ELEMENTS)
    with temporary_build(command, folder) as build:
        objects = build.compile(sources_in(folder / "src"))
        objects += build.compile_text("timer.c", source)
        yield build.link("timer", objects), path.name


def best_times(timers: Sequence[Timer]) -> list[list[float]]:
    """Each timer's nanoseconds for each call, or none if this processor does not take its path.

    The timers take turns, which evens out a short busy spell but not a loaded machine.
    """
    turns = [[_times(timer) for timer in timers] for _ in range(_TURNS)]
    return [[min(times) for times in zip(*runs, strict=True)] for runs in zip(*turns, strict=True)]


def _times(timer: Timer) -> list[float]:
    report = run(timer, "the benchmark failed")
    return [float(line.split()[1]) for line in report.splitlines() if line.startswith("ns ")]


def _with_changing_input(call: Call) -> Call:
    """The processor would learn the branches of an inversion that always saw the same element."""
    if not call.name.endswith("_inv_vartime"):
        return call
    out, element = call.arguments
    return replace(call, arguments=(out, f"{element} + times % ELEMENTS"))
