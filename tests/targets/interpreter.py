"""Runs the allocated routines of RISC-V and the i686, on words of any number of bits."""

import operator
from types import SimpleNamespace

from pairsmith.ir.layout import Costs
from pairsmith.ir.places import Place
from pairsmith.ir.routines import Call, Routine
from pairsmith.targets import descriptions
from pairsmith.targets.assembly.code import FRAME, Memory, Symbol
from pairsmith.targets.assembly.unit import Unit

COSTS = Costs(word_product=1, word_addition=1, call=1, most_operands=6, inversion_bit=1)
WORD_BYTES = 4
ARITHMETIC = {
    "add": operator.add,
    "sub": operator.sub,
    "and": operator.and_,
    "xor": operator.xor,
    "sltu": operator.lt,
    "mul": operator.mul,
    "imul": operator.mul,
    "sll": operator.lshift,
    "srl": operator.rshift,
    "shr": operator.rshift,
}


class Interpreter:
    """An address is a pair of a region and an offset. Reading what was never written fails."""

    def __init__(self, machine, layout, primitive, is_frugal):
        parameters = descriptions.parameters(primitive)
        call = Call(primitive, tuple(map(Place, parameters)))
        kernel = Routine("kernel", "", parameters, (), (call,))
        plan = SimpleNamespace(is_frugal=is_frugal)
        unit = Unit(SimpleNamespace(layout=layout, plan=plan, kernels=[kernel]), machine, COSTS, 0)
        self.layout, self.bits = layout, layout.word_bits
        self.routines = {routine.name: routine for routine in unit.routines}
        self.tables = {symbol.name: words for words, symbol in unit.tables.items()}

    def run(self, operands, out_words, out="out"):
        """`out` may be the index of an operand."""
        regions = {**self.tables, **dict(enumerate(operands))}
        self.state = {"zero": 0} | {
            (region, WORD_BYTES * i): word
            for region, words in regions.items()
            for i, word in enumerate(words)
        }
        pointers = [(region, 0) for region in (out, *range(len(operands)))]
        self.state |= zip(self.routines["kernel"].arguments, pointers, strict=True)
        self.call("kernel")
        return sum(self.state[out, WORD_BYTES * i] << self.bits * i for i in range(out_words))

    def call(self, name):
        frame = object()
        for instruction in self.routines[name].allocation.code:
            self.state["sp"] = frame, 0
            mnemonic = instruction.opcode.text.replace("(", " ").split()[0].lower()
            if mnemonic == "call":
                self.call(instruction.operands[0].name)
            elif mnemonic.endswith("?"):
                self.x86(mnemonic[:-1], *instruction.operands)
            else:
                self.riscv(mnemonic, *instruction.operands)

    def place(self, operand):
        if not isinstance(operand, Memory):
            return operand
        region, offset = self.state["sp" if operand.base is FRAME else operand.base]
        return region, offset + operand.offset

    def read(self, operand):
        return (
            operand % 2**self.bits if isinstance(operand, int) else self.state[self.place(operand)]
        )

    def write(self, operand, value):
        self.state[self.place(operand)] = value % 2**self.bits if isinstance(value, int) else value

    def signed(self, operand):
        value = self.read(operand)
        return value - (value >> self.bits - 1 << self.bits)

    def riscv(self, mnemonic, out, a, b=None):
        if isinstance(a, Symbol):
            name, _, offset = a.name.partition("+")
            value = name, int(offset or 0)
        elif b is None:
            value = self.read(a)
        elif isinstance(self.read(a), tuple):
            value = self.place(Memory(a, b))
        elif mnemonic == "mulhu":
            value = self.read(a) * self.read(b) >> self.bits
        elif mnemonic == "srai":
            value = self.signed(a) >> b
        else:
            value = ARITHMETIC[mnemonic.replace("i", "")](self.read(a), self.read(b))
        self.write(out, value)

    def x86(self, mnemonic, out, a=None, b=None):
        match mnemonic:
            case "bt":
                self.carry = self.read(out) & 1
                return
            case "mov":
                value = self.read(a)
            case "lea":
                value = self.place(a)
            case "mul":
                value = self.read(out) * self.read(b)
                self.write(a, value >> self.bits)
            case "adc":
                value = self.read(out) + self.read(a) + self.carry
            case "sbb":
                value = (0 if a is None else self.read(out) - self.read(a)) - self.carry
            case "sar":
                value = self.signed(out) >> a
            case "shrd":
                value = (self.read(a) << self.bits | self.read(out)) >> b
            case _:
                value = ARITHMETIC[mnemonic](self.read(out), self.read(a))
        if mnemonic not in ("mov", "lea"):
            self.carry = value >> self.bits & 1
        self.write(out, value)
