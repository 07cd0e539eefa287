"""SPARC V8 without any extension."""

from ...ir.layout import Costs
from ...ir.program import Program
from ..backend import Kernels
from ..target import Target
from .machine import Sparc
from .printing import kernels

COSTS = Costs(word_product=11, word_addition=4, call=14, most_operands=6, inversion_bit=300)


def lower(program: Program, target: Target) -> Kernels:
    return kernels(program, target, Sparc, COSTS)
