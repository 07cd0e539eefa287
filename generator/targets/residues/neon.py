"""The routines on residues in AArch64 assembly, for NEON's doubles."""

from collections.abc import Iterator, Mapping

from ...ir.residues.code import (
    FRAME,
    TABLES,
    Access,
    Address,
    Call,
    Instruction,
    Op,
    Operand,
    Register,
    Routine,
    pointers_in,
)
from ..assembly import probing
from .allocation import RegisterFile
from .assembly import Assembly

_ON_DOUBLES = {
    Op.FLOAT_ADD: "fadd",
    Op.FLOAT_SUBTRACT: "fsub",
    Op.FLOAT_MULTIPLY: "fmul",
    Op.FMA: "fmla",
    Op.FNMA: "fmls",
    Op.SHIFT_RIGHT: "ushr",
}
_ON_BYTES = {Op.MOVE: "mov", Op.AND: "and", Op.OR: "orr", Op.SWAP_LANES: "ext"}
_FUSED = (Op.FMA, Op.FNMA)
_NUMBERS: list[int] = [*range(8), *range(16, 32)]
"""A routine would have to save the others."""
_COUNTER, _SCRATCH = "w13", "x14"
_IMMEDIATE_BITS = 12
_FURTHEST_LOAD = (16 << _IMMEDIATE_BITS) - 16


class Neon(Assembly):
    template = "aarch64/residues.S.j2"
    registers = RegisterFile(len(_NUMBERS), 16, dict.fromkeys(_FUSED, (0,)), {})
    entry_arguments = ("x0", "x1", "x2", "x3", "x4", "x5")
    private_arguments = ("x9", "x10")

    def other_pointers(self, is_entry: bool) -> Mapping[str, str]:
        return {TABLES: "x11", FRAME: "x12" if is_entry else "x15"}

    def stack_bytes(self, routine: Routine) -> int:
        return routine.frame_bytes + 16 * _calls(routine)

    def prologue(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        if _calls(routine):
            yield from ("sign_return_address", "save_one x30")
        for step in probing.steps(routine.frame_bytes):
            yield f"open_frame {step}"
            if probing.needs_touch(step):
                yield "touch_stack"
        yield "end_prologue"
        if routine.frame_bytes:
            yield f"mov {self.other_pointers(is_entry)[FRAME]}, sp"
        if TABLES in pointers_in(routine.body):
            yield f"adrp x11, PAGE({self.name}_tables)"
            yield f"add x11, x11, PAGE_OFFSET({self.name}_tables)"

    def epilogue(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        yield "begin_epilogue"
        yield from (f"close_frame {step}" for step in reversed(probing.steps(routine.frame_bytes)))
        if _calls(routine):
            yield from ("restore_one x30", "check_return_address")
        yield from ("end_epilogue", "ret")

    def point(self, register: str, base: str, offset: int) -> Iterator[str]:
        verb, (upper, lower) = (
            "sub" if offset < 0 else "add",
            divmod(abs(offset), 1 << _IMMEDIATE_BITS),
        )
        if upper:
            yield f"{verb} {register}, {base}, #{upper}, lsl #{_IMMEDIATE_BITS}"
        if lower or not upper:
            yield f"{verb} {register}, {register if upper else base}, #{lower}"

    def call(self, symbol: str) -> str:
        return f"bl {symbol}"

    def begin_loop(self, count: int) -> Iterator[str]:
        yield from (f"mov {_COUNTER}, #{count}", "1:")

    def end_loop(self) -> Iterator[str]:
        yield from (f"subs {_COUNTER}, {_COUNTER}, #1", "b.ne 1b")

    def instruction(self, instruction: Instruction, pointers: Mapping[str, str]) -> Iterator[str]:
        op, result, operands = instruction.op, instruction.result, instruction.operands
        if isinstance(result, Address):
            yield from self._transfer("str", operands[0], result, pointers)
        elif isinstance(operands[0], Address):
            yield from self._transfer("ldr", result, operands[0], pointers)
        else:
            if op in _FUSED:
                assert result == operands[0]
                operands = operands[1:]
            elif op is Op.SWAP_LANES:
                operands = operands[0], operands[0], 8
            mnemonic, shape = (
                (_ON_DOUBLES[op], "2d") if op in _ON_DOUBLES else (_ON_BYTES[op], "16b")
            )
            spelt = (
                f"#{each}" if isinstance(each, int) else f"v{_number(each)}.{shape}"
                for each in (result, *operands)
            )
            yield f"{mnemonic} {', '.join(spelt)}"

    def _transfer(
        self, verb: str, register: Operand, address: Address, pointers: Mapping[str, str]
    ) -> Iterator[str]:
        base, offset = pointers[address.pointer], address.offset
        if offset > (0 if address.access is Access.BROADCAST else _FURTHEST_LOAD):
            yield from self.point(_SCRATCH, base, offset)
            base, offset = _SCRATCH, 0
        if address.access is Access.BROADCAST:
            yield f"ld1r {{v{_number(register)}.2d}}, [{base}]"
        else:
            yield f"{verb} q{_number(register)}, [{base}{f', #{offset}' if offset else ''}]"


def _number(register: Operand) -> int:
    assert isinstance(register, Register)
    return _NUMBERS[register.number]


def _calls(routine: Routine) -> bool:
    return any(isinstance(statement, Call) for statement in routine.body)
