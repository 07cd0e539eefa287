"""The files around a package's code: its build files, README and licence."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..curves import wording
from ..curves.curve import Curve
from ..templates import render
from .configuration import configure
from .layout import SCAFFOLDING, TESTS
from .options import WEAK_BELOW_BITS, Options


@dataclass(frozen=True)
class _PathBuild:
    """How to build the library so that it takes one path."""

    name: str
    needs: str
    macro: str | None
    slower: list[str]
    """The paths that it may fall back on."""


def scaffolding_sources(curve: Curve, options: Options, code: Sequence[str]) -> dict[str, str]:
    """`code` names the package's other files. They are listed, so that a user's are left out."""
    compiled = [name for name in code if name.endswith((".c", ".S"))]
    paths = options.target.paths
    fp_bytes = (curve.p.bit_length() + 7) // 8
    values = {
        "curve": curve,
        "options": options,
        "prefix": options.prefix,
        "PREFIX": options.prefix.upper(),
        "sources": [name for name in compiled if not name.startswith(TESTS)],
        "test_sources": [name for name in compiled if name.startswith(TESTS)],
        "headers": [name for name in code if name not in compiled and not name.startswith(TESTS)],
        "test_headers": [name for name in code if name not in compiled and name.startswith(TESTS)],
        "cross": options.target.cross,
        "is_bare_metal": options.target.is_bare_metal,
        "optimization_flag": options.optimization_flag,
        "has_assembly": any(name.endswith(".S") for name in compiled),
        "paths": [
            _PathBuild(
                name=path.name,
                needs=path.needs,
                macro=options.macro_that_selects(path),
                slower=[other.name for other in paths[index + 1 :]],
            )
            for index, path in enumerate(paths)
        ],
        "xi": wording.fp2(curve.xi),
        "fast_power": curve.family.fast_power(curve.u),
        "is_weak": curve.security.bits < WEAK_BELOW_BITS,
        "is_frugal": configure(curve, options).program.plan.is_frugal,
        "stack_bytes": configure(curve, options).stack_bytes,
        "weak_below": WEAK_BELOW_BITS,
        "sizes": {"fp": fp_bytes, "g1": 2 * fp_bytes, "g2": 4 * fp_bytes, "gt": 12 * fp_bytes},
    }
    return {name: render(f"package/{name}.j2", **values) for name in SCAFFOLDING}
