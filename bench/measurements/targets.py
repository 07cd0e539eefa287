"""One pairing in each target's assembly, against portable C and against its other paths."""

import shlex
from functools import partial

from pairsmith.cli.building import toolchain_for
from pairsmith.package.folder.manifest import read_manifest
from pairsmith.targets import TARGETS

from .. import models, pipelines
from ..tools import run
from .commands import Counter, compiler_version, package, version_in
from .measurement import Measurement, Method, Record, Row, Table, code

_CURVES = ("bn254_nogami", "bls12_381")
_TARGETS = ("aarch64", "armv7a", "armv5", "x86", "riscv32", "riscv64", "sparcv8", "leon2-ise")


def _portable_twin(target: str) -> str:
    return f"c{TARGETS[target].word_bits}"


def _scalar(target: str, processor: str) -> tuple[str, str]:
    """The options that count a target's scalar code on a processor."""
    return f"--emulate={processor}", f"--backend={TARGETS[target].paths[-1].name}"


def _take_instructions() -> Record:
    counter, rows = Counter(), []
    for curve in _CURVES:
        for target in _TARGETS:
            assembly, portable = (
                counter.count(package(curve, each), "pairing", *_scalar(each, target))["pairing"]
                for each in (target, _portable_twin(target))
            )
            figures = {key: assembly[key] for key in ("instructions", "flash", "stack")}
            rows.append(
                {"curve": curve, "target": target, **figures, "portable": portable["instructions"]}
            )
    return Record(rows, counter.compilers)


def _instructions_table(rows: list[Row]) -> Table:
    yield "Curve", "Target", "Assembly", "Portable C", "Ratio", "Flash, bytes", "Stack, bytes"
    for row in rows:
        counts = row["instructions"], row["portable"], row["instructions"] / row["portable"]
        yield code(row["curve"]), code(row["target"]), *counts, row["flash"], row["stack"]


def _take_cycles(target: str) -> Record:
    rows = []
    for curve in _CURVES:
        folder = package(curve, target)
        assembly = pipelines.model(folder, target)
        portable = pipelines.model(package(curve, _portable_twin(target)), target)
        rows += (
            {"curve": curve, "function": name, "assembly": cycles, "portable": portable[name]}
            for name, cycles in assembly.items()
        )
    compiler = toolchain_for(read_manifest(folder).options, None, None, emulate=target).compiler
    model = f"llvm-mca {version_in(run('llvm-mca', '--version'))}"
    return Record(rows, f"{compiler_version(shlex.join(compiler))}; {model}")


def _cycles_table(rows: list[Row]) -> Table:
    cores = list(rows[0]["assembly"])
    yield "Curve", "Function", *map(code, cores)
    for row in rows:
        cells = (f"{row['assembly'][core]:,} / {row['portable'][core]:,}" for core in cores)
        yield code(row["curve"]), code(row["function"]), *cells


def _take_paths(target: str) -> Record:
    cycles = models.model(package("bls12_381", target), target)
    rows = [{"path": path, "cycles": each} for path, each in cycles.items()]
    return Record(rows, f"llvm-mca {version_in(run(models.LLVM_MCA, '--version'))}")


def _paths_table(target: str, rows: list[Row]) -> Table:
    cores = models.CORES[target]
    yield "Path", *map(code, cores)
    for row in rows:
        thousands = {core: round(cycles / 1000) for core, cycles in row["cycles"].items()}
        yield code(row["path"]), *(thousands.get(core, "") for core in cores)


INSTRUCTIONS = Measurement("instructions", Method.EMULATED, _take_instructions, _instructions_table)
MEASUREMENTS = (
    INSTRUCTIONS,
    *(
        Measurement(f"cycles-{name}", Method.MODELLED, partial(_take_cycles, name), _cycles_table)
        for name in pipelines.CORES
    ),
    *(
        Measurement(
            f"paths-{name}",
            Method.MODELLED,
            partial(_take_paths, name),
            partial(_paths_table, name),
            "llvm-mca 19",
        )
        for name in models.CORES
    ),
)
