"""`pairsmith verify`."""

import shlex
from dataclasses import asdict
from pathlib import Path

import click

from ..errors import Refusal
from ..package.manifest import read_manifest
from .building import chosen_paths, compiler_options, print_excerpt, toolchain_for, warn_if_edited
from .output import print_json, progress
from .shared import CHECK_FAILED, folder_argument, json_option

_COLOURS = {"passed": "green", "failed": "red", "skipped": "yellow"}


@click.command()
@folder_argument
@compiler_options
@click.option("--backend", metavar="NAME", help="Test this path alone. Default: every path.")
@click.option(
    "--runner",
    metavar="COMMAND",
    help="An emulator for the tests. Default: QEMU if need be, else `unicorn`.",
)
@json_option
def verify(
    folder: Path,
    cc: str | None,
    cflags: str | None,
    emulate: str | None,
    backend: str | None,
    runner: str | None,
    as_json: bool,
) -> int:
    """Build the package in DIR elsewhere, and run its tests."""
    from ..toolchain.verify import verify_path

    manifest = read_manifest(folder)
    target = manifest.options.target
    paths = chosen_paths(manifest, backend)
    toolchain = toolchain_for(manifest.options, cc, cflags, runner, emulate)
    edited = warn_if_edited(folder, manifest)

    outcomes = []
    for path in paths:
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
                print_excerpt(outcome.output)

    passed = all(outcome.status != "failed" for outcome in outcomes)
    if as_json:
        print_json(
            {
                "folder": str(folder),
                "ok": passed,
                "target": target.name,
                "cc": shlex.join(toolchain.compiler),
                "cflags": shlex.join(toolchain.flags),
                "runner": shlex.join(toolchain.runner)
                or ("unicorn" if toolchain.processor else None),
                "edited": edited,
                "backends": list(map(asdict, outcomes)),
            }
        )
    return 0 if passed else CHECK_FAILED
