"""The files of C of `blst`, and the values that fill their templates."""

from collections.abc import Sequence

from ...formulas.chains import power_chain
from ...formulas.language.roles import roles_of
from ...formulas.language.shapes import FP, G1, G1_AFFINE, G2, G2_AFFINE, Shape
from ...ir.layout import Layout
from ...targets import c_syntax
from ...targets.backend import Source
from ..feature import Build
from ..groups.scalars import SYMBOL
from ..groups.sides import side_names
from .operations import FROBENIUS_POWERS
from .sums import sum_values

_SHORTEST_SPLIT = {"g1": 176, "g2": 144}
"""From so many bits, blst takes a point to lie in its subgroup. A shorter scalar gives the true
multiple of any point of the curve, and so it must here.
"""


def sources(build: Build) -> list[Source]:
    curve, layout = build.curve, build.program.layout
    files: dict[str, dict[str, object]] = {
        "fields.c": {},
        "conversions.c": {},
        "scalars.c": {
            "half_of_r": _words((curve.r + 1) // 2, build.other_fields[SYMBOL].layout),
            "fifth_root": power_chain(pow(5, -1, curve.r - 1)),
        },
        "target_field.c": {
            "one": _constant(roles_of(curve.tower).target, curve.tower.embed((1,)), build),
            "frobenius_powers": FROBENIUS_POWERS,
        },
        "points.c": {"constants": _point_constants(build)},
        "encodings.c": {"half_of_p": _words(layout.p // 2, layout)},
        "multiples.c": {"shortest_split": _SHORTEST_SPLIT},
        "sums.c": sum_values(build),
        "hash.c": {},
        "keys.c": {},
        "pairing.c": {"is_exact": build.final_exponent == "exact"},
        "verify.c": {},
        "uniq.c": {},
    }
    sides = {"sides": side_names(curve)}
    return [
        Source("blst.h", "blst/internal.h.j2", sides),
        *(Source(f"blst_{name}", f"blst/{name}.j2", v | sides) for name, v in files.items()),
    ]


def _words(number: int, layout: Layout) -> str:
    return c_syntax.words(layout.split(number), layout.word_bits)


def _constant(shape: Shape, integers: Sequence[int], build: Build) -> str:
    return c_syntax.initializer(roles_of(build.curve.tower)[shape], integers, build.program.layout)


def _point_constants(build: Build) -> dict[str, dict[str, str]]:
    curve = build.curve
    (x1, y1), (x2, y2) = curve.g1, curve.g2
    sides = {
        "g1": (G1_AFFINE, G1, FP, [x1], [y1], curve.g1_facts.b),
        "g2": (G2_AFFINE, G2, roles_of(curve.tower).twist_field, x2, y2, curve.g2_facts.b),
    }
    return {
        name: {
            "generator": _constant(affine, [*x, *y], build),
            "negative": _constant(affine, [*x, *(-c for c in y)], build),
            "jacobian": _constant(jacobian, [*x, *y, 1, *[0] * (len(x) - 1)], build),
            "b": _constant(field, b, build),
        }
        for name, (affine, jacobian, field, x, y, b) in sides.items()
    }
