"""The x86 instructions in use, in AT&T syntax, with the destination as operand 0.

A question mark stands for the suffix of the word size. The flags are c (carry) and o (overflow).
"""

from ..assembly import meanings
from ..assembly.code import Opcode

MOVE = Opcode("mov? {1}, {0}", "ws", meanings.move)
STORE = Opcode("mov? {1}, {0}", "rr", meanings.store)
MOVE_WIDE = Opcode("movabs? {1}, {0}", "wr", meanings.move)
LEA = Opcode("lea? {1}, {0}", "wr", meanings.move)
LEA_SUM = Opcode("lea? ({1},{2}), {0}", "wrr", meanings.add)
"""An addition that leaves the flags alone."""
TABLE_ADDRESS = Opcode("TABLE_ADDRESS({1}, {0})", "wr", meanings.move)
"""A macro, since 32-bit code cannot name the program counter."""
CLEAR = Opcode("xor? {0}, {0}", "w", lambda cpu: (0, 0, 0), sets_flags="co")

ADD = Opcode("add? {1}, {0}", "ms", meanings.add_with_carry, sets_flags="c", spoils_flags="o")
SUB = Opcode("sub? {1}, {0}", "ms", meanings.subtract_with_borrow, sets_flags="c", spoils_flags="o")
ADC = Opcode(
    "adc? {1}, {0}",
    "ms",
    meanings.add_with_carry,
    reads_flags="c",
    sets_flags="c",
    spoils_flags="o",
    carryless=ADD,
)
SBB = Opcode(
    "sbb? {1}, {0}",
    "ms",
    meanings.subtract_with_borrow,
    reads_flags="c",
    sets_flags="c",
    spoils_flags="o",
    carryless=SUB,
)
MASK_TO_CARRY = Opcode(
    "bt? $0, {0}", "s", lambda cpu, a: (a % 2,), sets_flags="c", spoils_flags="o"
)
CARRY_TO_MASK = Opcode(
    "sbb? {0}, {0}",
    "w",
    lambda cpu, carry: (carry * (cpu.base - 1),),
    reads_flags="c",
    spoils_flags="co",
)

AND = Opcode("and? {1}, {0}", "ms", meanings.bitwise_and, spoils_flags="co")
SHR = Opcode("shr? {1}, {0}", "mr", meanings.shift_right, spoils_flags="co")
SAR = Opcode("sar? {1}, {0}", "mr", meanings.shift_signed, spoils_flags="co")
SHRD = Opcode("shrd? {2}, {1}, {0}", "mrr", meanings.shift_pair, spoils_flags="co")

IMUL = Opcode("imul? {1}, {0}", "ms", meanings.low_product, spoils_flags="co")
MUL = Opcode("mul? {2}", "mws", meanings.product, spoils_flags="co")
"""rdx:rax = rax * source. Operands: rax, rdx, source."""

MULX = Opcode("mulx? {3}, {0}, {1}", "wwrs", meanings.product)
"""high:low = rdx * source. Operands: low, high, rdx, source."""
ADCX = Opcode("adcx? {1}, {0}", "ms", meanings.add_with_carry, reads_flags="c", sets_flags="c")
ADOX = Opcode("adox? {1}, {0}", "ms", meanings.add_with_carry, reads_flags="o", sets_flags="o")


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode(
        "call {0}", "r" * (1 + arguments) + "w" * results, meanings.call, spoils_flags="co"
    )
