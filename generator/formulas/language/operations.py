"""Operations: the formulas that become functions of a package, and the ways to run them."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cache
from typing import Any, Concatenate, Generic, Protocol, cast

from typing_extensions import ParamSpec, TypeVar

from .elements import Mask, Value
from .roles import Roles
from .shapes import Many, Shape

Arguments = ParamSpec("Arguments", default=...)
Result = TypeVar("Result", covariant=True, default=Any)
T = TypeVar("T")


class Setting(Protocol):
    """What the contexts of all kinds of curve have."""

    @property
    def run(self) -> Runner: ...

    @property
    def roles(self) -> Roles: ...


AnySetting = TypeVar("AnySetting", bound=Setting)


class Bound(Enum):
    """Which integers may stand for the elements of Fp in a kernel's parameter or result."""

    STORED = auto()
    """Those of the range that the compiler chooses, which may reach beyond p."""
    CANONICAL = auto()
    """Those below p, so that equal elements have equal limbs."""
    ANY = auto()
    """All that the limbs can hold."""


@dataclass(frozen=True, eq=False)
class Operation(Generic[Arguments, Result]):
    """A named formula with a signature. It takes a context, then its parameters."""

    name: str
    summary: str
    formula: Callable[Concatenate[Any, Arguments], Result]
    parameters: Mapping[str, Shape | Many]
    results: Mapping[str, Shape]
    is_kernel: bool
    """A kernel is a polynomial map. Any other operation may loop, invert, compare and select."""
    works_in_place: bool = True
    """A result may be the very same object as a parameter of its shape."""
    coefficient_field: Shape | None = None
    """The field whose elements a kernel's formula computes with, unless that is the twist field."""
    bounds: Mapping[str, Bound] = field(default_factory=dict)
    """For a kernel, the parameters and results whose bound is not `Bound.STORED`."""

    def __call__(
        self, context: Setting, /, *arguments: Arguments.args, **_: Arguments.kwargs
    ) -> Result:
        return cast(Result, context.run.call(self.bound(context.roles), context, arguments))

    def bound(self, roles: Roles) -> Operation[Arguments, Result]:
        """The operation for one tower, with no role left in its shapes, its name or its summary."""
        return cast(Operation[Arguments, Result], _bound(self, roles))

    @property
    def shapes(self) -> list[Shape]:
        """The shapes of its results and of its parameters."""
        declared = (*self.results.values(), *self.parameters.values())
        return [each.shape if isinstance(each, Many) else each for each in declared]


def canonical(operation: Operation, **exceptions: Bound) -> Operation:
    """The same kernel on canonical elements, but for the parameters and results that are named."""
    assert operation.is_kernel
    bounds = dict.fromkeys([*operation.results, *operation.parameters], Bound.CANONICAL)
    return replace(operation, bounds=bounds | exceptions)


@cache
def _bound(operation: Operation, roles: Roles) -> Operation:
    if all(roles[shape] is shape for shape in operation.shapes):
        return operation
    parameters: dict[str, Shape | Many] = {
        name: Many(roles[shape.shape]) if isinstance(shape, Many) else roles[shape]
        for name, shape in operation.parameters.items()
    }
    return replace(
        operation,
        name=roles.fill(operation.name),
        summary=roles.fill(operation.summary),
        parameters=parameters,
        results={name: roles[shape] for name, shape in operation.results.items()},
    )


@dataclass(frozen=True)
class _Declaration:
    is_kernel: bool
    name: str | None
    summary: str | None
    shapes: Mapping[str, Shape | Many]

    def __call__(
        self, formula: Callable[Concatenate[AnySetting, Arguments], Result]
    ) -> Operation[Arguments, Result]:
        _, *names = inspect.signature(formula).parameters
        others = {name: shape for name, shape in self.shapes.items() if name not in names}
        return Operation(
            self.name or formula.__name__,
            self.summary or " ".join((formula.__doc__ or "").split()),
            formula,
            {name: self.shapes[name] for name in names},
            {name: shape for name, shape in others.items() if isinstance(shape, Shape)},
            self.is_kernel,
        )


def kernel(name: str | None = None, summary: str | None = None, /, **shapes: Shape) -> _Declaration:
    """Declare a polynomial map. The shapes that name no parameter are its results, in order.

    The name and the summary default to the function's name and docstring.
    """
    return _Declaration(True, name, summary, shapes)


def procedure(
    name: str | None = None, summary: str | None = None, /, **shapes: Shape | Many
) -> _Declaration:
    """Declare an operation that calls others, with its shapes as for `kernel`."""
    return _Declaration(False, name, summary, shapes)


class Variable(Protocol[T]):
    """A value that a loop or a branch may change."""

    value: T


class Runner(Protocol):
    """Calls, control flow and tests. One runner performs them, another records them."""

    def call(self, operation: Operation, context: Any, arguments: Sequence[object]) -> object: ...

    def constant(self, context: Any, name: str, shape: Shape[T], integers: Sequence[int]) -> T:
        """The value of that shape whose elements of Fp are `integers`."""

    def variable(self, name: str, shape: Shape[T], value: T | None = None) -> Variable[T]: ...

    def times(self, count: int) -> Iterator[None]:
        """A loop that runs `count` times."""

    def walk(self, steps: Sequence[str], backwards: bool = False) -> Iterator[tuple[int, str]]:
        """A loop over the Miller loop's steps, as (index, step)."""

    def branch(self, condition: bool) -> Iterator[bool]:
        """A branch on a public condition: the body sees the outcome, or each one in turn."""

    def invert(self, a: Value) -> Value:
        """1 / a in Fp, and 0 for 0."""

    def inverse_root(self, a: Value, beta: int) -> Value:
        """In Fp, a square root of 1 / a, or of 1 / (beta a) if that has none; 0 for 0."""

    def is_odd(self, a: Value) -> Mask: ...

    def is_zero(self, a: object) -> Mask:
        """Whether every element of Fp in a value or a record is zero."""

    def is_nonzero(self, a: object) -> Mask: ...

    def select(self, mask: Mask, if_true: T, if_false: T) -> T: ...
