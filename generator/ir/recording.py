"""Runs a procedure's formula on handles that record it as statements."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..formulas import operations
from ..formulas.context import Context, parts_of
from ..formulas.operations import Operation
from ..formulas.shapes import FP, MASK, STEP, Many, Shape
from ..formulas.tower import OPERATORS
from . import variables
from .naming import Nameable, offer_names
from .places import Place, Role, Variable
from .statements import (
    Branch,
    Builtin,
    Condition,
    Each,
    Invoke,
    Procedure,
    Repeat,
    Statement,
    Walk,
    rewrite,
)

_UNNAMED = "value"


def record(operation: Operation, context: Context, reserved: Collection[str]) -> Procedure:
    """Record with the context's runner, which is a new `Recorder`."""
    recorder = context.run
    assert isinstance(recorder, Recorder)
    recorder.context = context
    outputs = [Variable(name, shape, Role.OUTPUT) for name, shape in operation.results.items()]
    inputs = [
        Variable(name, shape.shape, Role.ARRAY)
        if isinstance(shape, Many)
        else Variable(name, shape, Role.INPUT)
        for name, shape in operation.parameters.items()
    ]
    result = operation.formula(context, *(Handle(recorder, Place(v)) for v in inputs))
    for output, value in zip(outputs, result if len(outputs) > 1 else [result], strict=True):
        recorder.assign(Place(output), value)

    def named(place: Place) -> Place:
        name = recorder.names.get(place.root, place.root.name)
        return Place(replace(place.root, name=name), place.path)

    parameters = (*outputs, *inputs)
    body = rewrite(variables.remove_copies(recorder.block), named)
    body, local_variables = variables.share_locals(body, {*reserved, *(v.name for v in parameters)})
    return Procedure(operation.name, operation.summary, parameters, local_variables, body)


class Recorder:
    """The runner for one procedure. It tells `require` of each operation that is called."""

    context: Context

    def __init__(self, require: Callable[[Operation], None]) -> None:
        self.require = require
        self.block: list[Statement] = []
        self.names: dict[Variable, str] = {}
        self._locals = 0

    def assign(self, place: Place, value: Any) -> None:
        if isinstance(value, bool):
            self.block.append(Invoke(Builtin.SET if value else Builtin.CLEAR, (place,)))
        elif isinstance(value, Handle):
            assert value.place.shape is place.shape
            self.block.append(Invoke(Builtin.COPY, (place,), (value.place,)))
        else:
            for field in place.shape.fields:
                self.assign(place.child(field), parts_of(value)[field.name])

    def invoke(self, callee: str | Builtin, shapes: Sequence[Shape], *arguments: Handle) -> Any:
        offer_names()
        results = tuple(self._local(_UNNAMED, shape) for shape in shapes)
        self.block.append(Invoke(callee, results, tuple(a.place for a in arguments)))
        handles = tuple(Handle(self, place) for place in results)
        return handles if len(handles) > 1 else handles[0]

    def enter(self, statement: Statement, *blocks: list[Statement]) -> Iterator[int]:
        """Record into each of the statement's blocks in turn."""
        outer = self.block
        outer.append(statement)
        for index, self.block in enumerate(blocks):
            yield index
        self.block = outer

    def _local(self, name: str, shape: Shape) -> Place:
        self._locals += 1
        return Place(Variable(name, shape, Role.LOCAL, self._locals))

    # The Runner protocol

    def call(self, operation: Operation, context: Context, arguments: Sequence[Any]) -> Any:
        self.require(operation)
        for argument, shape in zip(arguments, operation.parameters.values(), strict=True):
            assert argument.place.shape is (shape.shape if isinstance(shape, Many) else shape)
        return self.invoke(operation.name, list(operation.results.values()), *arguments)

    def constant(self, context: Context, name: str, shape: Shape, integers: Sequence[int]) -> Any:
        reduced = tuple(integer % context.curve.p for integer in integers)
        return Handle(self, Place(Variable(name, shape, Role.CONSTANT, integers=reduced)))

    def variable(self, name: str, shape: Shape, value: Any = None) -> operations.Variable:
        place = self._local(name, shape)
        if value is None:
            self.block.append(Invoke(Builtin.DECLARE, (place,)))
        else:
            self.assign(place, value)
        return _Assignable(self, place)

    def times(self, count: int) -> Iterator[None]:
        loop = Repeat(count)
        for _ in self.enter(loop, loop.body):
            yield

    def walk(self, steps: Sequence[str]) -> Iterator[tuple[Any, Any]]:
        loop = Walk(Variable("step", STEP, Role.INPUT))
        for _ in self.enter(loop, loop.body):
            yield loop, Handle(self, Place(loop.step))

    def branch(self, condition: Handle | Condition) -> Iterator[bool]:
        branch = Branch(Condition(condition.place) if isinstance(condition, Handle) else condition)
        assert branch.condition.subject.shape is not MASK, "a branch must not depend on a secret"
        for index in self.enter(branch, branch.body, branch.otherwise):
            yield index == 0

    def invert(self, a: Handle) -> Any:
        return self.invoke(Builtin.INVERT, [FP], a)

    def is_zero(self, a: Handle) -> Any:
        return self.invoke(Builtin.IS_ZERO, [MASK], a)

    def is_nonzero(self, a: Handle) -> Any:
        return self.invoke(Builtin.IS_NONZERO, [MASK], a)

    def select(self, mask: Handle, if_true: Handle, if_false: Handle) -> Any:
        return self.invoke(Builtin.SELECT, [if_true.place.shape], mask, if_true, if_false)


class _Assignable:
    def __init__(self, recorder: Recorder, place: Place) -> None:
        self._recorder, self._place = recorder, place

    @property
    def value(self) -> Any:
        return Handle(self._recorder, self._place)

    @value.setter
    def value(self, value: Any) -> None:
        self._recorder.assign(self._place, value)


class Handle(Nameable):
    """A value in a procedure. Its operators call kernels, and its attributes are its fields."""

    recorder: Recorder
    place: Place

    def __init__(self, recorder: Recorder, place: Place) -> None:
        vars(self).update(recorder=recorder, place=place)

    def offer_name(self, name: str) -> None:
        if self.place.root.name == _UNNAMED and not self.place.path:
            self.recorder.names.setdefault(self.place.root, name)

    def __getattr__(self, name: str) -> Handle:
        return Handle(self.recorder, self.place.child(self.place.shape.field(name)))

    def __setattr__(self, name: str, value: Any) -> None:
        self.recorder.assign(getattr(self, name).place, value)

    def __getitem__(self, index: Walk) -> Handle:
        assert isinstance(index, Walk)
        assert self.place.path[-1].per_step
        return self

    def __setitem__(self, index: Walk, value: Any) -> None:
        self.recorder.assign(self[index].place, value)

    def __iter__(self) -> Iterator[Handle]:
        assert self.place.root.role is Role.ARRAY
        loop = Each(Variable("pair", self.place.shape, Role.CURSOR), self.place.root)
        for _ in self.recorder.enter(loop, loop.body):
            yield Handle(self.recorder, Place(loop.cursor))

    def __eq__(self, step: str) -> Condition:  # type: ignore[override]
        return Condition(self.place, step)

    def __bool__(self) -> bool:
        raise TypeError("a recorded value has no truth value: use run.branch or run.select")

    def __and__(self, other: Handle) -> Any:
        return self.recorder.invoke(Builtin.AND, [MASK], self, other)

    def __or__(self, other: Handle) -> Any:
        return self.recorder.invoke(Builtin.OR, [MASK], self, other)

    def _operate(self, verb: str, *others: Handle) -> Any:
        return OPERATORS[self.place.shape][verb](self.recorder.context, self, *others)

    def __add__(self, other: Handle) -> Any:
        return self._operate("add", other)

    def __sub__(self, other: Handle) -> Any:
        return self._operate("sub", other)

    def __mul__(self, other: Handle) -> Any:
        return self._operate("mul", other)

    def __neg__(self) -> Any:
        return self._operate("neg")

    def __pow__(self, two: int) -> Any:
        assert two == 2
        return self._operate("sqr")

    def conjugate(self) -> Any:
        return self._operate("conjugate")

    def norm(self) -> Any:
        return self._operate("norm")

    def scale(self, factor: Handle) -> Any:
        return self._operate("scale", factor)
