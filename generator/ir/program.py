"""Compiles operations, and all that they call, for one curve and one kind of processor."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache

from ..curves.curve import Curve, FinalExponent
from ..formulas.context import Context, Plan
from ..formulas.operations import Operation
from . import planner
from .costs import price
from .graph import Graph
from .layout import Costs, Layout, Overflow
from .lowering import lower
from .recording import Recorder
from .routines import Routine
from .statements import Procedure
from .tracing import Tracer


@dataclass(frozen=True)
class Program:
    layout: Layout
    plan: Plan
    kernels: list[Routine]
    procedures: list[Procedure]
    """Each comes after those that it calls."""


def compile_program(
    operations: Iterable[Operation],
    curve: Curve,
    final_exponent: FinalExponent,
    word_bits: int,
    costs: Costs,
    reserved: Collection[str] = (),
) -> Program:
    """No local of a procedure gets a name from `reserved`."""
    compiler = _Compiler(curve, final_exponent, Layout(curve.p, word_bits), costs, set(reserved))
    try:
        return compiler.compile(list(operations))
    except Overflow:
        compiler.layout = replace(compiler.layout, has_guard_word=True)
        return compiler.compile(list(operations))


class _Compiler:
    def __init__(
        self,
        curve: Curve,
        final_exponent: FinalExponent,
        layout: Layout,
        costs: Costs,
        reserved: set[str],
    ) -> None:
        self.curve, self.final_exponent = curve, final_exponent
        self.layout, self.costs, self.reserved = layout, costs, reserved
        self.trace = cache(self._trace)

    def _context(self, plan: Plan, recorder: Recorder) -> Context:
        return Context(self.curve, self.final_exponent, plan, recorder)

    def _trace(self, plan: Plan, operation: Operation) -> Graph:
        def refuse(callee: Operation) -> None:
            raise TypeError(f"the kernel {operation.name} calls {callee.name}")

        return Tracer(self._context(plan, Recorder(refuse)), self.layout).kernel(operation)

    def compile(self, operations: list[Operation]) -> Program:
        @cache
        def kernel(plan: Plan, operation: Operation) -> Routine:
            return lower(self.trace(plan, operation), self.layout, self.costs)

        def kernel_price(plan: Plan, operation: Operation) -> int:
            return price(kernel(plan, operation), self.layout, self.costs)

        plan = planner.choose(self.curve, self.costs, kernel_price)
        kernels: list[Routine] = []
        procedures: list[Procedure] = []

        @cache
        def require(operation: Operation) -> None:
            if operation.is_kernel:
                kernels.append(kernel(replace(plan, prices=Plan().prices), operation))
            else:
                recorder = Recorder(require)
                context = self._context(plan, recorder)
                procedures.append(recorder.record(operation, context, self.reserved))

        for operation in operations:
            require(operation)
        return Program(self.layout, plan, kernels, procedures)
