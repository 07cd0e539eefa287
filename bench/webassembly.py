"""The race in WebAssembly under Node.js, against mcl-wasm."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from pairsmith.targets import TARGETS

from . import packages
from .contests import PAIRINGS
from .entrant import Entrant
from .tools import WORKERS, built, files_in, run

TARGET = "wasm32"
_SOURCE = WORKERS / "wasm"


def compiler() -> str:
    sandbox = TARGETS[TARGET].sandbox
    assert sandbox
    return " ".join(["clang", f"--target={sandbox.triple}", *sandbox.flags, *sandbox.link_flags])


def enter(name: str, folder: Path, cc: str, flags: str) -> Entrant:
    """A package, as a program for WASI that its own script runs."""
    script = next(folder.glob("*.mjs"))
    entrant = packages.enter(name, folder, PAIRINGS, cc, flags)
    return replace(entrant, runner=("node", "--no-warnings", str(script)))


def peer(curve: str) -> Entrant:
    def install(folder: Path) -> None:
        shutil.copytree(_SOURCE, folder, dirs_exist_ok=True)
        run("npm", "install", "--no-package-lock", cwd=folder)

    folder = built("mcl-wasm", files_in(_SOURCE), install)
    # As in a package's script, V8 optimises all code before it runs any.
    return Entrant("mcl-wasm", curve, folder / "mcl.cjs", True, ("node", "--no-liftoff"))


def versions() -> dict[str, str]:
    pinned = json.loads((_SOURCE / "package.json").read_text())["dependencies"]
    return {**pinned, "Node.js": run("node", "--version").strip().removeprefix("v")}
