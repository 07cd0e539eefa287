"""ARMv7-A: the Thumb-2 of the Cortex-M4, made position-independent.

Thumb-2 rather than ARM code, because only there LDRD and STRD take any two registers.
"""

from ...ir.layout import Costs
from ...ir.program import Program
from ..assembly.code import Register, Symbol
from ..backend import Kernels
from ..target import Target
from . import instructions as arm
from .machine import Dialect
from .printing import kernels
from .umaal import Umaal

COSTS = Costs(word_product=6, word_addition=3, call=20, most_operands=4, inversion_bit=400)

_INLINE_LIMIT = 150


def lower(program: Program, target: Target) -> Kernels:
    return kernels(program, target, Armv7a, COSTS, _INLINE_LIMIT)


class Armv7a(Umaal):
    DIALECT = Dialect(
        title="Thumb-2 with UMAAL",
        unsuitable="__ARM_ARCH_PROFILE == 'M'",
        directives=(".arch armv7-a", ".thumb"),
        macro="RELATIVE(register, symbol) movw register, #:lower16:(symbol - (1f + 4)) ; "
        "movt register, #:upper16:(symbol - (1f + 4)) ; 1: add register, pc",
    )
    STACK_ALIGNMENT = 8

    def load_constant(self, register: Register, value: int | Symbol) -> None:
        if isinstance(value, Symbol):
            self.emit(arm.RELATIVE_ADDRESS, register, value)
        else:
            super().load_constant(register, value)
