"""The AArch64 instructions in use, with the destination as operand 0.

The only flag that matters is c, the carry. A latency is that of a small in-order core.
"""

from ..assembly.code import Opcode

ZERO = "xzr"

MOVE = Opcode("mov {0}, {1}", "wr")
INSERT = Opcode("movk {0}, {1}, lsl {2}", "mrr")
LOAD = Opcode("ldr {0}, {1}", "wr", latency=3)
STORE = Opcode("str {1}, {0}", "rr", is_store=True)
LOAD_PAIR = Opcode("ldp {0}, {1}, {2}", "wwr", latency=4)
STORE_PAIR = Opcode("stp {1}, {2}, {0}", "rrr", is_store=True)
PAGE = Opcode("adrp {0}, PAGE({1})", "wr")
ADD_PAGE_OFFSET = Opcode("add {0}, {0}, PAGE_OFFSET({1})", "mr")
ADD_OFFSET = Opcode("add {0}, {1}, {2}", "wrr")

ADD = Opcode("adds {0}, {1}, {2}", "wrr", sets_flags="c")
SUB = Opcode("subs {0}, {1}, {2}", "wrr", sets_flags="c")
ADC = Opcode("adcs {0}, {1}, {2}", "wrr", reads_flags="c", sets_flags="c")
SBC = Opcode("sbcs {0}, {1}, {2}", "wrr", reads_flags="c", sets_flags="c")
SAVE_CARRY = Opcode("cset {0}, cs", "w", reads_flags="c")
CARRY_IF_NONZERO = Opcode("cmp {0}, #1", "r", sets_flags="c")

AND_SIGN = Opcode("and {0}, {1}, {2}, asr #63", "wrr", latency=2)
LSL = Opcode("lsl {0}, {1}, {2}", "wrr")
LSR = Opcode("lsr {0}, {1}, {2}", "wrr")
EXTRACT = Opcode("extr {0}, {1}, {2}, {3}", "wrrr", latency=2)
"""The low word of high:low, shifted right. Operands: result, high, low, bits."""

MUL = Opcode("mul {0}, {1}, {2}", "wrr", latency=5, multiplier_cycles=3)
UMULH = Opcode("umulh {0}, {1}, {2}", "wrr", latency=6, multiplier_cycles=4)


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("bl {0}", "r" * (1 + arguments) + "w" * results, spoils_flags="c")
