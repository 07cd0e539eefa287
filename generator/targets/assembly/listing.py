"""A unit as the text that a template lays out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .code import Instruction, Operand
from .unit import Compiled, Unit

_COMMENT_COLUMN = 36


@dataclass(frozen=True)
class Listing:
    routine: Compiled
    lines: list[str]


def template_values(unit: Unit, lines_of: Callable[[Compiled], Iterable[str]]) -> dict[str, object]:
    digits = unit.layout.word_bits // 4 + 2
    return {
        "listings": [Listing(routine, list(lines_of(routine))) for routine in unit.routines],
        "tables": {
            symbol.name: [f"{word:#0{digits}x}" for word in words]
            for words, symbol in unit.tables.items()
        },
    }


def spell(instruction: Instruction, operand: Callable[[Operand], str]) -> str:
    text = instruction.opcode.text.format(*map(operand, instruction.operands))
    return f"{text:{_COMMENT_COLUMN}} /* {instruction.comment} */" if instruction.comment else text
