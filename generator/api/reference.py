"""The model as the rows of a reference in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .c import Spelling
from .functions import Function, Timing
from .kinds import STATUSES, CountMacro, Declaration, Macro, Object
from .model import RULES, Section
from .notes import description

_MARKUP = re.compile(r"[*<|\[]|\b_")


@dataclass(frozen=True)
class Reference:
    c: Spelling

    @property
    def rules(self) -> str:
        return self.prose(RULES)

    @property
    def statuses(self) -> list[tuple[str, str]]:
        return [(f"{self.c.prefix.upper()}_{each.name}", each.meaning) for each in STATUSES]

    @staticmethod
    def prose(doc: str) -> str:
        """An indented paragraph is already a block of code. In any other, nothing is markup."""
        return "\n\n".join(
            paragraph if paragraph.startswith(" ") else _MARKUP.sub(r"\\\g<0>", paragraph)
            for paragraph in doc.split("\n\n")
        )

    def names(self, section: Section) -> list[tuple[str, str]]:
        """Each declaration that is no function, and its description."""
        return [
            (self._declared(each), self.prose(" ".join(description(each))))
            for each in section.declarations
            if not isinstance(each, Function)
        ]

    def functions(self, section: Section) -> list[tuple[str, str, str]]:
        """Each function's prototype, its description, and what it does about secrets."""
        return [
            (
                self.c.prototype(each),
                self.prose(" ".join(description(each))),
                "; ".join(_secrecy(each)),
            )
            for each in section.declarations
            if isinstance(each, Function)
        ]

    def _declared(self, declaration: Declaration) -> str:
        if isinstance(declaration, Macro):
            return f"{self.c.name(declaration)} = {self.c.value(declaration)}"
        if isinstance(declaration, CountMacro):
            return f"{self.c.name(declaration)}(n)"
        if isinstance(declaration, Object):
            return f"const {self.c.declarator(declaration)}"
        return self.c.name(declaration)


def _secrecy(function: Function) -> Iterator[str]:
    yield ", ".join(f"`{each.name}`" for each in function.secrets) or "none"
    if function.timing is Timing.REVEALS_STATUS:
        yield "its time shows the status"
    if function.wipes_stack:
        yield "wipes its stack"
