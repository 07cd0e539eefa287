"""`pairsmith kat`."""

from pathlib import Path

import click

from .. import __version__
from ..errors import Refusal
from ..package.layout import TESTS
from ..package.manifest import MAX_COUNT, MAX_SEED, Manifest, Sampling, read_manifest
from ..package.writer import check_destination, write_package
from .output import progress
from .shared import folder_argument, force_option, json_option, recorded_curve, report_written


@click.command()
@folder_argument
@click.option(
    "--seed",
    metavar="N",
    type=click.IntRange(0, MAX_SEED),
    help="Seeds the random inputs. Default: the manifest's.",
)
@click.option(
    "--count",
    metavar="N",
    type=click.IntRange(1, MAX_COUNT),
    help="Scales the number of random cases; the edge cases stay. Default: the manifest's.",
)
@force_option
@json_option
def kat(folder: Path, seed: int | None, count: int | None, force: bool, as_json: bool) -> None:
    """Write the known-answer tests of the package in DIR anew.

    Only tests/ and the manifest change, so edits to the library stay.
    """
    recorded = read_manifest(folder)
    _check_library_is_current(folder, recorded)
    sampling = Sampling(
        seed=recorded.sampling.seed if seed is None else seed,
        count=recorded.sampling.count if count is None else count,
    )
    kept = {name: known for name, known in recorded.files.items() if not name.startswith(TESTS)}
    check_destination(folder, recorded.files.keys() - kept.keys(), force=force)

    curve = recorded_curve(folder, recorded)
    with progress("Computing known answers"):
        from ..package.contents import known_answer_files, make_manifest

        files = known_answer_files(curve, recorded.options, sampling)
    manifest = make_manifest(curve, recorded.options, sampling, files, kept)
    report_written(folder, manifest, write_package(folder, files, manifest, force=force), as_json)


def _check_library_is_current(folder: Path, recorded: Manifest) -> None:
    """One manifest could not describe new tests beside a library made from other inputs."""
    if recorded.edited:
        reason = "its manifest was edited since the library was generated"
    elif recorded.version != __version__:
        reason = f"it was written by pairsmith {recorded.version}, and this is {__version__}"
    else:
        return
    raise Refusal(str(folder), reason, f"First run: pairsmith regenerate {folder}")
