"""The files of C of `groups`, and the values that fill their templates."""

from ...curves.curve import Curve
from ...curves.standards.point_formats import point_format
from ...formulas.language import shapes
from ...ir.layout import Layout
from ...ir.splitting import Split
from ...targets import c_syntax
from ...targets.backend import Source
from ..feature import Build
from .ladders import ladders
from .scalars import SYMBOL, exponent, scalar_values
from .sides import side_names
from .sums import LEVELS, digit_widths, split_plans

GENERATOR_TABLES = 4
"""The tables of each generator. More would save few doublings beside the additions, whose
number stays the same.
"""
POWERS_AT_ONCE = 6
"""A vector path takes so many square roots together, which hides the latency of their products."""

_MEANINGS = {"glv": "e is what phi multiplies G1 by", "gls": "e = p is what psi multiplies G2 by"}
_SHARED = (
    "decode_scalar",
    "plain_scalar",
    "split_glv",
    "split_gls",
    "start_pairs",
    "push_pair",
    "pairs_cancel",
)
_SHARED_BY_SIDE = (
    "generator_table",
    "decode_anywhere",
    "decompress_anywhere",
    "start_terms",
    "push_term",
    "sum_terms",
)


def sources(build: Build) -> list[Source]:
    curve, program, workspace = build.curve, build.program, build.workspace
    layout, sides = program.layout, side_names(curve)
    plans = split_plans(curve, layout)
    splits = {name: _split_values(name, plan, layout) for name, plan in plans.items()}
    shared = {
        "workspace": workspace,
        "ladders": ladders(curve),
        "splits": splits,
        "generator_tables": GENERATOR_TABLES,
        "powers_at_once": POWERS_AT_ONCE,
        "hidden": [*_SHARED, *(f"{s.name}_{name}" for s in sides for name in _SHARED_BY_SIDE)],
    }
    arithmetic = scalar_values(build.other_fields[SYMBOL]) | {
        "fraction_words": plans["glv"].fraction_words,
        "splits": splits,
    }
    msm = {
        "widths": {s.name: digit_widths(plans[s.split], workspace.point_window) for s in sides},
        "has_stack_scratch": not program.plan.for_size,
    }
    files: dict[str, dict[str, object]] = {
        "scalars.c": arithmetic,
        "roots.c": _root_values(curve, layout),
        "points.c": {},
        "multiples.c": {"ladders": ladders(curve)},
        "msm.c": msm,
        "encodings.c": {"format": point_format(curve.p)},
        "queues.c": {},
    }
    return [
        Source("groups.h", "groups/internal.h.j2", shared | {"sides": sides}),
        Source("buckets.h", "groups/buckets.h.j2", {"levels": LEVELS}),
        *(Source(name, f"groups/{name}.j2", v | {"sides": sides}) for name, v in files.items()),
    ]


def _words(value: int, layout: Layout, count: int | None = None) -> str:
    return c_syntax.words(layout.split(value, count), layout.word_bits)


def _split_values(name: str, plan: Split, layout: Layout) -> dict[str, object]:
    return {
        "plan": plan,
        "meaning": _MEANINGS[name],
        "rounders": [_words(g, layout, plan.fraction_words + plan.words) for g in plan.rounders],
        "minus_basis": [[_words(-entry, layout, plan.words) for entry in v] for v in plan.basis],
    }


def _root_values(curve: Curve, layout: Layout) -> dict[str, object]:
    """The constants of Tonelli and Shanks's square root, where p - 1 = 2^two_adicity odd_part."""
    two_adicity = ((curve.p - 1) & (1 - curve.p)).bit_length() - 1
    odd_part = curve.p >> two_adicity

    def beta_to(power: int) -> str:
        return c_syntax.initializer(shapes.FP, [pow(curve.beta, power, curve.p)], layout)

    return {
        "two_adicity": two_adicity,
        "exponent": exponent(odd_part // 2, layout),
        "first_factor": beta_to(odd_part // 2),
        "root_of_unity": beta_to(odd_part),
    }
