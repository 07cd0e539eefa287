"""The operations that the templates of `blst` call.

blst's callers compare limbs, so every element that they see is canonical. A short function gets a
kernel that keeps it so. A long one runs the package's usual code, and corrects only its result.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from ...curves.curve import Curve
from ...formulas.context import FieldContext
from ...formulas.fields.frobenius import frobenius_map
from ...formulas.fields.tower import operators
from ...formulas.groups import roots
from ...formulas.groups.jacobian import JACOBIAN
from ...formulas.language.elements import Value
from ...formulas.language.operations import Bound, Operation, canonical, kernel
from ...formulas.language.shapes import FP, FP2, Shape
from ...formulas.pairing import lines, walk

_FP_BITS, _FR_BITS = 384, 256
"""The sizes of blst_fp and blst_fr. Montgomery's R is 2 to that power, for any size of word."""
FROBENIUS_POWERS = (1, 2, 3)


def _multiples(name: str, field: Shape) -> Iterator[Operation]:
    def multiple(factor: int) -> Operation:
        @kernel(f"{name}_times{factor}", f"out = {factor}a.", out=field, a=field)
        def times_factor(context: FieldContext, a: Value) -> Value:
            return factor * a

        return canonical(times_factor)

    return map(multiple, (3, 8))


def _conversions(name: str, bits: int) -> Iterator[Operation]:
    """Between an element and its plain value. Each takes whatever the limbs can hold."""

    @kernel(f"{name}_from_plain", out=FP, a=FP)
    def from_plain(context: FieldContext, a: Value) -> Value:
        """out = a R, the Montgomery form of the number a."""
        return (1 << bits) * a

    @kernel(f"{name}_to_plain", out=FP, a=FP)
    def to_plain(context: FieldContext, a: Value) -> Value:
        """out = a / R, the number that a stands for."""
        return int(pow(2, -bits, context.p)) * a

    @kernel(f"{name}_append_plain", out=FP, higher=FP, a=FP)
    def append_plain(context: FieldContext, higher: Value, a: Value) -> Value:
        """out = (higher + a) R: a step of Horner's rule on a number's digits to the base R."""
        return (1 << bits) * (higher + a)

    return (canonical(each, a=Bound.ANY) for each in (from_plain, to_plain, append_plain))


@kernel("fp_canonicalize", out=FP, a=FP)
def _canonicalize(context: FieldContext, a: Value) -> Value:
    """out = a."""
    return a


@cache
def _field_operations() -> list[Operation]:
    ring = [
        canonical(replace(operators(field)[verb], name=f"canonical_{field.name}_{verb}"))
        for field in (FP, FP2)
        for verb in ("add", "sub", "neg", "mul", "sqr")
    ]
    multiples = [*_multiples("fp", FP), *_multiples("fp2", FP2)]
    conversions = [*_conversions("fp", _FP_BITS), canonical(_canonicalize, a=Bound.STORED)]
    return [*ring, *multiples, *conversions]


@cache
def _point_operations() -> list[Operation]:
    found = []
    for law in JACOBIAN.values():
        edges = {
            law.to_model: canonical(law.to_model, out=Bound.STORED),
            law.from_model: canonical(law.from_model, a=Bound.STORED),
        }
        found += [edges.get(each) or canonical(each) for each in vars(law).values()]
    return found


def operations(curve: Curve, coordinates: str) -> Iterator[Operation]:
    yield from _field_operations()
    yield from _point_operations()
    yield from map(frobenius_map, FROBENIUS_POWERS)
    yield from (
        lines.mul_line,
        lines.line_evaluate,
        walk.projective_step,
        roots.extension_root(FP2),
    )


SCALAR_OPERATIONS = (*_multiples("fr", FP), *_conversions("fr", _FR_BITS))
