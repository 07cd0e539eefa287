"""Time packages' public functions on this machine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import median

from ..package.options import Options
from ..progress import ShowDetail
from ..targets.target import Path as CodePath
from .build import path_build, run, sources_in
from .calls import Call, driver_source
from .compilers import Toolchain

_TURNS = 3
_ELEMENTS = 256

Timer = tuple[str, ...]
"""The command of a program that times calls. It ends in the name of the path that it must take."""


@contextmanager
def build_timer(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, calls: Sequence[Call]
) -> Iterator[Timer]:
    varied = [_with_changing_input(call) for call in calls]
    source = driver_source("toolchain/timer.c.j2", folder, varied, _ELEMENTS)
    with path_build(folder, options, path, toolchain) as build:
        objects = build.compile(sources_in(folder / "src"))
        objects += build.compile_text("timer.c", source)
        yield *toolchain.runner, build.link("timer", objects), path.name


def time_calls(timers: Sequence[Timer], show_detail: ShowDetail) -> list[list[dict[str, float]]]:
    """Each timer's figures for each call, or none if this processor does not take its path.

    The timers take turns, which evens out a short busy spell but not a loaded machine.
    """
    turns = []
    for turn in range(_TURNS):
        show_detail(f"turn {turn + 1} of {_TURNS}")
        turns.append([_rounds(timer) for timer in timers])
    return [
        [summary([*chain(*rounds)]) for rounds in zip(*runs, strict=True)]
        for runs in zip(*turns, strict=True)
    ]


def summary(rounds: Sequence[float]) -> dict[str, float]:
    """Noise only ever adds time, so the best round is the estimate."""
    return with_spread({"nanoseconds": min(rounds), "median_nanoseconds": round(median(rounds), 1)})


def with_spread(figures: dict[str, float]) -> dict[str, float]:
    """The spread is how far the median lies above the best, as a fraction. A count has none."""
    if "nanoseconds" not in figures:
        return figures
    best = figures["nanoseconds"]
    return figures | {"spread": round(figures["median_nanoseconds"] / best - 1, 4) if best else 0.0}


def _rounds(timer: Timer) -> list[list[float]]:
    """For each call, its nanoseconds in each round."""
    lines = run(timer, "the benchmark failed").splitlines()
    return [list(map(float, line.split()[1:])) for line in lines if line.startswith("ns ")]


def _with_changing_input(call: Call) -> Call:
    """The processor would learn the branches of an inversion that always saw the same element."""
    if call.varied is None:
        return call
    arguments = list(call.arguments)
    arguments[call.varied] += " + times % ELEMENTS"
    return replace(call, arguments=tuple(arguments))
