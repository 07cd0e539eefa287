"""x86-64: every kernel in assembly, once with MULX and ADX and once for any processor."""

from collections import Counter

from ...ir.layout import Costs
from ...ir.program import Program
from ..assembly.listing import template_values
from ..assembly.unit import Unit
from ..backend import Kernels, Source
from ..target import Target
from .machines import Adx, Baseline
from .printing import lines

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


def lower(program: Program, target: Target) -> Kernels:
    sources = [Source("cpu.c", "x86_64/cpu.c.j2", {}), Source("asm.h", "x86_64/asm.h.j2", {})]
    stack_bytes: Counter[str] = Counter()
    for path in target.paths:
        unit = Unit(program, _MACHINES[path.name], COSTS, _INLINE_LIMIT)
        values = template_values(unit, lines) | {"path": path}
        sources.append(Source(f"kernels_{path.name}.S", "x86_64/kernels.S.j2", values))
        stack_bytes |= Counter(unit.stack_bytes)
    return Kernels(sources, stack_bytes)
