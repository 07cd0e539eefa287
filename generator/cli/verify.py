"""`pairsmith verify`."""

import shlex
from dataclasses import asdict
from pathlib import Path

import click

from ..errors import Refusal
from ..package.drift import edited_files
from ..package.manifest import read_manifest
from ..package.options import choose
from ..toolchain.compilers import DEFAULT_FLAGS
from .building import toolchain_for
from .output import print_json, progress, warn
from .shared import CHECK_FAILED, folder_argument, json_option

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}
_OUTPUT_LINES = 40


@click.command()
@folder_argument
@click.option("--cc", metavar="COMMAND", help="The C compiler. Default: $CC, else cc.")
@click.option("--cflags", metavar="FLAGS", help=f"The compiler's flags. Default: {DEFAULT_FLAGS}.")
@click.option("--backend", metavar="NAME", help="Test this path alone. Default: every path.")
@click.option(
    "--runner",
    metavar="COMMAND",
    help="An emulator for the tests. Default: QEMU, if the compiler is a cross compiler.",
)
@json_option
def verify(
    folder: Path,
    cc: str | None,
    cflags: str | None,
    backend: str | None,
    runner: str | None,
    as_json: bool,
) -> int:
    """Build the package in DIR elsewhere, and run its tests."""
    from ..toolchain.verify import verify_path

    manifest = read_manifest(folder)
    target = manifest.options.target
    paths = {path.name: path for path in target.paths}
    if backend is not None:
        name = choose("--backend", backend, paths, f"the target {target.name} has no such path")
        paths = {name: paths[name]}
    toolchain = toolchain_for(manifest.options, cc, cflags, runner)
    if edited := edited_files(folder, manifest):
        warn(f"not as pairsmith wrote them: {', '.join(edited)}")

    outcomes = []
    for path in paths.values():
        with progress(f"Building and testing the {path.name} path"):
            outcome = verify_path(folder, manifest.options, path, toolchain)
        if backend is not None and outcome.status == "skipped":
            fix = "Choose another path, or name an emulator with --runner."
            raise Refusal(f"--backend {path.name}", outcome.detail, fix)
        outcomes.append(outcome)
        if not as_json:
            status = click.style(outcome.status, fg=_COLOURS[outcome.status])
            click.echo(f"{path.name}: {status}: {outcome.detail}")
            if outcome.status == "failed":
                _print_excerpt(outcome.output)

    passed = all(outcome.status != "failed" for outcome in outcomes)
    if as_json:
        print_json(
            {
                "folder": str(folder),
                "ok": passed,
                "target": target.name,
                "cc": shlex.join(toolchain.compiler),
                "cflags": shlex.join(toolchain.flags),
                "runner": shlex.join(toolchain.runner) or None,
                "edited": edited,
                "backends": list(map(asdict, outcomes)),
            }
        )
    return 0 if passed else CHECK_FAILED


def _print_excerpt(output: str) -> None:
    lines = output.splitlines()
    for line in lines[:_OUTPUT_LINES]:
        click.echo(f"    {line}")
    if len(lines) > _OUTPUT_LINES:
        click.echo(f"    ... {len(lines) - _OUTPUT_LINES} more lines, which --json gives")
