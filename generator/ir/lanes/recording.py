"""Records a procedure on values that are packed into vectors.

Fields then have no address, so kernels take values apart and put them together.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ...formulas.context import Context
from ...formulas.language.elements import parts_of
from ...formulas.language.operations import Operation, kernel
from ...formulas.language.records import Record
from ...formulas.language.shapes import Field, Shape
from ..places import Place
from ..procedures.handles import Handle
from ..procedures.statements import Builtin, Invoke
from ..vectors.recording import Require, Support, VectorRecorder
from .layout import LaneLayout


@cache
def _part(shape: Shape, field: Field) -> Operation:
    summary = f"out = a's {field.name}."
    declare = kernel(f"{shape.name}_get_{field.name}", summary, out=field.shape, a=shape)
    return declare(lambda _, a: getattr(a, field.name))


@cache
def _whole(shape: Shape) -> Operation:
    def assemble(context: Context, *parts: Any) -> Record:
        return Record(**{field.name: part for field, part in zip(shape.fields, parts, strict=True)})

    fields = {field.name: field.shape for field in shape.fields}
    summary = "Put the parts together."
    return Operation(f"{shape.name}_from_parts", summary, assemble, fields, {"out": shape}, True)


class LaneRecorder(VectorRecorder):
    keeps_fields_apart = False

    def __init__(self, require: Require, support: Support, layout: LaneLayout) -> None:
        super().__init__(require, support)
        self._layout = layout

    def keeps_name(self, shape: Shape) -> bool:
        return self._layout.vectors(shape) == 1

    def moves(self, place: Place, value: Any) -> Iterator[tuple[Place, Handle | bool]]:
        if place.shape.is_state or isinstance(value, bool):
            return super().moves(place, value)
        return super().moves(place, self._packed(place.shape, value))

    def _packed(self, shape: Shape, value: Any) -> Any:
        if isinstance(value, Handle):
            return value
        parts = (self._packed(field.shape, parts_of(value)[field.name]) for field in shape.fields)
        return _whole(shape)(self.context, *parts)

    def field_of(self, whole: Handle, field: Field) -> Any:
        if whole.place.shape.is_state:
            return super().field_of(whole, field)
        return _part(whole.place.shape, field)(self.context, whole)

    def copy(self, place: Place, source: Place) -> None:
        self.block.append(Invoke(Builtin.COPY, (place,), (source,)))
