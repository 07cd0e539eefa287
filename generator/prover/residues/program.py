"""Proves all routines of a program on residues."""

from collections.abc import Mapping

from ...ir.residues.code import Routine
from ...ir.residues.program import ResidueProgram
from .contract import Contract
from .extensions import prove_from_integer, prove_reduction, prove_to_weights
from .kernels import prove_kernel


def prove_routines(
    program: ResidueProgram, printed: Mapping[str, Routine], integer_bytes: int
) -> None:
    """`printed` has each routine as it is written into the package, by its name."""
    contract = Contract(program.tables, program.unit.multiplier)
    from_integer, to_weights = (printed[routine.name] for routine in program.conversions)
    prove_from_integer(from_integer, integer_bytes, contract)
    prove_to_weights(to_weights, contract)
    counts = {routine.name: count for count, routine in program.reductions.items()}
    for name, count in counts.items():
        prove_reduction(printed[name], count, contract)
    for kernel in program.kernels:
        prove_kernel(printed[kernel.routine.name], kernel.formula, contract, counts)
