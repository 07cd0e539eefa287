"""The optimal ate Miller loop, over any number of fresh and prepared pairs.

A negative loop parameter starts the walk at -Q, which spares the usual conjugation.
"""

from collections.abc import Iterable
from typing import Any

from ..curves.curve import Curve
from . import chains, lines, points
from .context import Context
from .operations import kernel, procedure
from .shapes import (
    FLAG,
    FP2,
    FP12,
    FRESH_PAIR,
    G1_AFFINE,
    G2,
    G2_AFFINE,
    G2_PREPARED,
    LINE,
    MASK,
    PREPARED_PAIR,
    STEP,
    Many,
    Record,
)

DOUBLE = "DOUBLE"
_DOUBLING_COST, _ADDITION_COST = 5, 4


def _addition_step(sign: int, psi_power: int) -> str:
    addend = {0: "Q", 1: "PSI_Q"}.get(psi_power, f"PSI{psi_power}_Q")
    return f"{'ADD' if sign > 0 else 'SUBTRACT'}_{addend}"


def _loop_sign(curve: Curve) -> int:
    return 1 if curve.family.loop(curve.u) > 0 else -1


def schedule(curve: Curve) -> list[str]:
    """The steps of the loop, one for each line, over the cheapest signed digits."""
    length = abs(curve.family.loop(curve.u))
    steps = []
    for doublings, digit in chains.signed_digits(length, (), _DOUBLING_COST, _ADDITION_COST).links:
        steps += [DOUBLE] * doublings
        if digit:
            steps.append(_addition_step(digit * _loop_sign(curve), 0))
    return steps + [_addition_step(*line) for line in curve.family.closing_lines]


@kernel(out=G2_AFFINE, q=G2_AFFINE)
def g2_affine_neg(context: Context, q: Record) -> Record:
    """out = -q."""
    return points.negate(q)


@kernel(out=G2_AFFINE, q=G2_AFFINE)
def g2_affine_psi(context: Context, q: Record) -> Record:
    """out = psi(q), which is p times q in G2."""
    return points.psi(context, q)


@procedure(out=G2, through=LINE, t=G2, q=G2_AFFINE, step=STEP)
def miller_advance(context: Context, t: Any, q: Any, step: Any) -> tuple[Any, Any]:
    """Take one step from t, and give the line that it follows."""
    run, curve = context.run, context.curve
    point, line = run.variable("point", G2), run.variable("through", LINE)
    for doubles in run.branch(step == DOUBLE):
        if doubles:
            point.value, line.value = lines.double_with_line(context, t)
        else:
            addend = run.variable("addend", G2_AFFINE, q)
            for sign, psi_power in ((-1, 0), *curve.family.closing_lines):
                if _addition_step(sign, psi_power) in schedule(curve):
                    for matches in run.branch(step == _addition_step(sign, psi_power)):
                        for _ in range(psi_power if matches else 0):
                            addend.value = g2_affine_psi(context, addend.value)
                        if matches and sign < 0:
                            addend.value = g2_affine_neg(context, addend.value)
            point.value, line.value = lines.add_with_line(context, t, addend.value)
    return point.value, line.value


@procedure(image=G2_AFFINE, start=G2, is_identity=MASK, q=G2_AFFINE)
def miller_load_g2(context: Context, q: Any) -> tuple[Any, Any, Any]:
    """Where the walk along q starts. The generator stands in for the identity."""
    curve = context.curve
    generator = context.constant("g2_generator", G2_AFFINE, *curve.g2[0], *curve.g2[1])
    is_identity = context.run.is_zero(q)
    image = points.g2_to_cheap_model(context, context.run.select(is_identity, generator, q))
    y = image.y if _loop_sign(curve) > 0 else -image.y
    return image, Record(x=image.x, y=y, z=context.one(FP2)), is_identity


@procedure(out=G1_AFFINE, p=G1_AFFINE, q_is_identity=MASK)
def miller_load_g1(context: Context, p: Any, q_is_identity: Any) -> Any:
    """What this pair's lines are evaluated at. A pair with an identity gets (0, 1): its lines
    are then units of Fp4, which the final exponent maps to 1.
    """
    skip = context.run.is_zero(p) | q_is_identity
    neutral = context.constant("neutral_argument", G1_AFFINE, 0, 1)
    return context.run.select(skip, neutral, lines.line_argument(context, p))


@procedure(out=FRESH_PAIR, p=G1_AFFINE, q=G2_AFFINE)
def miller_load(context: Context, p: Any, q: Any) -> Record:
    """Set up a pair for the loop."""
    image, start, is_identity = miller_load_g2(context, q)
    return Record(p=miller_load_g1(context, p, is_identity), q=image, t=start)


@procedure(out=G2, t=G2, factor=FP2)
def miller_randomize(context: Context, t: Any, factor: Any) -> Record:
    """The same point in other coordinates, which changes every line. A factor of 0 counts as 1."""
    unit = context.run.select(context.run.is_zero(factor), context.one(FP2), factor)
    return Record(x=t.x * unit, y=t.y * unit, z=t.z * unit)


@procedure(out=G2_PREPARED, q=G2_AFFINE)
def g2_prepare(context: Context, q: Any) -> Any:
    """Record every line of the walk along q."""
    run = context.run
    prepared = run.variable("prepared", G2_PREPARED).value
    image, start, prepared.is_identity = miller_load_g2(context, q)
    t = run.variable("t", G2, start)
    for index, step in run.walk(schedule(context.curve)):
        t.value, prepared.lines[index] = miller_advance(context, t.value, image, step)
    return prepared


class _MillerValue:
    """A product of lines."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.f = context.run.variable("f", FP12, context.one(FP12))

    def absorb(self, line: Any) -> None:
        self.f.value = lines.fp12_mul_line(self.context, self.f.value, line)

    def flush(self) -> None:
        """Make `f` the product of all the lines so far."""

    def square(self) -> None:
        self.f.value = square_miller_value(self.context, self.f.value)


class _PairingLines(_MillerValue):
    """It holds one line back for the next, and multiplies nothing by 1."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        run = context.run
        self.is_one = run.variable("f_is_one", FLAG, True)
        self.held = run.variable("held", LINE)
        self.holding = run.variable("holding", FLAG, False)

    def absorb(self, line: Any) -> None:
        for holding in self.context.run.branch(self.holding.value):
            if holding:
                product = lines.line_mul(self.context, self.held.value, line)
                self._multiply(product, lines.line_product_as_fp12, lines.fp12_mul_line_product)
            else:
                self.held.value = line
            self.holding.value = not holding

    def flush(self) -> None:
        for holding in self.context.run.branch(self.holding.value):
            if holding:
                self._multiply(self.held.value, lines.line_as_fp12, lines.fp12_mul_line)
                self.holding.value = False

    def square(self) -> None:
        self.flush()
        for is_one in self.context.run.branch(self.is_one.value):
            if not is_one:
                super().square()

    def _multiply(self, sparse: Any, expand: Any, multiply: Any) -> None:
        for is_one in self.context.run.branch(self.is_one.value):
            if is_one:
                self.f.value = expand(self.context, sparse, self.context.constant("fp2_zero", FP2))
                self.is_one.value = False
            else:
                self.f.value = multiply(self.context, self.f.value, sparse)


def square_miller_value(context: Context, f: Any) -> Any:
    return lines.fp12_twice_sqr(context, f) if context.plan.square_over_fp4 else f**2


@procedure(out=FP12, fresh=Many(FRESH_PAIR), prepared=Many(PREPARED_PAIR))
def miller_loop(context: Context, fresh: Iterable[Any], prepared: Iterable[Any]) -> Any:
    """The product of the pairs' Miller values, with one square for all at each doubling."""
    run = context.run
    product = _MillerValue(context) if context.plan.is_frugal else _PairingLines(context)
    for index, step in run.walk(schedule(context.curve)):
        for doubles in run.branch(step == DOUBLE):
            if doubles:
                product.square()
        for pair in fresh:
            pair.t, through = miller_advance(context, pair.t, pair.q, step)
            product.absorb(lines.line_evaluate(context, through, pair.p))
        for pair in prepared:
            product.absorb(lines.line_evaluate(context, pair.q.lines[index], pair.p))
    product.flush()
    return product.f.value
