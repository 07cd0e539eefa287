"""Whether coordinates are a point of G1 or G2."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..curves.curve import Curve, SubgroupTest
from . import chains, points
from .chains import Group
from .context import Context
from .elements import Constant
from .operations import Operation, kernel, procedure
from .shapes import G1, G1_AFFINE, G2, G2_AFFINE, MASK, Record, Shape

_DOUBLING_COST, _ADDITION_COST = 3, 5


@dataclass(frozen=True)
class _Side:
    """What tells G1 from G2."""

    affine: Shape
    projective: Shape
    b: Callable[[Curve], tuple[int, ...]]
    test: Callable[[Curve], SubgroupTest]
    endomorphism: Callable[[Context, Record], Record]
    to_model: Callable[[Context, Any], Any]
    three_b_of_model: Callable[[Context], Constant]


def _membership(side: _Side) -> Operation:
    shape, name = side.projective, side.projective.name
    field = shape.field("x").shape

    @kernel(f"{name}_double", out=shape, a=shape)
    def double(context: Context, a: Record) -> Record:
        """out = 2a, for any point."""
        return points.double(a, side.three_b_of_model(context)).point

    @kernel(f"{name}_add", out=shape, a=shape, b=shape)
    def add(context: Context, a: Record, b: Record) -> Record:
        """out = a + b, or (0:0:0) if a - b has order two."""
        return points.add(a, b, side.three_b_of_model(context))

    @kernel(f"{name}_neg", out=shape, a=shape)
    def negate(context: Context, a: Record) -> Record:
        """out = -a."""
        return points.negate(a)

    @kernel(f"{name}_{side.endomorphism.__name__}", out=shape, a=shape)
    def endomorphism(context: Context, a: Record) -> Record:
        """Apply the endomorphism that the subgroup test uses."""
        return side.endomorphism(context, a)

    def group_of(context: Context) -> Group:
        return Group(context, shape, *(partial(op, context) for op in (double, add, negate)))

    def multiple(context: Context, point: Any, factor: int) -> Any:
        group = group_of(context)
        chain = chains.best(context, abs(factor), _DOUBLING_COST, _ADDITION_COST)
        return group.signed(group.follow(chain, point), factor)

    @procedure(f"{name}_mul_u", out=shape, a=shape)
    def times_u(context: Context, a: Any) -> Any:
        """out = u a."""
        return multiple(context, a, context.curve.u)

    def test_point(context: Context, point: Any) -> Any:
        """Evaluate the subgroup test, by Horner's rule in the endomorphism."""
        test = side.test(context.curve)
        times_power_of_u = [point]
        for _ in range(max(j for row in test for j, factor in enumerate(row) if factor)):
            times_power_of_u.append(times_u(context, times_power_of_u[-1]))
        total = None
        for row in reversed(test):
            if total is not None:
                total = endomorphism(context, total)
            for base, factor in zip(times_power_of_u, row, strict=False):
                if factor:
                    term = multiple(context, base, factor)
                    total = term if total is None else add(context, total, term)
        return total

    @procedure(f"{name}_check", on_curve=MASK, in_subgroup=MASK, point=side.affine)
    def check(context: Context, point: Any) -> tuple[Any, Any]:
        """Whether the point is on the curve, and if so whether its order divides r."""
        run = context.run
        b = context.constant(f"{name}_b", field, *side.b(context.curve))
        is_identity = run.is_zero(point)
        on_curve = run.is_zero(point.y**2 - point.x**2 * point.x - b) | is_identity
        if not side.test(context.curve):
            return on_curve, on_curve
        image = side.to_model(context, point)
        start = run.variable("start", shape, Record(x=image.x, y=image.y, z=context.one(field)))
        rest = test_point(context, start.value)
        # (0:0:0) is no identity: it arises only outside the subgroup, whose order is odd.
        return on_curve, (run.is_zero(rest.z) & run.is_nonzero(rest.y)) | is_identity

    return check


g1_check = _membership(
    _Side(
        G1_AFFINE,
        G1,
        b=lambda curve: (curve.b,),
        test=lambda curve: curve.g1_test,
        endomorphism=points.phi,
        to_model=lambda _, point: point,
        three_b_of_model=lambda context: 3 * context.curve.b,
    )
)
g2_check = _membership(
    _Side(
        G2_AFFINE,
        G2,
        b=lambda curve: curve.twist_b,
        test=lambda curve: curve.g2_test,
        endomorphism=points.psi,
        to_model=points.g2_to_cheap_model,
        three_b_of_model=lambda context: context.model.three_b,
    )
)
