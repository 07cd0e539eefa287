"""The RISC-V instructions in use, with the destination as operand 0. There are no flags.

A latency is that of SiFive's 7 series, which issues two instructions at a time, in order.
"""

from dataclasses import replace

from ..assembly import meanings
from ..assembly.carries import Operator
from ..assembly.code import Opcode

LARGEST_IMMEDIATE = 2047

MOVE = Opcode("mv {0}, {1}", "wr", meanings.move)
LOAD_IMMEDIATE = Opcode("li {0}, {1}", "wr", meanings.move)
LOAD_ADDRESS = Opcode("lla {0}, {1}", "wr", meanings.move)
"""Relative to the program counter, in two instructions."""

LOAD = {
    4: Opcode("lw {0}, {1}", "wr", meanings.load, latency=3),
    8: Opcode("ld {0}, {1}", "wr", meanings.load, latency=3),
}
STORE = {
    4: Opcode("sw {1}, {0}", "rr", meanings.store, is_store=True),
    8: Opcode("sd {1}, {0}", "rr", meanings.store, is_store=True),
}
"""By the bytes in a word."""


def _three_operands(mnemonic: str, meaning: meanings.Meaning) -> Opcode:
    return Opcode(f"{mnemonic} {{0}}, {{1}}, {{2}}", "wrr", meaning)


def _product(mnemonic: str, meaning: meanings.Meaning) -> Opcode:
    return replace(_three_operands(mnemonic, meaning), latency=3, multiplier_cycles=1)


ON_REGISTERS = {
    Operator.ADD: _three_operands("add", meanings.add),
    Operator.SUBTRACT: _three_operands("sub", meanings.subtract),
    Operator.BELOW: _three_operands("sltu", meanings.below),
    Operator.AND: _three_operands("and", meanings.bitwise_and),
    Operator.XOR: _three_operands("xor", meanings.bitwise_xor),
    Operator.LOW_PRODUCT: _product("mul", meanings.low_product),
    Operator.HIGH_PRODUCT: _product("mulhu", meanings.high_product),
}
WITH_IMMEDIATE = {
    Operator.ADD: _three_operands("addi", meanings.add),
    Operator.BELOW: _three_operands("sltiu", meanings.below),
    Operator.AND: _three_operands("andi", meanings.bitwise_and),
    Operator.SHIFT_LEFT: _three_operands("slli", meanings.shift_left),
    Operator.SHIFT_RIGHT: _three_operands("srli", meanings.shift_right),
    Operator.SHIFT_SIGNED: _three_operands("srai", meanings.shift_signed),
}


def call(arguments: int, results: int) -> Opcode:
    """Operands: the routine, its arguments, its results."""
    return Opcode("CALL({0})", "r" * (1 + arguments) + "w" * results, meanings.call)
