"""The routines on residues in x86-64 assembly, for AVX2 with FMA and for AVX-512."""

from collections.abc import Iterator, Mapping, Sequence

from ...ir.residues.code import (
    FRAME,
    TABLES,
    Access,
    Address,
    Instruction,
    Op,
    Operand,
    Routine,
    pointers_in,
)
from ...ir.residues.unit import ResidueUnit
from ..assembly import probing
from .allocation import RegisterFile
from .assembly import Assembly

_PLAIN = {
    Op.FLOAT_ADD: "vaddpd",
    Op.FLOAT_SUBTRACT: "vsubpd",
    Op.FLOAT_MULTIPLY: "vmulpd",
    Op.ADD: "vpaddq",
    Op.SUBTRACT: "vpsubq",
    Op.SHIFT_RIGHT: "vpsrlq",
    Op.AND: "vpand",
    Op.OR: "vpor",
}
_COMMUTATIVE = (Op.FLOAT_ADD, Op.FLOAT_MULTIPLY, Op.ADD, Op.AND, Op.OR)
_FUSED = {Op.FMA: "vfmadd", Op.FNMA: "vfnmadd"}
_IFMA = {Op.ADD_LOW_PRODUCT: "vpmadd52luq", Op.ADD_HIGH_PRODUCT: "vpmadd52huq"}

_OVERWRITTEN = dict.fromkeys(_FUSED, (0, 1, 2)) | dict.fromkeys(_IFMA, (0,))
_IN_MEMORY = (
    dict.fromkeys(_COMMUTATIVE, (0, 1))
    | dict.fromkeys((Op.FLOAT_SUBTRACT, Op.SUBTRACT), (1,))
    | dict.fromkeys(_FUSED, (0, 1, 2))
    | dict.fromkeys(_IFMA, (1, 2))
)
_CACHE_LINE = 64
_COUNTER = "%r10d"


class Avx(Assembly):
    template = "x86/residues.S.j2"
    entry_arguments = ("%rdi", "%rsi", "%rdx", "%rcx", "%r8")
    private_arguments = ("%r9", "%r11")

    def __init__(self, unit: ResidueUnit, name: str) -> None:
        super().__init__(unit, name)
        self._is_512 = self.vector_bytes == 64
        count = 32 if self._is_512 else 16
        self.registers = RegisterFile(
            count, self.vector_bytes, _OVERWRITTEN, _IN_MEMORY, self._is_512
        )

    def other_pointers(self, is_entry: bool) -> Mapping[str, str]:
        return {TABLES: "%rax", FRAME: "%rbx"}

    def stack_bytes(self, routine: Routine) -> int:
        return 8 + (8 + routine.frame_bytes + _CACHE_LINE if routine.frame_bytes else 0)

    def prologue(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        if routine.frame_bytes:
            yield "SAVE(rbx)"
            for step in probing.steps(routine.frame_bytes + _CACHE_LINE, probing.PAGE_BYTES):
                yield f"OPEN_FRAME({step})"
                if step == probing.PAGE_BYTES:
                    yield "TOUCH_STACK"
        yield "END_PROLOGUE"
        if routine.frame_bytes:
            yield from self.point("%rbx", "%rsp", _CACHE_LINE - 1)
            yield f"andq $-{_CACHE_LINE}, %rbx"
        if TABLES in pointers_in(routine.body):
            yield f"leaq {self.name}_tables(%rip), %rax"

    def epilogue(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        if is_entry:
            yield "vzeroupper"
        if routine.frame_bytes:
            yield f"CLOSE_FRAME({routine.frame_bytes + _CACHE_LINE})"
            yield "RESTORE(rbx)"
        yield "ret"

    def point(self, register: str, base: str, offset: int) -> Iterator[str]:
        yield f"leaq {offset or ''}({base}), {register}"

    def call(self, symbol: str) -> str:
        return f"call {symbol}"

    def begin_loop(self, count: int) -> Iterator[str]:
        yield from (f"movl ${count}, {_COUNTER}", "1:")

    def end_loop(self) -> Iterator[str]:
        yield from (f"decl {_COUNTER}", "jnz 1b")

    def instruction(self, instruction: Instruction, pointers: Mapping[str, str]) -> Iterator[str]:
        mnemonic, sources = self._form(instruction)

        def spelt(operand: Operand) -> str:
            if isinstance(operand, int):
                return f"${operand:#x}" if operand > 63 else f"${operand}"
            if isinstance(operand, Address):
                is_embedded = operand.access is Access.BROADCAST and instruction.op is not Op.MOVE
                broadcast = f"{{1to{self.unit.lanes}}}" * is_embedded
                return f"{operand.offset or ''}({pointers[operand.pointer]}){broadcast}"
            return f"%{'z' if self._is_512 else 'y'}mm{operand.number}"

        yield f"{mnemonic} {', '.join(map(spelt, (*reversed(sources), instruction.result)))}"

    def _form(self, instruction: Instruction) -> tuple[str, Sequence[Operand]]:
        """The mnemonic and the sources, in Intel's order. Only the last may be in memory."""
        op, result, operands = instruction.op, instruction.result, instruction.operands
        if op is Op.MOVE:
            [source] = operands
            is_broadcast = isinstance(source, Address) and source.access is Access.BROADCAST
            return "vbroadcastsd" if is_broadcast else "vmovupd", operands
        if op is Op.SWAP_LANES:
            a, distance = operands
            if distance == 4:
                return "vshuff64x2", (a, a, 0x4E)
            if distance == 2:
                return ("vpermpd", (a, 0x4E)) if self._is_512 else ("vperm2f128", (a, a, 1))
            return "vpermilpd", (a, 0x55 if self._is_512 else 5)
        if op in _PLAIN:
            mnemonic = _PLAIN[op] + "q" * (self._is_512 and op in (Op.AND, Op.OR))
            return mnemonic, sorted(operands, key=_is_in_memory) if op in _COMMUTATIVE else operands
        addend, *factors = operands
        if result == addend:
            return _IFMA.get(op) or f"{_FUSED[op]}231pd", sorted(factors, key=_is_in_memory)
        factors.remove(result)
        if _is_in_memory(addend):
            return f"{_FUSED[op]}213pd", (*factors, addend)
        return f"{_FUSED[op]}132pd", (addend, *factors)


def _is_in_memory(operand: Operand) -> bool:
    return isinstance(operand, Address)
