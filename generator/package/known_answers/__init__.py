"""A package's tests: a C runner, and vectors from the reference arithmetic. This loads Sage."""

from random import Random

from ...curves.curve import Curve
from ...curves.reference import Reference
from ...templates import render
from ..configuration import configure
from ..options import Options
from . import constants, fields, pairings, points
from .literals import literal

_FILES = (
    "test-runner.h",
    "runner.c",
    "host.c",
    "fields.c",
    "field-vectors.h",
    "points.c",
    "point-vectors.h",
    "pairings.c",
    "pairing-vectors.h",
)


def test_sources(curve: Curve, options: Options, seed: int, count: int) -> dict[str, str]:
    """The files under tests/. `seed` picks the random cases, and `count` scales their number."""
    reference = Reference(curve)
    kind = options.final_exponent
    block = configure(curve, options).block

    def stream(layer: str) -> Random:
        return Random(f"{seed}/{layer}")

    levels = {
        name: fields.cases(field, options.target.word_bits, stream(name), count)
        for name, field in zip(("fp", "fp2", "fp6", "fp12"), reference.fields, strict=True)
    }
    groups = {"g1": reference.g1, "g2": reference.g2}
    pairs = pairings.pairs(reference, kind, stream("pairs"), count)
    special = pairings.cyclotomic_with_zeros(reference, stream("zeros"))
    values = {
        "prefix": options.prefix,
        "PREFIX": options.prefix.upper(),
        "curve": curve,
        "seed": seed,
        "count": count,
        "literal": literal,
        "constants": constants.cases(reference, options),
        "levels": levels,
        "frobenius": [reference.frobenius(case.a) for case in levels["fp12"]],
        "points": {name: points.valid(g, stream(name), count) for name, g in groups.items()},
        "refusals": {
            name: points.refused(g, stream(f"bad {name}"), count) for name, g in groups.items()
        },
        "gt_cases": pairings.gt_cases(reference, pairs, special),
        "exponents": pairings.final_exponents(reference, kind, special, stream("final"), count),
        "pairs": pairs,
        "products": pairings.products(reference, pairs, stream("products"), count, block),
    }
    names = (*_FILES, "constants.c") if options.constants else _FILES
    return {f"tests/{name}": render(f"tests/{name}.j2", **values) for name in names}
