"""The values that the public header is filled with."""

from collections.abc import Iterable, Iterator, Mapping

from ... import features
from ...api.c import Layouts, comment
from ...api.kinds import STATUSES
from ...api.model import RULES
from ...api.notes import description
from ...formulas.language import shapes
from ...formulas.language.roles import Roles, roles_of
from ...formulas.language.shapes import Shape
from ...formulas.pairing import walk
from ...ir.layout import Layout
from ..build import Build
from ..documents.description import header_description
from ..paths.dispatch import Dispatch

_PUBLIC_RECORDS = (
    shapes.G1_AFFINE,
    shapes.G2_AFFINE,
    shapes.G1,
    shapes.G2,
    shapes.NORMAL_LINE,
    shapes.G2_PREPARED,
)


def public_shapes(roles: Roles) -> list[Shape]:
    return [*roles.levels[1:], *(roles[shape] for shape in _PUBLIC_RECORDS)]


def header_values(build: Build, dispatch: Dispatch) -> dict[str, object]:
    """The values of the header's template, for a curve over a prime field."""
    curve, layout, prefix = build.curve, build.program.layout, build.options.prefix
    limbs = {"fp": layout.words, "scalar": Layout(curve.r, layout.word_bits).words}
    public = public_shapes(roles_of(curve.tower))
    chosen = features.named(build.options.features)
    macros = {name: body for each in chosen for name, body in each.macros(build, dispatch).items()}
    return {
        "curve": curve,
        "final_exponent": build.options.final_exponent,
        **header_description(curve),
        **declaration_values(prefix, limbs, public, len(walk.schedule(curve)), macros),
    }


def declaration_values(
    prefix: str,
    limbs: Mapping[str, int],
    chosen: Iterable[Shape],
    steps: int,
    macros: Layouts | None = None,
) -> dict[str, object]:
    """The values with which the header's template prints an API, for any kind of curve.

    The compiler lays a struct out either as so many `limbs`, or as one of the `chosen` shapes.
    """
    layouts = {name: [f"{prefix}_limb limb[{count}];"] for name, count in limbs.items()}
    for shape in chosen:
        layouts[shape.name] = [f"/* {shape.summary}. */", *_members(shape, f"{prefix}_", steps)]
    return {
        "layouts": {**layouts, **(macros or {})},
        "rules": RULES,
        "statuses": STATUSES,
        "description": description,
        "comment": comment,
    }


def private_structs(chosen: Iterable[Shape]) -> list[dict[str, object]]:
    return [
        {"name": shape.name, "summary": shape.summary, "members": list(_members(shape))}
        for shape in chosen
    ]


def _members(shape: Shape, prefix: str = "", steps: int = 0) -> Iterator[str]:
    """The declarations of a shape's members. The Miller loop has that many `steps`."""
    for field in shape.fields:
        type_name = prefix + ("limb" if field.shape is shapes.MASK else field.shape.name)
        if field.borrowed:
            yield f"{'' if field.is_written else 'const '}{type_name} *{field.name};"
        elif field.per_step:
            yield f"{type_name} {field.name}[{steps}];"
        else:
            yield f"{type_name} {field.name};"
