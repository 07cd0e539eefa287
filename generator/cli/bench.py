"""`pairsmith bench`."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import Refusal
from ..package.manifest import read_manifest
from ..package.options import Options
from ..toolchain.build import StepFailed
from ..toolchain.compilers import Toolchain
from .building import chosen_paths, compiler_options, print_excerpt, toolchain_for, warn_if_edited
from .output import print_json, print_table, progress, warn
from .shared import CHECK_FAILED, folder_argument, json_option

if TYPE_CHECKING:
    from ..targets.target import Path as CodePath
    from ..toolchain.calls import Call

MAX_PAIRS = 1000

_TIMED = {"nanoseconds": "timed"}
_COUNTED = {"instructions": "counted", "cycles": "modelled", "flash": "counted", "stack": "counted"}
_TIMED_NOTE = "Each time is the best of several rounds on this machine."
_COUNTED_NOTE = (
    "Run under emulation. Cycles assume memory without wait states. Flash is the bytes that\n"
    "the one call links in, and stack the bytes that it overwrote."
)

Figures = Sequence[Mapping[str, float]]
"""Those of each call, by their names."""


@click.command()
@folder_argument
@compiler_options
@click.option("--backend", metavar="NAME", help="Measure this path alone. Default: every path.")
@click.option(
    "--only",
    metavar="LIST",
    multiple=True,
    help="A comma list of functions or patterns, such as pairing,fp2_*. Default: all.",
)
@click.option(
    "--pairs",
    metavar="N",
    type=click.IntRange(1, MAX_PAIRS),
    help="The n of the functions that take one. Default: 1 in the Miller loop, else 2.",
)
@json_option
def bench(
    folder: Path,
    cc: str | None,
    cflags: str | None,
    backend: str | None,
    only: tuple[str, ...],
    pairs: int | None,
    as_json: bool,
) -> int:
    """Time each function of the package in DIR, or count it under emulation."""
    from ..toolchain.calls import public_calls, select_calls

    manifest = read_manifest(folder)
    options = manifest.options
    paths = chosen_paths(options.target, backend)
    patterns = [pattern.strip() for listed in only for pattern in listed.split(",")]
    calls = select_calls(public_calls(folder, options.prefix, pairs), patterns)
    toolchain = toolchain_for(options, cc, cflags)
    if toolchain.runner:
        raise Refusal(
            f"--cc {shlex.join(toolchain.compiler)!r}",
            "it builds for another processor, and times under an emulator mean nothing",
            "Run the benchmark on that processor, or name a compiler for this one.",
        )
    edited = warn_if_edited(folder, manifest)

    try:
        if options.target.cross:
            results = {paths[0].name: _count(folder, options, toolchain, calls)}
        else:
            results = _time(folder, options, toolchain, calls, paths)
    except StepFailed as failure:
        click.echo(f"error: {failure.detail}", err=True)
        print_excerpt(failure.output, err=True)
        return CHECK_FAILED

    methods = _COUNTED if options.target.cross else _TIMED
    if as_json:
        print_json(
            {
                "folder": str(folder),
                "curve": manifest.parameters["name"],
                "target": options.target.name,
                "optimize": options.optimize,
                "cc": shlex.join(toolchain.compiler),
                "cflags": shlex.join(toolchain.flags),
                "edited": edited,
                "methods": methods,
                "backends": [_report(name, calls, figures) for name, figures in results.items()],
            }
        )
        return 0
    click.echo(
        f"{manifest.parameters['name']} for {options.target.name}, {options.optimize} profile"
    )
    click.echo(f"Built with: {shlex.join([*toolchain.compiler, *toolchain.flags])}")
    for name, figures in results.items():
        click.secho(f"\nPath {name}", bold=True)
        _print_figures(calls, figures, methods)
    click.echo(f"\n{_COUNTED_NOTE if options.target.cross else _TIMED_NOTE}")
    return 0


def _count(folder: Path, options: Options, toolchain: Toolchain, calls: Sequence[Call]) -> Figures:
    from ..toolchain.cortex_m.counting import count_calls
    from ..toolchain.cortex_m.firmware import compile_firmware

    with (
        progress(f"Building for {options.target.name}, and counting"),
        compile_firmware(folder, options, toolchain) as firmware,
    ):
        return [asdict(counts) for counts in count_calls(firmware, calls)]


def _time(
    folder: Path,
    options: Options,
    toolchain: Toolchain,
    calls: Sequence[Call],
    paths: Sequence[CodePath],
) -> dict[str, Figures]:
    from ..toolchain.timing import time_calls

    results: dict[str, Figures] = {}
    for path in paths:
        with progress(f"Building and timing the {path.name} path"):
            times = time_calls(folder, options, path, toolchain, calls)
        reason = f"this processor lacks {path.needs}, or the flags leave the path out"
        if times is not None:
            results[path.name] = [{"nanoseconds": time} for time in times]
        elif len(paths) == 1:
            raise Refusal(f"--backend {path.name}", reason, "Choose another path.")
        else:
            warn(f"the {path.name} path is not timed: {reason}")
    return results


def _report(backend: str, calls: Sequence[Call], figures: Figures) -> dict[str, object]:
    operations = [
        {"name": call.name, "pairs": call.pairs, **measured}
        for call, measured in zip(calls, figures, strict=True)
    ]
    return {"backend": backend, "operations": operations}


def _print_figures(calls: Sequence[Call], figures: Figures, methods: Mapping[str, str]) -> None:
    headings = {name: f"{name} ({method})" for name, method in methods.items()}
    rows = [
        (
            f"{call.name}, n = {call.pairs}" if call.pairs else call.name,
            *(f"{measured[name]:>{len(heading)},}" for name, heading in headings.items()),
        )
        for call, measured in zip(calls, figures, strict=True)
    ]
    print_table(("function", *headings.values()), rows)
