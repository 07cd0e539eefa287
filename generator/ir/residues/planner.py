"""Prices kernels on residues, and chooses the plan that their procedures follow."""

from dataclasses import replace
from functools import cache

from ...curves.curve import Curve
from ...formulas import products
from ...formulas.context import Context
from ...formulas.fields import cyclotomic
from ...formulas.language.operations import Operation
from ...formulas.language.roles import roles_of
from ...formulas.language.shapes import FP
from ...formulas.pairing import lines
from ...formulas.plan import Plan
from ..kernels.tracing import Tracer
from ..layout import Overflow
from ..procedures.recording import Recorder, refuse_call
from . import extensions, kernels
from .code import Instruction, Loop, Op, Statement
from .kernels import ResidueKernel
from .tables import Tables
from .unit import ResidueUnit

_LARGEST_SMALL = (127, 15, 3)
"""The largest constant to apply by additions. If a kernel then overflows, the next is tried, which
turns more constants into products."""

_PLAN = Plan(
    first_product=products.schoolbook,
    first_square=products.direct_square,
    middle_product=products.schoolbook,
    middle_square=products.direct_square,
    top_product=products.schoolbook,
    doubles_by_products=True,
    evaluates_with_step=True,
)
"""All formulas for a product multiply out to the same sums. These get there soonest."""


class Planner:
    """Lowers kernels with one set of tables."""

    def __init__(self, curve: Curve, unit: ResidueUnit, tables: Tables) -> None:
        self._curve, self._unit, self._tables = curve, unit, tables
        self._roles = roles_of(curve.tower)
        self.reduction = cache(lambda count: extensions.reduction(count, unit, tables))
        self.kernel = cache(self._lower)

    def _lower(self, operation: Operation) -> ResidueKernel:
        context = Context(self._curve, "fast", _PLAN, Recorder(refuse_call))
        for largest_small in _LARGEST_SMALL:
            graph = Tracer(context, largest_small, keeps_names=False).kernel(operation, FP)
            for absorbs in (False, True):
                try:
                    return kernels.lower(graph, self._unit, self._tables, absorbs)
                except Overflow as overflow:
                    failure = overflow
        raise Overflow(f"{operation.name}: {failure}")

    def instructions(self, operation: Operation) -> int:
        """Those of a kernel, and those that could run while a short layer waits for its results."""
        kernel = self.kernel(operation.bound(self._roles))
        one = _instructions(self.reduction(1).body)
        reductions = sum(max(self._unit.least_layer, count * one) for count in kernel.layers)
        return _instructions(kernel.routine.body) + reductions

    def price(self, operation: Operation) -> int:
        """In the unit of the target's `Costs`."""
        return round(self._unit.instruction_price * self.instructions(operation))

    def plan(self, inversion: int) -> Plan:
        """`inversion` is the price of one in Fp, which the scalar paths do."""
        together = self.price(lines.line_mul) + self.price(lines.mul_line_product)
        return replace(
            _PLAN,
            multiplies_lines_first=together < 2 * self.price(lines.mul_line),
            prices=cyclotomic.prices_of_steps(self._roles, self.price, inversion),
        )


def _instructions(statements: list[Statement]) -> int:
    """How many run, without the moves and the calls."""
    loops = sum(
        each.count * _instructions(each.body) for each in statements if isinstance(each, Loop)
    )
    return loops + sum(
        isinstance(each, Instruction) and each.op is not Op.MOVE for each in statements
    )
