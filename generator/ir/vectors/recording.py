"""Records a procedure on values whose elements are not held as the scalar paths hold them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from ...formulas.language.operations import Operation
from ...formulas.language.shapes import FP, MASK, STEP, Shape
from ..places import Place, Role, Variable
from ..procedures.handles import Handle
from ..procedures.recording import Recorder

Verb = Literal["invert", "is_zero", "is_nonzero", "select", "load"]
Require = Callable[[Operation], str]
Support = Callable[[Verb, Shape], str]

_STEP_INDEX = Variable("i", STEP, Role.INPUT)


class VectorRecorder(Recorder):
    """Tests, selection and inversion become calls of functions that templates define.

    `support(verb, shape)` gives the name of such a function.
    """

    def __init__(self, require: Require, support: Support) -> None:
        super().__init__(require)
        self._support = support

    def at_step(self, array: Handle) -> Any:
        """Prepared lines stay as the scalar paths hold them, and are read one at a time."""
        pair = Handle(self, replace(array.place, path=()))
        index = Handle(self, Place(_STEP_INDEX))
        return self._call("load", array.place.shape, array.place.shape, pair, index)

    def _call(self, verb: Verb, subject: Shape, result: Shape, *arguments: Handle) -> Any:
        return self.invoke(self._support(verb, subject), [result], *arguments)

    def invert(self, a: Any) -> Any:
        return self._call("invert", FP, FP, a)

    def is_zero(self, a: Any) -> Any:
        return self._call("is_zero", a.place.shape, MASK, a)

    def is_nonzero(self, a: Any) -> Any:
        return self._call("is_nonzero", a.place.shape, MASK, a)

    def select(self, mask: Any, if_true: Any, if_false: Any) -> Any:
        shape = if_true.place.shape
        return self._call("select", shape, shape, mask, if_true, if_false)
