"""Programs that were written against blst, timed with it and with our replacement for it."""

from dataclasses import asdict

from .. import machine, peers
from ..programs import PROGRAMS, race_programs
from ..report import three_figures
from ..tools import RaceError, run
from .commands import blst_archives, compiler_version, version_in
from .measurement import Measurement, Method, Record, Row, Table, code

_ROUNDS = 24


def _take() -> Record:
    archives = blst_archives()
    results = race_programs(list(archives.values()), PROGRAMS.works, _ROUNDS)
    for path, result in zip(archives, results, strict=False):
        if result.path != path:
            raise RaceError(f"this processor does not take the {path} path")
    crates = ", ".join(f"{name} {peers.crates()[name].version}" for name in ("blst", "c-kzg"))
    tools = f"{compiler_version()}, Rust {version_in(run('rustc', '--version'))}; {crates}"
    return Record(list(map(asdict, results)), tools, machine.processor())


def _table(rows: list[Row]) -> Table:
    *ours, blst = rows
    yield "Work", "With blst, µs", *(f"Ratio on {code(row['path'])}" for row in ours)
    for work in PROGRAMS.works:
        time = three_figures(blst["microseconds"][work.name])
        yield work.title, time, *(row["ratio"][work.name] for row in ours)


MEASUREMENTS = (Measurement("blst-programs", Method.TIMED, _take, _table, "AVX2"),)
