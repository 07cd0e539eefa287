"""Gives traced values the names that the formulas call them by, for the reader of the output."""

import sys
from pathlib import Path
from types import FrameType
from typing import Any

from .. import formulas
from ..formulas import elements, operations
from ..formulas.elements import Element

_FORMULAS = str(Path(formulas.__file__).parent)
_PLUMBING = (elements.__file__, operations.__file__)


class Nameable:
    """A traced value. The first local variable of a formula that holds it gives it its name."""

    def offer_name(self, name: str) -> None:
        raise NotImplementedError


def offer_names() -> None:
    """Look through the local variables of the formulas that are running, innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        code = frame.f_code
        is_formula = code.co_filename.startswith(_FORMULAS) and code.co_filename not in _PLUMBING
        if is_formula and not code.co_name.startswith("<"):
            parameters = code.co_varnames[: code.co_argcount]
            for name, value in frame.f_locals.items():
                if name not in parameters and name not in code.co_freevars:
                    _offer(name, value)
        frame = frame.f_back


def _offer(name: str, value: Any) -> None:
    if isinstance(value, Nameable):
        value.offer_name(name)
    elif isinstance(value, Element):
        for index, part in enumerate(value.coefficients):
            _offer(f"{name}_c{index}", part)
    elif isinstance(value, list | tuple):
        for index, part in enumerate(value):
            _offer(f"{name}{index}", part)
    elif isinstance(value, dict):
        for key, part in value.items():
            _offer(name + "".join(filter(str.isalnum, str(key))), part)
