"""The race of unchanged programs, each linked with blst and with the feature blst of pairsmith."""

import hashlib
import shutil
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from . import machine, peers, real_blst
from .contests import Contest, Work, seed
from .entrant import FP_BYTES, Entrant
from .race import Result, check_agreement, race
from .tools import BUILD, HEADERS, WORKERS, built, compiled, files_in, run
from .worker import started

CURVE = "bls12_381"
PROGRAMS = Contest(
    "program",
    (CURVE,),
    "blst",
    (
        Work("commit", "c-kzg: commit to a blob", 1, compared=2),
        Work("verify_proof", "c-kzg: verify a proof", 6, compared=6),
        Work("cell_proofs", "c-kzg: cells and proofs", 1, compared=1, every=2),
        Work("cell_proofs_8", "c-kzg: cells and proofs, precomputation 8", 1, compared=1, every=2),
        Work("verify_blobs", "c-kzg: verify 6 blobs", 2, compared=1),
        Work("verify_cells", "c-kzg: verify 128 cells", 2, compared=1),
        Work("cells", "c-kzg: compute cells", 3, compared=2),
        Work("verify", "The crate: verify", 6),
        Work("verify_batch", "The crate: verify a batch of 64", 1, compared=1),
        Work("verify_aggregate", "The crate: verify an aggregate of 512 keys", 5, compared=1),
    ),
    (),
)
_TRIPLE = "x86_64-unknown-linux-gnu"


def _crate_works() -> Path:
    """The Rust of the crate blst, with its build script replaced so that it brings no C."""
    source, copy = WORKERS / "blst_crate", BUILD / "blst_crate"
    without_script = f"target.{_TRIPLE}.blst.rustc-cfg = ['feature=\"std\"']"

    def build(output: Path) -> None:
        # Cargo writes its lock file beside the manifest, so it gets a copy.
        shutil.copytree(source, copy, dirs_exist_ok=True)
        options = "--release", f"--target={_TRIPLE}", "--target-dir=target"
        run("cargo", "build", *options, "--config", without_script, cwd=copy)
        shutil.copyfile(copy / "target" / _TRIPLE / "release" / "libblst_crate.a", output)

    inputs = [run("rustc", "--version"), without_script, *files_in(source)]
    return built("programs/libblst_crate.a", inputs, build)


def _real_blst() -> Path:
    """All of blst in one object, which stands where an archive would."""
    sources = real_blst.sources(peers.crates()["blst"].folder)
    return compiled("programs/blst.o", "cc", *real_blst.fastest_flags(), "-fPIC", "-r", *sources)


def _linked(library: Path, *macros: str) -> Path:
    """The worker, from objects that were compiled against blst's own headers."""
    kzg = peers.crates()["c-kzg"].folder / "src"
    flags = "-O2", f"-I{kzg}", *real_blst.header_flags(peers.crates()["blst"].folder)
    return compiled(
        f"programs/worker-{hashlib.sha256(bytes(library)).hexdigest()[:8]}",
        "cc",
        *(*flags, *macros, f"-DFP_BYTES={FP_BYTES[CURVE]}"),
        f'-DTRUSTED_SETUP="{kzg}/trusted_setup.txt"',
        *PROGRAMS.server(),
        compiled("programs/ckzg.o", "cc", *flags, "-DNDEBUG", "-c", kzg / "ckzg.c"),
        *(_crate_works(), library, "-pthread", "-ldl", "-lm"),
        headers=HEADERS,
    )


def race_programs(archives: Sequence[Path], works: Sequence[Work], rounds: int) -> list[Result]:
    """A result for each libblst.a, whose prefix is the curve's name, and then one for blst."""
    entrants = [
        Entrant("pairsmith", CURVE, _linked(archive, f"-DBACKEND={CURVE}_backend"), is_peer=False)
        for archive in archives
    ]
    entrants.append(Entrant("blst", CURVE, _linked(_real_blst()), is_peer=True))
    core = machine.cores()[-1]
    with ExitStack() as stack:
        workers = [stack.enter_context(started(each, seed(), core)) for each in entrants]
        check_agreement(workers, works)
        return race(workers, works, rounds)
