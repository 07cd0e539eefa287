"""The routines on residues in C: on WebAssembly's vectors, and on a model of AVX-512's."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from ...ir.residues.code import (
    FRAME,
    TABLES,
    Access,
    Address,
    Call,
    Comment,
    Instruction,
    Loop,
    Op,
    Operand,
    Register,
    Routine,
    Statement,
    flatten,
    pointers_in,
)
from .spelling import Spelling, comment_lines

_INDENT = "    "
_FRAME_ALLOWANCE = 256


class InC(Spelling):
    """Each pointer has a cursor, `at_<name>`, which counts bytes."""

    is_c = True

    def stack_bytes(self, routine: Routine) -> int:
        return routine.frame_bytes + _FRAME_ALLOWANCE

    def lines(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        statements = list(flatten(routine.body))
        places = [each.result for each in statements if isinstance(each, Instruction)]
        places += (each.arguments[0] for each in statements if isinstance(each, Call))
        written = {place.pointer for place in places if isinstance(place, Address)}
        used = pointers_in(routine.body)
        if routine.frame_bytes:
            yield f"uint8_t {FRAME}[{routine.frame_bytes}] __attribute__((aligned(16)));"
        for name in used:
            kind = "uint8_t *" if name in written else "const uint8_t *"
            yield f"{kind}at_{name} = ({kind}){f'{self.name}_' * (name == TABLES)}{name};"
        yield from self.declarations()
        yield ""
        yield from (f"(void){name};" for name in routine.parameters if name not in used)
        yield from self._statements(routine.body, set(), 0)

    def _statements(
        self, body: Sequence[Statement], known: set[Operand], depth: int
    ) -> Iterator[str]:
        for statement in body:
            match statement:
                case Instruction():
                    yield from self.instruction(statement, statement.result not in known)
                    known.add(statement.result)
                case Comment(text):
                    yield from comment_lines(text)
                case Call(routine, arguments):
                    yield f"{self.name}_{routine}({', '.join(map(cursor, arguments))});"
                case Loop(count, strides, inner):
                    index = "ijk"[depth]
                    if count > 1:
                        yield f"ROLLED for (int {index} = 0; {index} < {count}; {index}++) {{"
                    else:
                        yield "{"
                    lines = [*self.begin_block(pointers_in(inner))]
                    lines += self._statements(inner, known, depth + 1)
                    lines += (f"at_{name} += {stride};" for name, stride in strides.items())
                    yield from (_INDENT + line for line in lines)
                    yield "}"
                    yield from (
                        f"at_{name} -= {count * stride};" for name, stride in strides.items()
                    )

    def declarations(self) -> Iterator[str]:
        return iter(())

    def begin_block(self, pointers: Sequence[str]) -> Iterator[str]:
        return iter(())

    @abstractmethod
    def instruction(self, instruction: Instruction, is_new: bool) -> Iterator[str]:
        """`is_new` says that no instruction before it has the same result."""


def cursor(address: Address) -> str:
    return f"at_{address.pointer}" + f" + {address.offset}" * bool(address.offset)


_INTRINSICS = {
    Op.ADD: "i32x4_add",
    Op.MULTIPLY: "i32x4_mul",
    Op.AND: "v128_and",
    Op.SHIFT_RIGHT: "u32x4_shr",
    Op.SHIFT_RIGHT_SIGNED: "i32x4_shr",
    Op.ADD_SHORTS: "i16x8_add",
    Op.SUBTRACT_SHORTS: "i16x8_sub",
    Op.MULTIPLY_SHORTS: "i16x8_mul",
    Op.DOT_PAIRS: "i32x4_dot_i16x8",
}
_LOADS = {Access.WHOLE: "load", Access.LOW_HALF: "load64_zero", Access.BROADCAST: "load32_splat"}


class Simd128(InC):
    """The engine that runs the module allocates the registers."""

    template = "wasm/residues.h.j2"

    def begin_block(self, pointers: Sequence[str]) -> Iterator[str]:
        return (f"PIN(at_{name});" for name in pointers)

    def instruction(self, instruction: Instruction, is_new: bool) -> Iterator[str]:
        op, result = instruction.op, instruction.result
        operands = list(map(self._operand, instruction.operands))
        if isinstance(result, Address):
            if result.access is Access.WHOLE:
                yield f"wasm_v128_store({cursor(result)}, {operands[0]});"
            else:
                yield f"wasm_v128_store64_lane({cursor(result)}, {operands[0]}, 0);"
            return
        if op in _INTRINSICS:
            value = f"wasm_{_INTRINSICS[op]}({', '.join(operands)})"
        else:
            value = operands[0] if op is Op.MOVE else f"{op.name}({', '.join(operands)})"
        yield f"{'v128_t ' * is_new}{self._operand(result)} = {value};"

    def _operand(self, operand: Operand) -> str:
        if isinstance(operand, Address):
            return f"wasm_v128_{_LOADS[operand.access]}({cursor(operand)})"
        return f"v{operand.number}" if isinstance(operand, Register) else str(operand)


class Model(InC):
    """It runs the instructions that another spelling has allocated, each by a function."""

    template = "residues/model.h.j2"
    _REGISTERS = 32

    def stack_bytes(self, routine: Routine) -> int:
        return super().stack_bytes(routine) + (self._REGISTERS + 1) * self.vector_bytes

    def declarations(self) -> Iterator[str]:
        yield f"uint64_t r[{self._REGISTERS + 1}][{self.unit.lanes}];"

    def instruction(self, instruction: Instruction, is_new: bool) -> Iterator[str]:
        arguments = []
        for operand in (instruction.result, *instruction.operands):
            if isinstance(operand, Address) and operand.access is Access.BROADCAST:
                arguments.append(f"model_broadcast(r[{self._REGISTERS}], {cursor(operand)})")
            elif isinstance(operand, Address):
                arguments.append(cursor(operand))
            else:
                arguments.append(
                    f"r[{operand.number}]" if isinstance(operand, Register) else str(operand)
                )
        yield f"model_{instruction.op.name.lower()}({', '.join(arguments)});"
