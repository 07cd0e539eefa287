"""The AArch64 instructions in use, with the destination as operand 0.

The only flag that matters is c, the carry. A latency is that of a small in-order core.
"""

from ..assembly import meanings
from ..assembly.code import Opcode

ZERO = "xzr"
_PAGE_BYTES = 4096

MOVE = Opcode("mov {0}, {1}", "wr", meanings.move)
INSERT = Opcode("movk {0}, {1}, lsl {2}", "mrr", meanings.insert_half)
LOAD = Opcode("ldr {0}, {1}", "wr", meanings.load, latency=3)
STORE = Opcode("str {1}, {0}", "rr", meanings.store, is_store=True)
LOAD_PAIR = Opcode("ldp {0}, {1}, {2}", "wwr", meanings.load_pair, latency=4)
STORE_PAIR = Opcode("stp {1}, {2}, {0}", "rrr", meanings.store, is_store=True)
PAGE = Opcode("adrp {0}, PAGE({1})", "wr", lambda cpu, symbol: (symbol & -_PAGE_BYTES,))
ADD_PAGE_OFFSET = Opcode(
    "add {0}, {0}, PAGE_OFFSET({1})",
    "mr",
    lambda cpu, page, symbol: meanings.add(cpu, page, symbol & _PAGE_BYTES - 1),
)
ADD_OFFSET = Opcode("add {0}, {1}, {2}", "wrr", meanings.add)

ADD = Opcode("adds {0}, {1}, {2}", "wrr", meanings.add_with_carry, sets_flags="c")
SUB = Opcode("subs {0}, {1}, {2}", "wrr", meanings.subtract_with_carry, sets_flags="c")
ADC = Opcode(
    "adcs {0}, {1}, {2}",
    "wrr",
    meanings.add_with_carry,
    reads_flags="c",
    sets_flags="c",
    carryless=ADD,
)
SBC = Opcode(
    "sbcs {0}, {1}, {2}",
    "wrr",
    meanings.subtract_with_carry,
    reads_flags="c",
    sets_flags="c",
    carryless=SUB,
)
SAVE_CARRY = Opcode("cset {0}, cs", "w", meanings.move, reads_flags="c")
CARRY_IF_NONZERO = Opcode(
    "cmp {0}, #1", "r", lambda cpu, a: meanings.subtract_with_carry(cpu, a, 1)[1:], sets_flags="c"
)

AND_SIGN = Opcode(
    "and {0}, {1}, {2}, asr #63", "wrr", lambda cpu, a, b: (a * (b >> 63),), latency=2
)
LSL = Opcode("lsl {0}, {1}, {2}", "wrr", meanings.shift_left)
LSR = Opcode("lsr {0}, {1}, {2}", "wrr", meanings.shift_right)
EXTRACT = Opcode(
    "extr {0}, {1}, {2}, {3}",
    "wrrr",
    lambda cpu, high, low, bits: meanings.shift_pair(cpu, low, high, bits),
    latency=2,
)
"""The low word of high:low, shifted right. Operands: result, high, low, bits."""

MUL = Opcode("mul {0}, {1}, {2}", "wrr", meanings.low_product, latency=5, multiplier_cycles=3)
UMULH = Opcode("umulh {0}, {1}, {2}", "wrr", meanings.high_product, latency=6, multiplier_cycles=4)


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("bl {0}", "r" * (1 + arguments) + "w" * results, meanings.call, spoils_flags="c")
