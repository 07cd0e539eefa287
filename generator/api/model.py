"""The whole public interface of one package. It depends on neither the target nor the prefix."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from .functions import Function
from .kinds import Declaration, Macro, Object, Struct
from .outline import Outline

_D = TypeVar("_D", bound=Declaration)

RULES = """\
The descriptions leave out the prefix of each name.

Outputs come first, and may be the same object as any input of their type. A function that fails
leaves its outputs untouched, unless its description says otherwise. Nothing needs initialising,
nothing uses the heap, and any thread may call any function at any time. The pointer to an empty
list or message may be NULL.

Everything runs in constant time unless it is said to run in variable time. Only counts, lengths,
tags, the status that a decoder returns, and whatever a description calls public are treated so.

The insides of the structs are private, and one value may have two forms: compare with the _equal
functions, never with memcmp, and store bytes, never structs.

Every result that depends on an invalid struct is invalid too: gt_is_one and gt_equal say false, and
its encoding does not decode. That encoding is a constant, so never compare GT by its bytes."""
"""What holds for every function."""


@dataclass(frozen=True)
class Section:
    """Declarations that belong together, in the order in which C needs them."""

    title: str
    doc: str
    """What holds for all of them. It may be empty."""
    declarations: Sequence[Declaration]


@dataclass(frozen=True)
class Api:
    outline: Outline
    sections: Sequence[Section]

    def __post_init__(self) -> None:
        names = Counter(each.name for each in self._own)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"The API declares {repeated[0]} more than once.")

    def __contains__(self, name: object) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> Declaration:
        return self._by_name[name]

    @property
    def functions(self) -> list[Function]:
        return self._all(Function)

    @property
    def structs(self) -> list[Struct]:
        return self._all(Struct)

    @property
    def macros(self) -> list[Macro]:
        return self._all(Macro)

    @property
    def objects(self) -> list[Object]:
        return self._all(Object)

    @property
    def sizes(self) -> dict[str, int | str]:
        """The lengths of the encodings, by the macro's name without _BYTES."""
        sizes = (each for each in self.macros if each.name.endswith("_BYTES"))
        return {each.name.removesuffix("_BYTES"): each.resolved for each in sizes}

    def as_of(self, version: str) -> "Api":
        """What a package has that this release of pairsmith wrote."""
        return self._mapped(lambda each: [each] if _parts(each.since) <= _parts(version) else [])

    def edited(self, changes: Mapping[str, Sequence[Declaration]]) -> "Api":
        """A copy with some declarations replaced. `changes` has their replacements, by name."""
        return self._mapped(lambda each: changes.get(each.name, [each]))

    @property
    def _own(self) -> list[Declaration]:
        """Without the user's constants, whose names are checked against all of the code."""
        return [each for each in self._all(Declaration) if not isinstance(each, Object)]

    @cached_property
    def _by_name(self) -> dict[str, Declaration]:
        return {each.name: each for each in self._own}

    def _all(self, kind: type[_D]) -> list[_D]:
        return [each for s in self.sections for each in s.declarations if isinstance(each, kind)]

    def _mapped(self, change: Callable[[Declaration], Iterable[Declaration]]) -> "Api":
        sections = (
            replace(
                section, declarations=[new for old in section.declarations for new in change(old)]
            )
            for section in self.sections
        )
        return replace(self, sections=[section for section in sections if section.declarations])


def _parts(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]
