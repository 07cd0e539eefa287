"""A call of each public function, with valid arguments, worked out from a package's header."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from ..errors import Refusal
from ..templates import render

DEFAULT_PAIRS = 2

_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_PARAMETER = re.compile(r"(const\s+)?(\w+)([\s*]+(?:const\s*\*\s*)?)(\w+)\s*(?:\[\w*\])?")
_DECODERS = ("_from_bytes", "_from_xy")


@dataclass(frozen=True)
class Call:
    """One call, on the objects that toolchain/inputs.h.j2 defines."""

    name: str
    """The function's name without the prefix."""
    function: str
    arguments: tuple[str, ...]
    """Constant expressions of C."""
    returns: bool
    pairs: int | None
    """How many pairs it takes, if that can vary."""
    prepared_pairs: int = 0
    """How many prepared pairs it takes besides."""

    @property
    def label(self) -> str:
        """An identifier that tells this call from others of the same function."""
        return f"{self.name}_{self.pairs or 0}_{self.prepared_pairs}"


def public_calls(
    folder: Path, prefix: str, pairs: int | None = None, prepared_pairs: int = 0
) -> list[Call]:
    """In the header's order. By default the Miller loop has one pair, and a product has two."""
    header = _COMMENT.sub("", (folder / "include" / f"{prefix}.h").read_text(errors="replace"))
    prototype = re.compile(rf"(\w+[\s*]+){prefix}_(\w+)\s*\(([^()]*)\)\s*;")
    calls = []
    for result, name, listed in prototype.findall(header):
        parameters = _PARAMETER.findall(listed)
        default = 1 if name.startswith("miller_loop") else DEFAULT_PAIRS
        count = default if pairs is None else pairs
        names = {parameter[-1] for parameter in parameters}
        counts = {"n": count, "m": prepared_pairs}
        calls.append(
            Call(
                name=name,
                function=f"{prefix}_{name}",
                arguments=tuple(_arguments(name, parameters, prefix, counts)),
                returns=result.strip() != "void",
                pairs=count if "n" in names else None,
                prepared_pairs=prepared_pairs if "m" in names else 0,
            )
        )
    return calls


def select_calls(calls: Sequence[Call], patterns: Sequence[str]) -> list[Call]:
    """The calls whose names, with or without the prefix, match a shell pattern; all for none."""

    def matches(call: Call, pattern: str) -> bool:
        return fnmatchcase(call.name, pattern) or call.function == pattern

    for pattern in patterns:
        if not any(matches(call, pattern) for call in calls):
            raise Refusal(
                f"--only {pattern!r}",
                "the package has no such function",
                "Give names from its header, such as pairing or fp2_mul, or patterns like 'fp*'.",
            )
    return [call for call in calls if any(matches(call, each) for each in patterns or ["*"])]


def driver_source(template: str, prefix: str, calls: Sequence[Call], elements: int = 3) -> str:
    """The C of a program that makes `calls`, with that many `elements` of each field at hand."""
    count = max([DEFAULT_PAIRS, *(max(call.pairs or 0, call.prepared_pairs) for call in calls)])
    return render(
        template, prefix=prefix, PREFIX=prefix.upper(), calls=calls, count=count, elements=elements
    )


def _arguments(
    function: str, parameters: Sequence[tuple[str, ...]], prefix: str, counts: dict[str, int]
) -> Iterator[str]:
    is_decoder = function.endswith(_DECODERS)
    data = f"{function.partition('_from_')[0]}_encoded" if is_decoder else "noise"
    seen = Counter[str]()
    for const, type_name, stars, name in parameters:
        kind = type_name.removeprefix(f"{prefix}_")
        if kind == "size_t":
            yield str(counts.get(name, f"sizeof {data}"))
        elif kind == "uint8_t":
            yield data if const else "bytes_out"
        elif not const:
            yield f"{kind}_out"
        elif stars.count("*") == 2:
            yield f"{kind}_list"
        elif kind == "g2_prepared":
            yield f"{kind}_in"
        else:
            yield f"{kind}_in + {seen[kind]}"
            seen[kind] += 1
