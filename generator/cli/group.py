"""The list of commands. Their modules import Sage and Jinja only once a command needs them."""

import click

from .. import __version__
from .bench import bench
from .catalogue import curves, targets
from .cost import cost
from .generate import generate
from .kat import kat
from .regenerate import regenerate
from .search import search
from .validate import validate
from .verify import verify


@click.group(
    commands=[curves, targets, validate, generate, regenerate, kat, verify, bench, cost, search],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit status: 0 done, 1 a check failed, 2 bad usage or bad parameters.",
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def pairsmith() -> None:
    """Generate a standalone C and assembly library for a cryptographic pairing.

    \b
    Start with:
      pairsmith generate bls12_381 -o out && make -C out test
    """
