"""The x86-64 instructions in use, in AT&T syntax, with the destination as operand 0.

The flags are c (carry) and o (overflow).
"""

from ..assembly.code import Opcode

MOVE = Opcode("movq {1}, {0}", "ws")
STORE = Opcode("movq {1}, {0}", "rr")
MOVE_WIDE = Opcode("movabsq {1}, {0}", "wr")
LEA = Opcode("leaq {1}, {0}", "wr")
CLEAR = Opcode("xorq {0}, {0}", "w", sets_flags="co")

ADD = Opcode("addq {1}, {0}", "ms", sets_flags="c", spoils_flags="o")
SUB = Opcode("subq {1}, {0}", "ms", sets_flags="c", spoils_flags="o")
ADC = Opcode("adcq {1}, {0}", "ms", reads_flags="c", sets_flags="c", spoils_flags="o")
SBB = Opcode("sbbq {1}, {0}", "ms", reads_flags="c", sets_flags="c", spoils_flags="o")
CARRY_TO_MASK = Opcode("sbbq {0}, {0}", "w", reads_flags="c", spoils_flags="co")

AND = Opcode("andq {1}, {0}", "ms", spoils_flags="co")
SHR = Opcode("shrq {1}, {0}", "mr", spoils_flags="co")
SAR = Opcode("sarq {1}, {0}", "mr", spoils_flags="co")
SHRD = Opcode("shrdq {2}, {1}, {0}", "mrr", spoils_flags="co")

IMUL = Opcode("imulq {1}, {0}", "ms", spoils_flags="co")
MUL = Opcode("mulq {2}", "mws", spoils_flags="co")
"""rdx:rax = rax * source. Operands: rax, rdx, source."""

MULX = Opcode("mulxq {3}, {0}, {1}", "wwrs")
"""high:low = rdx * source. Operands: low, high, rdx, source."""
ADCX = Opcode("adcxq {1}, {0}", "ms", reads_flags="c", sets_flags="c")
ADOX = Opcode("adoxq {1}, {0}", "ms", reads_flags="o", sets_flags="o")


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("call {0}", "r" * (1 + arguments) + "w" * results, spoils_flags="co")
