"""Variables, and the parts of them that calls read and write."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from ..formulas.language.operations import Bound
from ..formulas.language.shapes import Field, Shape

FP_WIDE = Shape("fp_wide", "A sum of products that is not yet reduced, in two's complement")
FP2_WIDE = Shape(
    "fp2_wide", "c0 + c1 i, not yet reduced", (Field("c0", FP_WIDE), Field("c1", FP_WIDE))
)


class Role(Enum):
    INPUT = auto()
    OUTPUT = auto()
    LOCAL = auto()
    CONSTANT = auto()
    ARRAY = auto()
    """A parameter that holds any number of values, which may be updated."""
    CURSOR = auto()
    """The element of an array that a loop stands on."""


@dataclass(frozen=True)
class Variable:
    name: str
    shape: Shape
    role: Role
    serial: int = 0
    """Tells apart the locals of one name, until storage is assigned."""
    integers: tuple[int, ...] = ()
    """A constant's elements of Fp."""
    is_apart: bool = False
    """An output that is never the same object as an input."""
    bound: Bound = Bound.STORED
    """For a kernel's parameter."""

    def may_alias(self, other: Variable) -> bool:
        """Whether the two may be one object, as an output and an input of its shape may."""
        roles = {variable.role for variable in (self, other) if not variable.is_apart}
        return self == other or (roles == {Role.INPUT, Role.OUTPUT} and self.shape is other.shape)


@dataclass(frozen=True)
class Place:
    """A variable, or a field within it. An array in the path is read at the current step."""

    root: Variable
    path: tuple[Field, ...] = ()

    @property
    def shape(self) -> Shape:
        return self.path[-1].shape if self.path else self.root.shape

    @property
    def offset(self) -> int:
        """How many elements lie before it in its variable."""
        offset, shape = 0, self.root.shape
        for field in self.path:
            offset += sum(f.shape.size for f in shape.fields[: shape.fields.index(field)])
            shape = field.shape
        return offset

    @property
    def parent(self) -> Place:
        return Place(self.root, self.path[:-1])

    def child(self, field: Field) -> Place:
        return Place(self.root, (*self.path, field))

    def parts(self, *leaf_shapes: Shape) -> list[Place]:
        """Its parts of those shapes, or with no fields, in order."""
        if self.shape in leaf_shapes or not self.shape.fields:
            return [self]
        return [part for f in self.shape.fields for part in self.child(f).parts(*leaf_shapes)]

    def moved(self, home: Place) -> Place:
        """The same part of a variable that now lives at `home`."""
        return Place(home.root, home.path + self.path)

    def may_overlap(self, other: Place) -> bool:
        common = min(len(self.path), len(other.path))
        return self.root.may_alias(other.root) and self.path[:common] == other.path[:common]
