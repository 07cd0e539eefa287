"""A statistical test of whether the time of the code in doubles depends on its secrets."""

from collections import defaultdict
from math import sqrt
from statistics import fmean, quantiles, variance
from tempfile import TemporaryDirectory

from .. import machine
from ..tools import ROOT, RaceError, run
from .commands import compiler_version, package
from .measurement import Measurement, Method, Record, Row, Table, code

_CALLS = 30_000
_PERCENTILES = (50, 75, 90, 99)
"""Interrupts give the times a long tail, so the test is repeated on those below each of these."""


def welch_t(first: list[int], second: list[int]) -> float:
    error = sqrt(variance(first) / len(first) + variance(second) / len(second))
    return (fmean(first) - fmean(second)) / error


def _compared(fixed: list[int], random: list[int]) -> Row:
    cuts = quantiles(fixed + random, n=100)
    kept = [
        [[ticks for ticks in each if ticks <= cuts[percentile - 1]] for each in (fixed, random)]
        for percentile in _PERCENTILES
    ]
    # A leak may be so large that a cut leaves only one class.
    usable = [pair for pair in kept if min(map(len, pair)) > 1]
    first, second = map(fmean, usable[-1])
    largest = max(abs(welch_t(*pair)) for pair in usable)
    return {"calls": len(fixed + random), "t": round(largest, 1), "ratio": round(first / second, 5)}


def _take() -> Record:
    folder = package("bls12_381", "x86_64", "--prefix=timed", "--paths=avx2", features="groups")
    flags = "-O2", "-DTIMED_FLOAT_SECRETS", "-DTIMED_PREFER_VECTORS", f"-I{folder}/include"
    with TemporaryDirectory() as scratch:
        sources = ROOT / "bench/workers/timing.c", *folder.glob("src/*.[cS]")
        run("cc", *flags, *sources, "-o", f"{scratch}/timing")
        pinned = "taskset", "--cpu-list", str(machine.cores()[-1])
        path, *lines = run(*pinned, f"{scratch}/timing", str(_CALLS)).splitlines()
    if path != "avx2":
        raise RaceError("this processor does not take the avx2 path")
    samples: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for name, kind, ticks in map(str.split, lines):
        samples[name][int(kind)].append(int(ticks))
    rows = [{"experiment": name, **_compared(*classes)} for name, classes in samples.items()]
    return Record(rows, compiler_version(), machine.processor())


def _table(rows: list[Row]) -> Table:
    yield "Function", "Fixed secret", "Calls", "Fixed time / random time", "Largest Welch's t"
    for row in rows:
        function, fixed = row["experiment"].split("/")
        yield code(function), fixed, row["calls"], f"{row['ratio']:.4f}", f"{row['t']:,.1f}"


MEASUREMENTS = (Measurement("timing-avx2", Method.TIMED, _take, _table, "AVX2"),)
