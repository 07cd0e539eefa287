"""The keys of a parameter file, checked for form. `proof` checks the mathematics."""

import difflib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ..errors import Refusal
from . import document, expression, identifiers
from .curve import Curve, FinalExponent, Fp2Constant, Twist
from .families import FAMILIES, Family
from .suites import SUITES, Suite
from .wording import shorten

T = TypeVar("T")

_EXAMPLES = {
    "name": '"my_curve"',
    "family": '"bn"',
    "u": '"-(2^62 + 2^55 + 1)"',
    "b": "2",
    "twist": '"D"',
    "final_exponent": '"fast"',
    "suites": '["rfc9380", "eip2537"]',
    "tower.beta": "-1",
    "tower.xi": '"1 + i"',
    "generators.g1": '["0x...", "0x..."]',
    "generators.g2": '[["0x...", "0x..."], ["0x...", "0x..."]]',
}
"""Every key, with a value of the right form."""

_TABLES = ("tower", "generators")
_NOTES = "about"
"""A table that only the catalogue of presets reads, so that a copy of a preset is a valid file."""

_OTHER_NAMES = {"x": "u", "z": "u", "t": "u", "seed": "u", "curve": "name", "type": "family"}
_ALWAYS_DERIVED = ("p", "q", "r", "n", "h", "h1", "h2", "k", "twist_b")
_TWISTS: dict[str, Twist] = {"D": "D", "M": "M"}
_FINAL_EXPONENTS: dict[str, FinalExponent] = {"fast": "fast", "exact": "exact"}


@dataclass(frozen=True)
class Parameters:
    """What a parameter file says, with None for what it leaves out. Nothing is proved yet."""

    name: str
    family: Family
    u: int
    b: int | None = None
    twist: Twist | None = None
    beta: int | None = None
    xi: Fp2Constant | None = None
    g1: tuple[int, int] | None = None
    g2: tuple[Fp2Constant, Fp2Constant] | None = None
    final_exponent: FinalExponent = "fast"
    suites: tuple[Suite, ...] = ()


def read(path: Path) -> Parameters:
    """The parameters in the file at `path`."""
    return from_mapping(document.read(path), default_name=path.stem)


def from_mapping(mapping: Mapping[str, object], default_name: str | None = None) -> Parameters:
    """The parameters in the tables of a file, or in what `to_mapping` returned."""
    values = _flatten(mapping)

    def optional(key: str, convert: Callable[[str, object], T]) -> T | None:
        return convert(key, values[key]) if key in values else None

    def required(key: str, convert: Callable[[str, object], T]) -> T:
        if key not in values:
            raise Refusal(key, "is missing", f"Add a line such as {_example(key)}")
        return convert(key, values[key])

    return Parameters(
        family=required("family", _one_of(FAMILIES)),
        u=required("u", _integer),
        b=optional("b", _integer),
        twist=optional("twist", _one_of(_TWISTS)),
        beta=optional("tower.beta", _integer),
        xi=optional("tower.xi", _fp2),
        g1=optional("generators.g1", _point(_integer)),
        g2=optional("generators.g2", _point(_fp2)),
        final_exponent=optional("final_exponent", _one_of(_FINAL_EXPONENTS)) or "fast",
        suites=optional("suites", _suites) or (),
        name=required("name", _name)
        if "name" in values or default_name is None
        else _name_from_stem(default_name),
    )


def to_mapping(curve: Curve) -> dict[str, object]:
    """Every parameter, shaped like a file. Large numbers are strings, which JSON keeps whole."""

    def plain(value: int) -> int | str:
        return value if abs(value) < 2**31 else hex(value)

    return {
        "name": curve.name,
        "family": curve.family.name,
        "u": plain(curve.u),
        "b": plain(curve.b),
        "twist": curve.twist,
        "final_exponent": curve.final_exponent,
        **({"suites": [suite.name for suite in curve.suites]} if curve.suites else {}),
        "tower": {"beta": plain(curve.beta), "xi": [plain(c) for c in curve.xi]},
        "generators": {
            "g1": [hex(c) for c in curve.g1],
            "g2": [[hex(c) for c in coordinate] for coordinate in curve.g2],
        },
    }


def _flatten(mapping: Mapping[str, object], table: str = "") -> dict[str, object]:
    """The values by dotted key. Refuses any key that is unknown or repeated."""
    values: dict[str, object] = {}
    for spelling, value in mapping.items():
        key = table + spelling.strip().lower().replace("-", "_")
        if key == _NOTES and isinstance(value, Mapping):
            _refuse_parameters_among_notes(value)
            continue
        if key in _TABLES:
            if not isinstance(value, Mapping):
                raise Refusal(key, "must be a table", f"Write [{key}], and its keys below it.")
            found = _flatten(value, f"{key}.")
        elif key in _EXAMPLES:
            found = {key: value}
        else:
            raise Refusal(shorten(table + spelling), "unknown key", _advice(key))
        for repeated in sorted(found.keys() & values.keys()):
            raise Refusal(repeated, "is given twice", "Keep one of the two.")
        values |= found
    return values


def _refuse_parameters_among_notes(notes: Mapping[str, object]) -> None:
    """A line added at the end of a file must not be lost in the notes."""
    for spelling in notes:
        if spelling not in ("aliases", "security_bits", "security_source"):
            key = f"{_NOTES}.{spelling}"
            raise Refusal(shorten(key), "unknown key", _advice(key.lower()))


def _advice(key: str) -> str:
    table, _, word = key.rpartition(".")
    if word in _ALWAYS_DERIVED:
        return f"Remove it: {word} follows from the other parameters."
    homes = {known.rpartition(".")[2]: known for known in (*_EXAMPLES, *_TABLES)}
    close = difflib.get_close_matches(_OTHER_NAMES.get(word, word)[:40], homes, n=1, cutoff=0.5)
    if not close:
        return f"Remove it. The keys are {', '.join(_EXAMPLES)}."
    home, _, meant = homes[close[0]].rpartition(".")
    if home == table or meant in _TABLES:
        return f'Did you mean "{meant}"?'
    place = f"under [{home}]" if home else "above the first table"
    return f'Did you mean "{meant}"? It belongs {place}.'


def _example(key: str) -> str:
    return f"{key.rpartition('.')[2]} = {_EXAMPLES[key]}"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{shorten(value)}"'
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return shorten(hex(value))
    return str(value).lower()


def _malformed(key: str, value: object, reason: str) -> Refusal:
    return Refusal(key, f"{_shown(value)} {reason}", f"Write it like this: {_example(key)}")


def _evaluate(key: str, text: str, evaluate: Callable[[str], T]) -> T:
    try:
        return evaluate(text)
    except expression.ExpressionError as error:
        raise Refusal(
            key,
            f"{_shown(text)} {error}",
            f"Use decimal or 0x numbers with + - * ^ and parentheses, as in {_example(key)}",
        ) from None


def _integer(key: str, value: object) -> int:
    if isinstance(value, str):
        return _evaluate(key, value, expression.integer)
    if not isinstance(value, int) or isinstance(value, bool):
        raise _malformed(key, value, "is not an integer")
    if value.bit_length() > expression.MAX_BITS:
        raise _malformed(key, value, f"is too large: the limit is {expression.MAX_BITS} bits")
    return value


def _fp2(key: str, value: object) -> Fp2Constant:
    if isinstance(value, str):
        return _evaluate(key, value, expression.linear_in_i)
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise _malformed(key, value, 'is neither [c0, c1] nor "c0 + c1*i"')
    return _integer(key, value[0]), _integer(key, value[1])


def _point(coordinate: Callable[[str, object], T]) -> Callable[[str, object], tuple[T, T]]:
    def convert(key: str, value: object) -> tuple[T, T]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise _malformed(key, value, "is not a point [x, y]")
        return coordinate(key, value[0]), coordinate(key, value[1])

    return convert


def _one_of(choices: Mapping[str, T]) -> Callable[[str, object], T]:
    def convert(key: str, value: object) -> T:
        for word, choice in choices.items():
            if isinstance(value, str) and "".join(value.split()).lower() == word.lower():
                return choice
        words = " or ".join(f'"{word}"' for word in choices)
        raise Refusal(key, f"{_shown(value)} is not a known value", f"Use {words}.")

    return convert


def _suites(key: str, value: object) -> tuple[Suite, ...]:
    if not isinstance(value, list | tuple):
        raise _malformed(key, value, "is not a list")
    declared = [_one_of(SUITES)(key, name) for name in value]
    return tuple(suite for suite in SUITES.values() if suite in declared)


def _name(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise _malformed(key, value, "is not a string")
    return identifiers.check(key, value.strip())


def _name_from_stem(stem: str) -> str:
    if reason := identifiers.fault(stem):
        raise Refusal(
            "name",
            f'is left out, and the file\'s stem "{shorten(stem)}" {reason}',
            f'Add name = "{identifiers.nearest(stem)}" as the first line, or rename the file.',
        )
    return stem
