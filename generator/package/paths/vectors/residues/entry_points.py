"""The operations that the C templates of the residues call."""

from collections.abc import Iterator

from .....curves.curve import Curve
from .....features.groups.sources import POWERS_AT_ONCE
from .....formulas.context import Context
from .....formulas.fields import tower
from .....formulas.groups.laws import COORDINATES, LAW, SIDES
from .....formulas.language.operations import Operation, kernel
from .....formulas.language.records import Record
from .....formulas.language.roles import roles_of
from .....formulas.language.shapes import FP, Field, Shape
from .....formulas.pairing import affine
from .....ir.layout import Layout
from .....ir.residues.bases import Bases
from ..engine import Engine, scaling

_BUNDLE = Shape(
    "bundle",
    "Elements of Fp that are raised to one power",
    tuple(Field(f"e{index}", FP) for index in range(POWERS_AT_ONCE)),
)


@kernel("bundle_mul", out=_BUNDLE, a=_BUNDLE, b=_BUNDLE)
def bundle_product(context: Context, a: Record, b: Record) -> Record:
    """Multiply each element of a by that of b."""
    return Record(**{name: each * getattr(b, name) for name, each in vars(a).items()})


@kernel("bundle_sqr", out=_BUNDLE, a=_BUNDLE)
def bundle_square(context: Context, a: Record) -> Record:
    """Square each element."""
    return Record(**{name: each**2 for name, each in vars(a).items()})


def operations(engine: Engine, curve: Curve, bases: Bases, scalar: Layout) -> Iterator[Operation]:
    roles = roles_of(curve.tower)
    ratio = bases.montgomery_r * pow(scalar.montgomery_r, -1, curve.p) % curve.p
    yield scaling("change_radix", "out = a M / R, where R is that of the scalar paths.", ratio)
    yield from engine.operations(curve)
    if engine.does("PREPARING"):
        yield from (affine.times_y_term, affine.normalize_line, tower.inversion(roles.twist_field))
    if engine.does("ROOTS"):
        yield from (bundle_product, bundle_square)
    for side in (side for side in SIDES if side.name in engine.summed):
        law = LAW[side]
        yield from (law.double, law.add, law.add_affine, law.endomorphism)
        yield from (COORDINATES[side].from_affine, tower.operators(roles[side.field])["neg"])
