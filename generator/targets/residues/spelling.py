"""What it takes to write the routines on residues for one kind of processor."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from ...ir.residues.code import Routine
from ...ir.residues.unit import ResidueUnit

_COMMENT_WIDTH = 92


class Spelling(ABC):
    template: ClassVar[str]
    """The template under library/ of the file that holds the routines."""
    is_c: ClassVar[bool] = False
    """That file is a header of the path's C, and not assembly."""

    def __init__(self, unit: ResidueUnit, name: str) -> None:
        """`name` begins the private symbols."""
        self.unit, self.name = unit, name
        self.vector_bytes = unit.lanes * unit.multiplier.lane_bytes

    def prepared(self, routine: Routine) -> Routine:
        """The routine as it is printed, which is also how it is proved."""
        return routine

    @abstractmethod
    def lines(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        """The body of a prepared routine. C calls only the entries."""

    @abstractmethod
    def stack_bytes(self, routine: Routine) -> int:
        """The most that a call uses, without the routines that it calls."""


def comment_lines(text: str) -> list[str]:
    """A line does not break beside an asterisk, which would read as a part of the margin."""
    wrapper = textwrap.TextWrapper(_COMMENT_WIDTH, initial_indent="/* ", subsequent_indent=" * ")
    lines = wrapper.wrap(text.replace(" * ", "\0*\0") + "\0*/")
    return [line.replace("\0", " ") for line in lines]
