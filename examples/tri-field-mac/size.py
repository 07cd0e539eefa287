"""Synthesise the unit and two integer-only ones with Yosys, and print their sizes."""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
RTL = sorted(f"rtl/{path.name}" for path in FOLDER.glob("rtl/*.v"))
UNITS = {
    "Tri-field": (RTL, 1),
    "Signed digits, integers only": (RTL, 0),
    "Plain `a * b`, integers only": (["rtl/mac.v", "plain_datapath.v"], 0),
}
"""The sources of each, and its parameter POLYNOMIALS."""

SCRIPTS_FOR_ABC = {"delay": None, "area": "strash; dc2; dch; amap -m"}
"""By what the mapping is to save. Yosys's own script saves delay first."""
TRANSISTORS_IN_A_NAND = 4


def synthesise(yosys: str, sources: list[str], polynomials: int, goal: str) -> tuple[int, int, int]:
    """Gate equivalents with the flip-flops, the flip-flops, and the gates on the longest path."""
    with tempfile.TemporaryDirectory() as scratch:
        mapping = "abc -g cmos"
        if script := SCRIPTS_FOR_ABC[goal]:
            Path(scratch, "map.abc").write_text(script + "\n")
            mapping += f" -script {scratch}/map.abc"
        steps = [
            f"read_verilog -Irtl {' '.join(sources)}",
            f"chparam -set POLYNOMIALS {polynomials} mac",
            "hierarchy -top mac",
            "proc",
            "select -assert-none t:$*latch*",
            "synth -flatten -noabc -top mac",
            "check -assert",
            "dffunmap",  # Enables and resets become gates, which are counted.
            mapping,
            "opt_clean",
            f"tee -o {scratch}/report stat -tech cmos",
            f"tee -a {scratch}/report ltp -noff",
        ]
        if subprocess.run([yosys, "-q", "-p", "; ".join(steps)], cwd=FOLDER).returncode:
            raise SystemExit("error: Yosys found a fault, a latch or a loop; see above")
        report = Path(scratch, "report").read_text()
    transistors = _number(r"transistors: +(\d+)$", report)
    flip_flops = _number(r"\$_DFF_P_ +(\d+)|(\d+) +\$_DFF_P_", report)
    return round(transistors / TRANSISTORS_IN_A_NAND), flip_flops, _number(r"length=(\d+)", report)


def _number(pattern: str, report: str) -> int:
    if not (match := re.search(pattern, report, re.MULTILINE)):
        raise SystemExit(f"error: nothing like {pattern} in Yosys's report:\n{report}")
    return int(match[match.lastindex or 0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--yosys", default="yosys")
    parser.add_argument("goals", nargs="+", choices=SCRIPTS_FOR_ABC)
    arguments = parser.parse_args()
    print("| Unit | Mapped for | Gate equivalents | Flip-flops | Depth in gates |")
    print("|---|---|---|---|---|")
    for goal in arguments.goals:
        for name, (sources, polynomials) in UNITS.items():
            gates, flip_flops, depth = synthesise(arguments.yosys, sources, polynomials, goal)
            print(f"| {name} | {goal} | {gates:,} | {flip_flops} | {depth} |", flush=True)


if __name__ == "__main__":
    main()
