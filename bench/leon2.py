"""The tables of docs/leon2.md: modelled cycles on both SPARC targets, beside the paper's."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

TARGETS = ("sparcv8", "leon2-ise")


@dataclass(frozen=True)
class Row:
    field: str
    keys: str
    """The lines of a parameter file."""
    third: str
    """The function in the paper's third column."""
    table_3: tuple[int, int, int]
    table_4: tuple[int, int, int]


def _binary(m: int, table_3: tuple[int, int, int], table_4: tuple[int, int, int]) -> Row:
    return Row(f"F2^{m}", f'family = "eta2"\nm = {m}', "fp_sqr", table_3, table_4)


def _ternary(m: int, table_3: tuple[int, int, int], table_4: tuple[int, int, int]) -> Row:
    return Row(f"F3^{m}", f'family = "eta3"\nm = {m}', "fp_cube", table_3, table_4)


def _prime(bits: int, u: str, table_3: tuple[int, int, int], table_4: tuple[int, int, int]) -> Row:
    return Row(f"Fp, {bits} bits", f'family = "bn"\nu = "{u}"', "fp_sqr", table_3, table_4)


ROWS = (
    _binary(163, (162, 4978, 1468), (65, 415, 166)),
    _binary(233, (197, 7010, 1463), (81, 634, 207)),
    _binary(283, (215, 14531, 1861), (89, 778, 244)),
    _binary(353, (275, 14154, 2359), (113, 1238, 311)),
    _binary(457, (323, 21496, 2840), (137, 1806, 378)),
    _binary(557, (413, 42863, 3264), (161, 2545, 508)),
    _ternary(79, (96, 8992, 1360), (65, 422, 475)),
    _ternary(97, (116, 13460, 1448), (85, 637, 593)),
    _ternary(163, (156, 26779, 1996), (125, 1257, 927)),
    _ternary(193, (176, 35690, 2251), (125, 1295, 984)),
    _ternary(239, (196, 39855, 2448), (165, 2069, 1261)),
    _ternary(353, (276, 79195, 3650), (245, 4247, 1896)),
    _prime(160, "-(2^39 - 2^37 - 2^10 - 1)", (69, 1183, 1183), (68, 498, 498)),
    _prime(192, "2^47 - 2^45 + 2^22 - 2^2 - 1", (80, 1334, 1334), (80, 574, 574)),
    _prime(224, "-(2^55 - 2^53 - 2^51 - 1)", (92, 1618, 1618), (92, 759, 759)),
    _prime(256, "2^63 - 2^61 - 2^35 - 1", (104, 1907, 1907), (104, 913, 913)),
    _prime(384, "2^95 - 2^93 - 2^90 - 2^27 - 1", (152, 3866, 3866), (152, 1883, 1883)),
    _prime(512, "-(2^127 - 2^125 + 2^91 + 2^52 + 1)", (200, 6254, 6089), (200, 3094, 3094)),
)


def _pairsmith(*arguments: object) -> str:
    command = [sys.executable, "-m", "pairsmith", *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(result.stderr)
    return result.stdout


def _cycles(row: Row, target: str, functions: Sequence[str]) -> list[int]:
    with TemporaryDirectory() as folder:
        file, package = Path(folder, "curve.toml"), Path(folder, "package")
        file.write_text(row.keys)
        options = ("--target", target, "--features", "pairing", "--allow-insecure")
        _pairsmith("generate", file, "-o", package, *options)
        report = json.loads(_pairsmith("bench", package, "--only", ",".join(functions), "--json"))
    cycles = {each["name"]: each["cycles"] for each in report["backends"][0]["operations"]}
    return [cycles[name] for name in functions]


def main() -> None:
    for target in TARGETS:
        print(f"\n{target}\n\n| Field | Add | Multiply | Square or cube | Pairing |\n{'|---' * 5}|")
        for row in ROWS:
            *ours, pairing = _cycles(row, target, ("fp_add", "fp_mul", row.third, "pairing"))
            theirs = row.table_3 if target == TARGETS[0] else row.table_4
            cells = (f"{our:,} ({their:,})" for our, their in zip(ours, theirs, strict=True))
            print(f"| {row.field} | {' | '.join(cells)} | {pairing:,} |", flush=True)


if __name__ == "__main__":
    main()
