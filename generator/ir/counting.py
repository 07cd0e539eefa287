"""Counts the work of an operation by following the very calls that are emitted."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from ..formulas.language.shapes import STEP
from .kernels import passes
from .kernels.costs import price
from .kernels.routines import Primitive, Products, Routine, Square, Sum, Widen, WideSum
from .layout import Costs
from .places import Role, Variable
from .procedures.statements import Branch, Builtin, Each, Invoke, Repeat, Statement, Walk
from .program import Program

Work = Counter[str]
KINDS = ("products", "squarings", "reductions", "additions", "inversions")
"""All in Fp. A double-width addition counts as two, and each part of a correction as one."""
PRICE = "price"
"""The target's price for all but the inversions."""

Known = dict[Variable, object]
"""The public values: the flags, the step, and the length of each array."""


class WorkCounter:
    def __init__(self, program: Program, costs: Costs, steps: Sequence[str]) -> None:
        self._layout, self._costs, self._steps = program.layout, costs, steps
        self._kernels = {kernel.name: kernel for kernel in program.kernels}
        self._procedures = {procedure.name: procedure for procedure in program.procedures}
        self._of_callee = cache(self._count_callee)
        self.of = cache(self._count_operation)
        """The work of an operation, given its steps and the lengths of its arrays, in order."""

    def _count_operation(self, name: str, *public: object) -> Work:
        if name in self._kernels:
            return self._of_callee(self._kernels[name])
        procedure = self._procedures[name]
        parameters = filter(is_public, procedure.parameters)
        return self._block(procedure.body, dict(zip(parameters, public, strict=True)))

    def _block(self, block: Sequence[Statement], known: Known) -> Work:
        work: Work = Counter()
        for statement in block:
            match statement:
                case Invoke(str(name), _, arguments):
                    work += self.of(name, *(known[a.root] for a in arguments if is_public(a.root)))
                case Invoke(Builtin.SET | Builtin.CLEAR as action, (flag,)):
                    known[flag.root] = action is Builtin.SET
                case Invoke(Builtin.INVERT | Builtin.INVERT_VARTIME):
                    work["inversions"] += 1
                case Branch(condition, body, otherwise):
                    holds = known[condition.subject.root] == (condition.step or True)
                    work += self._block(body if holds else otherwise, known)
                case Walk(step, body, backwards):
                    for known[step] in self._steps[:: -1 if backwards else 1]:
                        work += self._block(body, known)
                case Repeat() | Each():
                    count = (
                        statement.count if isinstance(statement, Repeat) else known[statement.array]
                    )
                    assert isinstance(count, int)
                    for _ in range(count):
                        work += self._block(statement.body, known)
        return work

    def _count_callee(self, callee: Routine | Primitive) -> Work:
        if isinstance(callee, Routine):
            return sum((self._of_callee(call.callee) for call in callee.body), Counter())
        return Counter(primitive_work(callee) | {PRICE: price(callee, self._layout, self._costs)})


def is_public(variable: Variable) -> bool:
    return variable.role is Role.ARRAY or variable.shape is STEP


def primitive_work(primitive: Primitive) -> dict[str, int]:
    match primitive:
        case Products(count):
            return {"products": count, "additions": 2 * (count - 1)}
        case Square():
            return {"squarings": 1}
        case Widen():
            return {}
        case WideSum(coefficients):
            return {"additions": 2 * _additions(coefficients)}
        case Sum(coefficients, correction, wide):
            terms = (primitive.scale, *coefficients) if wide else coefficients
            additions = _additions(terms) + (2 * _additions(wide) if wide else 0)
            corrections = bool(correction.offset) + bool(correction.estimate) + correction.lift
            return {"reductions": int(bool(wide)), "additions": additions + corrections}


def _additions(coefficients: tuple[int, ...]) -> int:
    return passes.cost(passes.plan(coefficients)) - 1
