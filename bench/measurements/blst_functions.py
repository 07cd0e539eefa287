"""Each function of blst's headers, timed in the real blst and in our replacement for it."""

from pathlib import Path
from statistics import median

from .. import machine, peers, real_blst
from ..report import three_figures
from ..tools import HEADERS, WORKERS, RaceError, built, compiled, run
from .commands import blst_archives, compiler_version
from .measurement import Measurement, Method, Record, Row, Table, code

_SHOWN_ABOVE = 1.05
"""The table leaves out smaller ratios, which are within the noise of the race."""


def _program(path: str, archive: Path) -> Path:
    crate, flags = peers.crates()["blst"].folder, real_blst.fastest_flags()
    real = built(
        "renamed/real_blst.o",
        [run("cc", "--version"), *flags, *real_blst.sources(crate), Path(real_blst.__file__)],
        lambda output: real_blst.build_renamed(crate, output, "cc", *flags),
    )
    return compiled(
        f"blst-functions-{path}",
        "cc",
        *("-O2", "-falign-loops=64", f"-I{real.parent}", *real_blst.header_flags(crate)),
        *(*sorted(WORKERS.glob("blst_functions*.c")), real, archive),
        "-lm",
        headers=HEADERS,
    )


def _take() -> Record:
    """A row has the name of a call, blst's best time, and for each path the ratio in its run."""
    programs = {path: _program(path, archive) for path, archive in blst_archives().items()}
    rows: dict[str, Row] = {}
    for path, program in programs.items():
        for line in run("taskset", "-c", str(machine.cores()[-1]), program).splitlines():
            name, theirs, _, ratio = map(str.strip, line.split("\t"))
            row = rows.setdefault(name, {"call": name, "nanoseconds": float(theirs), "ratio": {}})
            row["nanoseconds"] = min(row["nanoseconds"], float(theirs))
            row["ratio"][path] = float(ratio)
    blst = peers.crates()["blst"]
    functions = {name for name in real_blst.declared_names(blst.folder) if name.islower()}
    if missing := functions - {name.partition(",")[0] for name in rows}:
        raise RaceError(f"the race does not time {', '.join(sorted(missing))}")
    tools = f"{compiler_version()}; blst {blst.version}"
    return Record(list(rows.values()), tools, machine.processor())


def _table(rows: list[Row]) -> Table:
    paths = list(rows[0]["ratio"])
    yield "Call", "In blst, ns", *(f"Ratio on {code(path)}" for path in paths)
    medians = (median(row["ratio"][path] for row in rows) for path in paths)
    yield f"The median of {len(rows)} calls", "", *medians
    for row in sorted(rows, key=_worst_ratio, reverse=True):
        if _worst_ratio(row) > _SHOWN_ABOVE:
            function, comma, size = row["call"].partition(",")
            time = three_figures(row["nanoseconds"])
            yield f"{code(function)}{comma}{size}", time, *row["ratio"].values()


def _worst_ratio(row: Row) -> float:
    return float(max(row["ratio"].values()))


MEASUREMENTS = (Measurement("blst-functions", Method.TIMED, _take, _table, "AVX2"),)
