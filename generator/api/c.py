"""The model as C spells it, for a package with a given prefix."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .functions import Direction, Function, Parameter, Result
from .kinds import Bytes, CountMacro, Declaration, Integer, Macro, Member, Object, Struct

_COMMENT_COLUMNS = 94
"""With the marks around it, a line fits the formatter's 100 columns, and is never broken again."""

Layouts = Mapping[str, Sequence[str]]
"""For each struct that the compiler lays out, the lines between its braces. For each macro of a
count, the lines of its body.
"""

_INTEGER_TYPES = {
    Integer.COUNT: "size_t",
    Integer.LENGTH: "size_t",
    Integer.INDEX: "uint32_t",
    Integer.NUMBER: "uint64_t",
    Integer.CHOICE: "bool",
}


@dataclass(frozen=True)
class Spelling:
    prefix: str

    def name(self, declaration: Declaration) -> str:
        prefix = self.prefix.upper() if isinstance(declaration, Macro | CountMacro) else self.prefix
        return f"{prefix}_{declaration.name}"

    def result(self, function: Function) -> str:
        """The type that it returns, ready to be followed by a name."""
        if isinstance(function.result, Struct):
            return f"const {self.name(function.result)} *"
        if function.result is Result.STATUS:
            return f"{self.prefix}_status "
        return "const char *" if function.result is Result.TEXT else f"{function.result.value} "

    def parameters(self, function: Function) -> str:
        return ", ".join(self.type_of(each) + each.name for each in function.parameters) or "void"

    def prototype(self, function: Function) -> str:
        return f"{self.result(function)}{self.name(function)}({self.parameters(function)})"

    def declarator(self, constant: Object) -> str:
        """Its type and its name, with the length of an array."""
        return f"{self.name(constant.type)} {self.name(constant)}{_brackets(constant.length)}"

    def value(self, macro: Macro) -> str:
        if isinstance(macro.value, Macro):
            return self.name(macro.value)
        return f'"{macro.value}"' if isinstance(macro.value, str) else str(macro.value)

    def declaration(self, declaration: Declaration, layouts: Layouts) -> str:
        """The text in the header, without its comment."""
        name = self.name(declaration)
        match declaration:
            case Function(result=Result.STATUS):
                return f"{self.prefix.upper()}_MUST_CHECK {self.prototype(declaration)};"
            case Function():
                return f"{self.prototype(declaration)};"
            case Macro():
                return f"#define {name} {self.value(declaration)}"
            case CountMacro():
                return f"#define {name}(n) {' '.join(layouts[declaration.name])}"
            case Object():
                return f"extern const {self.declarator(declaration)};"
            case Struct(same_as=Struct() as other):
                return f"typedef {self.name(other)} {name};"
            case Struct():
                members = [*map(self._member, declaration.members)] or layouts[declaration.name]
                return "\n".join(["typedef struct {", *members, f"}} {name};"])
        raise TypeError(declaration)

    def type_of(self, parameter: Parameter) -> str:
        """Ready to be followed by its name."""
        match parameter.kind:
            case Integer():
                item = _INTEGER_TYPES[parameter.kind]
            case Bytes(is_untyped=is_untyped):
                item = "void" if is_untyped else "uint8_t"
            case Struct():
                item = self.name(parameter.kind)
        if parameter.is_by_value:
            return f"{item} "
        const = "const " if parameter.direction is Direction.IN else ""
        return f"{const}{item} {'*const *' if parameter.is_indirect else '*'}"

    def _member(self, member: Member) -> str:
        item = self.name(member.type) if isinstance(member.type, Struct) else member.type
        return f"{item} {member.name}{_brackets(member.length)};"


def comment(*docs: str) -> str:
    """A comment in which each doc begins a line, or nothing if there is none."""
    first, *others = [line for doc in docs for line in _filled(doc)] or [""]
    text = "\n".join([first, *(f" * {line}".rstrip() for line in others)])
    return f"/* {text} */\n" if text else ""


def _filled(text: str) -> list[str]:
    lines = []
    for paragraph in text.split("\n\n"):
        if paragraph.startswith(" "):
            lines += paragraph.splitlines()
        else:
            lines += textwrap.wrap(paragraph, _COMMENT_COLUMNS, break_on_hyphens=False)
        lines.append("")
    return lines[:-1]


def _brackets(length: int | None) -> str:
    return "" if length is None else f"[{length}]"
