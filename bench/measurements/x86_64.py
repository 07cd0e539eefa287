"""Times on x86-64: the races against other libraries, the floor, and long products."""

import json
import sys
from functools import partial
from itertools import groupby

from .. import floor, machine, webassembly
from ..contests import PAIRINGS, PROTOCOLS
from ..tools import ROOT, RaceError, run
from .commands import compiler_version, operations, package, report
from .measurement import Measurement, Method, Record, Row, Table, code

OURS = "pairsmith"
_FLAGS = {
    "avx512": "",
    "avx2": "-DP_NO_AVX512",
    "adx": "-DP_NO_AVX2",
    "simd128": "",
}
_FLOOR_CURVES = ("bn254_nogami", "alt_bn128", "bls12_381", "bls12_377", "bn446", "bn462", "bn638")
_LONG_PRODUCTS = (100, 1000, 10_000)


def _race(path: str, *options: str) -> Record:
    command = [sys.executable, "-m", "bench", *options, f"--cflags={_FLAGS[path]}", "--json"]
    race = json.loads(run(*command, cwd=ROOT))
    if any(row["path"] != path for row in race["results"] if row["entrant"] == OURS):
        raise RaceError(f"this processor does not take the {path} path")
    compiler = compiler_version(webassembly.compiler() if "--wasm" in options else "cc")
    peers = ", ".join(f"{name} {version}" for name, version in race["peers"].items())
    return Record(race["results"], f"{compiler}; {peers}", race["processor"])


def _time(row: Row, work: str) -> str:
    """Microseconds, and for pairsmith the ratio to the fastest peer."""
    time = f"{row['microseconds'][work]:,.0f}"
    return f"{time} (**{row['ratio'][work]:.2f}**)" if row["entrant"] == OURS else time


def _pairings_table(rows: list[Row]) -> Table:
    works = [work for work in PAIRINGS.works if work.name in rows[0]["microseconds"]]
    yield "Curve", "Library", *(work.title for work in works)
    for curve, entrants in groupby(rows, lambda row: row["curve"]):
        for row in entrants:
            first_cell = code(curve) if row["entrant"] == OURS else ""
            yield first_cell, row["entrant"], *(_time(row, work.name) for work in works)


def _ratios_table(rows: list[Row]) -> Table:
    ours = [row for row in rows if row["entrant"] == OURS]
    yield "Ratio to the fastest peer", *(code(row["curve"]) for row in ours)
    yield "Pairing", *(row["ratio"]["pairing"] for row in ours)


def _protocols_table(rows: list[Row]) -> Table:
    yield "Library", *(work.title for work in PROTOCOLS.works)
    for row in rows:
        name = f"{OURS}, {code(row['path'])}" if row["entrant"] == OURS else row["entrant"]
        yield name, *(_time(row, work.name) for work in PROTOCOLS.works)


def _timed_here(rows: list[Row]) -> Record:
    return Record(rows, compiler_version(), machine.processor())


def _take_floor() -> Record:
    return _timed_here([floor.measure(curve) for curve in _FLOOR_CURVES])


def _floor_table(rows: list[Row]) -> Table:
    times = "Those alone, µs", "Pairing, µs", "Ratio", "ns per limb product"
    yield "Curve", "Products", "Reductions", *times
    for row in rows:
        curve, *figures = row.values()
        yield code(curve), *figures


def _take_long_products() -> Record:
    forms = ("projective", "affine")
    folders = [package("bn254_nogami", "x86_64", f"--coordinates={form}") for form in forms]
    options = ["--backend=adx", "--only=pairing_product", *(f"--pairs={n}" for n in _LONG_PRODUCTS)]
    rows: dict[int, Row] = {n: {"pairs": n} for n in _LONG_PRODUCTS}
    for each in report("bench", *folders, *options)["packages"]:
        for call in operations(each):
            rows[call["pairs"]][each["coordinates"]] = round(call["nanoseconds"] / 1000)
    return _timed_here(list(rows.values()))


def _long_products_table(rows: list[Row]) -> Table:
    yield "Pairs", "Projective, µs per pair", "Affine, µs per pair"
    for row in rows:
        yield row["pairs"], *(round(row[form] / row["pairs"]) for form in ("projective", "affine"))


_IFMA, _ADX = "AVX-512 IFMA", "ADX"
PAIRINGS_AVX512 = Measurement(
    "pairings-avx512", Method.TIMED, partial(_race, "avx512", "--parts"), _pairings_table, _IFMA
)
PAIRINGS_AVX2 = Measurement(
    "pairings-avx2", Method.TIMED, partial(_race, "avx2", "--parts"), _pairings_table, "AVX2"
)
PAIRINGS_WASM = Measurement(
    "pairings-wasm", Method.TIMED, partial(_race, "simd128", "--wasm"), _pairings_table
)
PAIRINGS_ADX = Measurement(
    "pairings-adx", Method.TIMED, partial(_race, "adx", "--parts"), _pairings_table, _ADX
)
PROTOCOLS_AVX512 = Measurement(
    "protocols-avx512",
    Method.TIMED,
    partial(_race, "avx512", "--protocols"),
    _protocols_table,
    _IFMA,
)
MEASUREMENTS = (
    PAIRINGS_AVX512,
    Measurement(
        "pairings-avx512-intel",
        Method.TIMED,
        PAIRINGS_AVX512.take,
        _ratios_table,
        f"Intel's {_IFMA}",
    ),
    PAIRINGS_AVX2,
    PAIRINGS_WASM,
    PAIRINGS_ADX,
    PROTOCOLS_AVX512,
    Measurement(
        "protocols-avx2",
        Method.TIMED,
        partial(_race, "avx2", "--protocols"),
        _protocols_table,
        "AVX2",
    ),
    Measurement(
        "protocols-adx", Method.TIMED, partial(_race, "adx", "--protocols"), _protocols_table, _ADX
    ),
    Measurement("floor", Method.TIMED, _take_floor, _floor_table, _ADX),
    Measurement("long-products", Method.TIMED, _take_long_products, _long_products_table, _ADX),
)
