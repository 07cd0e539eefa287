"""Generating packages, and building their workers."""

import hashlib
import json
import os
import re
import shlex
import sysconfig
from pathlib import Path

from .entrant import FP_BYTES, Entrant
from .tools import ROOT, WORKERS, RaceError, built, compiled, files_in, run


def generated(curve: str) -> Path:
    """A package for a preset, generated anew whenever the generator has changed."""
    pairsmith = os.path.join(sysconfig.get_path("scripts"), "pairsmith")
    command = [pairsmith, "generate", curve, "--features", "pairing"]
    return built(
        f"packages/{curve}",
        [*command, *files_in(ROOT / "generator", ROOT / "params")],
        lambda folder: run(*command, "--force", "-o", folder),
    )


def curve_of(folder: Path) -> str:
    """The curve of a package, which must be one that the peers have."""
    try:
        curve = str(json.loads((folder / "pairsmith.json").read_text())["parameters"]["name"])
    except (OSError, ValueError, KeyError) as error:
        raise RaceError(f"{folder} has no readable pairsmith.json: {error}") from None
    if curve not in FP_BYTES:
        raise RaceError(f"no peer has {curve}, the curve of {folder}; use {', '.join(FP_BYTES)}")
    return curve


def enter(name: str, folder: Path, compiler: str, flags: str) -> Entrant:
    """Build a package's worker. In `flags`, -DP_ stands for the package's macro prefix."""
    curve = curve_of(folder)
    header = next((folder / "include").glob("*.h"), None)
    if header is None:
        raise RaceError(f"{folder} has no header in include/")
    own_flags = [re.sub("^-DP_", f"-D{header.stem.upper()}_", flag) for flag in shlex.split(flags)]
    sources = files_in(folder / "src")
    variant = hashlib.sha256(repr((folder.resolve(), compiler, flags)).encode()).hexdigest()[:8]
    program = compiled(
        f"pairsmith/{curve}-{variant}",
        compiler,
        *("-O2", *own_flags, f"-I{header.parent}", f"-DFP_BYTES={FP_BYTES[curve]}"),
        *(f"-DPREFIX={header.stem}", f"-DHEADER=<{header.name}>"),
        *(WORKERS / "serve.c", WORKERS / "pairsmith.c"),
        *(source for source in sources if source.suffix in (".c", ".S")),
        headers=[header, WORKERS / "entrant.h", *sources],
    )
    return Entrant(name, curve, program, is_peer=False)
