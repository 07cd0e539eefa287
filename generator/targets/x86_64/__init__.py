"""x86-64: every kernel in assembly, once with MULX and ADX and once for any processor."""

from ...ir.layout import Costs
from ...ir.program import Program
from ..assembly.unit import Unit
from ..backend import Source
from ..target import Target
from .machines import Adx, Baseline
from .printing import listing

COSTS = Costs(
    word_product=14,
    word_addition=2,
    call=10,
    most_operands=5,
    inversion_bit=240,
    folds=True,
)

_MACHINES = {"adx": Adx, "baseline": Baseline}
_INLINE_LIMIT = 620


def sources(program: Program, target: Target, prefix: str) -> list[Source]:
    files = [Source("cpu.c", "x86_64/cpu.c.j2", {}), Source("asm.h", "x86_64/asm.h.j2", {})]
    for path in target.paths:
        unit = Unit(program.kernels, program.layout, _MACHINES[path.name], COSTS, _INLINE_LIMIT)
        tables = {
            symbol.name: [f"{word:#018x}" for word in words]
            for words, symbol in unit.constants.tables.items()
        }
        values = {"path": path, "routines": list(map(listing, unit.routines)), "tables": tables}
        files.append(Source(f"kernels_{path.name}.S", "x86_64/kernels.S.j2", values))
    return files
