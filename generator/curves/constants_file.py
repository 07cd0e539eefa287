"""The file of `generate --constants`, checked for form. `named_values` checks the mathematics."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import Refusal
from . import document, expression, identifiers
from .wording import shorten

_FILE = document.Kind(
    max_bytes=256 * 1024,
    when_unreadable="Give --constants the path of a readable TOML file.",
    when_too_large="Bake fewer values, and decode the others at run time.",
)
_MAX_RECORDED_BYTES = 768 * 1024
"""What the manifest has room for."""

GENERATOR = "generator"
_GT_COEFFICIENTS = 12
_G2_FORM = '[["0x...", "0x..."], ["0x...", "0x..."]] or the name of a point in [g2]'
_FORMS = {
    "g1": '["0x...", "0x..."] or the name of a point in [g1]',
    "g2": _G2_FORM,
    "g2_prepared": _G2_FORM,
    "gt": '{ pairing = ["a name in [g1]", "a name in [g2]"] } or 12 coefficients',
}
"""Every table, with what one of its values looks like."""
_POINT_NAME = re.compile(r"\s*(-?)\s*([A-Za-z_]\w*)\s*", re.ASCII)


@dataclass(frozen=True)
class PointName:
    """Another point of the file, or the generator."""

    name: str
    is_negated: bool

    def __str__(self) -> str:
        return "-" * self.is_negated + self.name


@dataclass(frozen=True)
class PairingOf:
    p: PointName
    q: PointName


Term = tuple[int, ...] | PointName | PairingOf
"""One value: its elements of Fp in the order of its encoding, or how to get it."""


@dataclass(frozen=True)
class Constant:
    """What the file says of one object."""

    table: str
    name: str
    terms: tuple[Term, ...]
    is_array: bool

    def label(self, index: int) -> str:
        return f"{self.name}[{index}]" if self.is_array else self.name

    def subject(self, index: int | None = None) -> str:
        """How a refusal names it, or one of its values."""
        return f"--constants {self.table}.{self.name if index is None else self.label(index)}"


def read(path: Path) -> tuple[Constant, ...]:
    """The constants in the file at `path`."""
    constants = from_mapping(document.read(path, _FILE))
    if not constants:
        raise Refusal(str(path), "names no constant", f"Add a table: {_tables()}.")
    if len(json.dumps({"constants": to_mapping(constants)}, indent=2)) > _MAX_RECORDED_BYTES:
        raise Refusal(str(path), "holds too much for the manifest", _FILE.when_too_large)
    return constants


def from_mapping(mapping: Mapping[str, object]) -> tuple[Constant, ...]:
    """The constants in the tables of a file, or in what `to_mapping` returned."""
    constants: dict[str, Constant] = {}
    for spelling, entries in mapping.items():
        table = spelling.strip().lower().replace("-", "_")
        if table not in _FORMS or not isinstance(entries, Mapping):
            raise Refusal(
                f"--constants {shorten(spelling)}",
                "is not a known table",
                f"Write each constant as name = value, below one of {_tables()}.",
            )
        for name, value in entries.items():
            constant = _constant(table, name, value)
            if name in constants:
                raise Refusal(
                    constant.subject(),
                    f"the name is already used in [{constants[name].table}]",
                    "Rename one of the two: all constants share C's one namespace.",
                )
            constants[name] = constant
    return tuple(constants.values())


def to_mapping(constants: tuple[Constant, ...]) -> dict[str, dict[str, object]]:
    """The constants, shaped like a file and safe for JSON."""

    def plain(term: Term) -> object:
        if isinstance(term, PairingOf):
            return {"pairing": [str(term.p), str(term.q)]}
        if isinstance(term, PointName):
            return str(term)
        numbers = [hex(number) for number in term]
        return [numbers[:2], numbers[2:]] if len(numbers) == 4 else numbers

    tables: dict[str, dict[str, object]] = {}
    for constant in constants:
        values = [plain(term) for term in constant.terms]
        entries = tables.setdefault(constant.table, {})
        entries[constant.name] = values if constant.is_array else values[0]
    return tables


def _tables() -> str:
    return ", ".join(f"[{table}]" for table in _FORMS)


def _constant(table: str, name: str, value: object) -> Constant:
    subject = f"--constants {table}.{shorten(name)}"
    identifiers.check(subject, name)
    if name in (GENERATOR, "i") or name.startswith("_") or "__" in name:
        reason = "C++ reserves names with two underscores in a row, counting the prefix's"
        raise Refusal(subject, reason if "_" in name else "the name is reserved", "Rename it.")
    if isinstance(value, list) and any(_is_whole_value(table, item) for item in value):
        terms = (_term(table, f"{subject}[{index}]", item) for index, item in enumerate(value))
        return Constant(table, name, tuple(terms), is_array=True)
    return Constant(table, name, (_term(table, subject, value),), is_array=False)


def _is_whole_value(table: str, item: object) -> bool:
    """Whether an item of a list is more than a coordinate, so that the list is an array."""
    if isinstance(item, list) and table.startswith("g2"):
        return any(isinstance(part, list) or "i" in str(part).lower() for part in item)
    return isinstance(item, list | Mapping) or _point_name(item) is not None


def _point_name(value: object) -> PointName | None:
    match = _POINT_NAME.fullmatch(value) if isinstance(value, str) else None
    return PointName(match[2], bool(match[1])) if match and match[2] != "i" else None


def _term(table: str, subject: str, value: object) -> Term:
    try:
        return _gt_term(value) if table == "gt" else _point_term(table, value)
    except ValueError as error:
        raise Refusal(subject, str(error), f"Write {_FORMS[table]}, or a list of such.") from None


def _point_term(table: str, value: object) -> Term:
    if name := _point_name(value):
        return name
    x, y = _items(value, 2, "a point [x, y]")
    return (_integer(x), _integer(y)) if table == "g1" else (*_fp2(x), *_fp2(y))


def _gt_term(value: object) -> Term:
    if not isinstance(value, Mapping):
        return tuple(map(_integer, _items(value, _GT_COEFFICIENTS, "a list of 12 coefficients")))
    if value.keys() != {"pairing"}:
        raise ValueError("must have the key pairing, and no other")
    p, q = map(_point_name, _items(value["pairing"], 2, "the pairing of two names"))
    if not p or not q:
        raise ValueError("is not the pairing of two names")
    return PairingOf(p, q)


def _items(value: object, count: int, what: str) -> list[object]:
    if not isinstance(value, list) or len(value) != count:
        raise ValueError(f"is not {what}")
    return value


def _fp2(value: object) -> tuple[int, ...]:
    if not isinstance(value, str):
        return tuple(map(_integer, _items(value, 2, "a point with two coordinates [c0, c1]")))
    try:
        return expression.linear_in_i(value)
    except expression.ExpressionError as error:
        raise ValueError(f'"{shorten(value)}" {error}') from None


def _integer(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if not isinstance(value, str):
        raise ValueError(f"{shorten(str(value))} is not an integer")
    try:
        return expression.integer(value)
    except expression.ExpressionError as error:
        raise ValueError(f'"{shorten(value)}" {error}') from None
