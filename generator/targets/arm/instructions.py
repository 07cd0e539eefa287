"""The ARM and Thumb instructions in use, in unified syntax, with the destination as operand 0.

The only flag that matters is c, the carry.
"""

from ..assembly.code import Opcode

MOVE = Opcode("mov {0}, {1}", "wr")
MOVE_BYTE = Opcode("movs {0}, {1}", "wr")
"""An immediate below 256, which leaves the carry alone."""
LOAD = Opcode("ldr {0}, {1}", "wr")
STORE = Opcode("str {1}, {0}", "rr")

ADD = Opcode("adds {0}, {0}, {1}", "mr", sets_flags="c")
SUB = Opcode("subs {0}, {0}, {1}", "mr", sets_flags="c")
ADC = Opcode("adcs {0}, {0}, {1}", "mr", reads_flags="c", sets_flags="c")
SBC = Opcode("sbcs {0}, {0}, {1}", "mr", reads_flags="c", sets_flags="c")
CARRY_TO_MASK = Opcode("sbcs {0}, {0}, {0}", "w", reads_flags="c", spoils_flags="c")
MASK_TO_CARRY = Opcode("rsbs {0}, {0}, #0", "m", sets_flags="c")

AND = Opcode("ands {0}, {0}, {1}", "mr")
OR = Opcode("orrs {0}, {0}, {1}", "mr")
LSL = Opcode("lsls {0}, {1}, {2}", "wrr", spoils_flags="c")
LSR = Opcode("lsrs {0}, {1}, {2}", "wrr", spoils_flags="c")
ASR = Opcode("asrs {0}, {1}, {2}", "wrr", spoils_flags="c")
ADD_KEEPING_FLAGS = Opcode("add {0}, {0}, {1}", "mr")
ADD_STACK_POINTER = Opcode("add {0}, sp, {0}", "m")
FRAME_ADDRESS = Opcode("add {0}, sp, {1}", "wr")
RELATIVE_ADDRESS = Opcode("RELATIVE({0}, {1})", "wr")
"""A macro: a symbol's address, by its distance from the code."""

# ARM
OR_KEEPING_FLAGS = Opcode("orr {0}, {0}, {1}", "mr")
UMLAL = Opcode("umlal {0}, {1}, {2}, {3}", "mmrr")
"""high:low += a * b. Operands: low, high, a, b."""
KEEP = Opcode("", "r")
"""No instruction. Before ARMv6 a product must not overwrite its first factor, so this reads it."""

# Thumb-2, and some of them ARM too
MOVE_HALF = Opcode("movw {0}, {1}", "wr")
MOVE_TOP = Opcode("movt {0}, {1}", "mr")
ADDRESS_LOW = Opcode("movw {0}, #:lower16:{1}", "wr")
ADDRESS_HIGH = Opcode("movt {0}, #:upper16:{1}", "mr")
ADD_OFFSET = Opcode("add {0}, {1}, {2}", "wrr")
LOAD_PAIR = Opcode("ldrd {0}, {1}, {2}", "wwr")
STORE_PAIR = Opcode("strd {1}, {2}, {0}", "rrr")
MUL = Opcode("mul {0}, {1}, {2}", "wrr")
UMULL = Opcode("umull {0}, {1}, {2}, {3}", "wwrr")
UMAAL = Opcode("umaal {0}, {1}, {2}, {3}", "mmrr")
"""high:low = a * b + low + high. Operands: low, high, a, b."""

# Thumb-1
LITERAL = Opcode("LITERAL({0}, {1})", "wr")
"""A macro: the load of a word that lies in the code, and a branch over that word."""
LOAD_HALF = Opcode("ldrh {0}, {1}", "wr")
LOW_HALF = Opcode("uxth {0}, {1}", "wr")
MULS = Opcode("muls {0}, {1}, {0}", "mr")


def transfer_list(is_load: bool, count: int, *, advances: bool) -> Opcode:
    """Operands: the pointer, then the registers in rising order."""
    registers = ", ".join(f"{{{index + 1}}}" for index in range(count))
    text = f"{'ldm' if is_load else 'stm'} {{0}}{'!' * advances}, {{{{{registers}}}}}"
    return Opcode(text, ("m" if advances else "r") + ("w" if is_load else "r") * count)


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("bl {0}", "r" * (1 + arguments) + "w" * results, spoils_flags="c")
