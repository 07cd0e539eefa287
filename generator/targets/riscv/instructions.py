"""The RISC-V instructions in use, with the destination as operand 0. There are no flags.

A latency is that of SiFive's 7 series, which issues two instructions at a time, in order.
"""

from dataclasses import replace

from ..assembly.carries import Operator
from ..assembly.code import Opcode

LARGEST_IMMEDIATE = 2047

MOVE = Opcode("mv {0}, {1}", "wr")
LOAD_IMMEDIATE = Opcode("li {0}, {1}", "wr")
LOAD_ADDRESS = Opcode("lla {0}, {1}", "wr")
"""Relative to the program counter, in two instructions."""

LOAD = {4: Opcode("lw {0}, {1}", "wr", latency=3), 8: Opcode("ld {0}, {1}", "wr", latency=3)}
STORE = {
    4: Opcode("sw {1}, {0}", "rr", is_store=True),
    8: Opcode("sd {1}, {0}", "rr", is_store=True),
}
"""By the bytes in a word."""


def _three_operands(mnemonic: str) -> Opcode:
    return Opcode(f"{mnemonic} {{0}}, {{1}}, {{2}}", "wrr")


def _product(mnemonic: str) -> Opcode:
    return replace(_three_operands(mnemonic), latency=3, multiplier_cycles=1)


ON_REGISTERS = {
    Operator.ADD: _three_operands("add"),
    Operator.SUBTRACT: _three_operands("sub"),
    Operator.BELOW: _three_operands("sltu"),
    Operator.AND: _three_operands("and"),
    Operator.XOR: _three_operands("xor"),
    Operator.LOW_PRODUCT: _product("mul"),
    Operator.HIGH_PRODUCT: _product("mulhu"),
}
WITH_IMMEDIATE = {
    Operator.ADD: _three_operands("addi"),
    Operator.BELOW: _three_operands("sltiu"),
    Operator.AND: _three_operands("andi"),
    Operator.SHIFT_LEFT: _three_operands("slli"),
    Operator.SHIFT_RIGHT: _three_operands("srli"),
    Operator.SHIFT_SIGNED: _three_operands("srai"),
}


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("CALL({0})", "r" * (1 + arguments) + "w" * results)
