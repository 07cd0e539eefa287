"""What `verify` and `bench`, the commands that compile a package, have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from ..package.drift import edited_files
from ..package.manifest import Manifest
from ..package.options import Options, choose
from ..targets.target import Path as CodePath
from ..targets.target import Target
from ..toolchain.compilers import Toolchain, find_toolchain
from ..toolchain.cortex_m.compilers import find_cross_toolchain
from .output import warn

_OUTPUT_LINES = 40

_Command = TypeVar("_Command", bound=Callable[..., object])


def compiler_options(command: _Command) -> _Command:
    cc = "The C compiler. Default: $CC, else cc; for Cortex-M, arm-none-eabi-gcc, else zig."
    cflags = "The compiler's flags. Default: -O2, or -Os for the size profile."
    command = click.option("--cflags", metavar="FLAGS", help=cflags)(command)
    return click.option("--cc", metavar="COMMAND", help=cc)(command)


def toolchain_for(
    options: Options, cc: str | None, cflags: str | None, runner: str | None = None
) -> Toolchain:
    flags = options.optimization_flag if cflags is None else cflags
    if cross := options.target.cross:
        return find_cross_toolchain(cross, cc, flags, runner)
    return find_toolchain(options.target, cc, flags, runner)


def chosen_paths(target: Target, backend: str | None) -> list[CodePath]:
    paths = {path.name: path for path in target.paths}
    if backend is None:
        return list(paths.values())
    return [
        paths[choose("--backend", backend, paths, f"the target {target.name} has no such path")]
    ]


def warn_if_edited(folder: Path, manifest: Manifest) -> list[str]:
    if edited := edited_files(folder, manifest):
        warn(f"not as pairsmith wrote them: {', '.join(edited)}")
    return edited


def print_excerpt(output: str, err: bool = False) -> None:
    lines = output.splitlines()
    for line in lines[:_OUTPUT_LINES]:
        click.echo(f"    {line}", err=err)
    if len(lines) > _OUTPUT_LINES:
        rest = "" if err else ", which --json gives"
        click.echo(f"    ... {len(lines) - _OUTPUT_LINES} more lines{rest}", err=err)
