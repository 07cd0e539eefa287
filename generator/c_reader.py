"""Read the C of a package: pcpp preprocesses it, and pycparser makes its syntax trees."""

import io
import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any, NoReturn

import pcpp
from pycparser import CParser, c_ast
from pycparser.c_ast import Node

_WORD = re.compile(r"\w+")
_REMEMBERED_FILES = 1024


@dataclass(frozen=True)
class Translation:
    nodes: list[Node]
    """Its declarations and functions, in order. They are shared, so never change them."""
    aliases: Mapping[str, str]
    """The macros that only rename something, as a short name stands for a prefixed symbol."""


def read(
    text: str,
    types: Collection[str],
    headers: Mapping[str, str] | None = None,
    macros: Mapping[str, str] | None = None,
) -> Translation:
    """Read `text` as one translation unit, in which `types` are declared already.

    An #include finds a file of `headers` by its name, and any other file is empty. A #define in
    the text cannot change one of `macros`.
    """
    by_name = tuple((os.path.basename(path), each) for path, each in (headers or {}).items())
    pieces, aliases = _preprocess(text, by_name, tuple((macros or {}).items()))
    known, nodes = set(types), []
    for piece in pieces:
        nodes += (parsed := _parse(piece, frozenset(known.intersection(_WORD.findall(piece)))))
        known |= {node.name for node in parsed if isinstance(node, c_ast.Typedef)}
    return Translation(nodes, aliases)


def read_kernels(texts: Iterable[str], types: Collection[str]) -> list[Node]:
    """Read portable kernels without the headers above them, so that word macros stay as calls."""
    return read(
        "\n".join(texts), types, macros=dict.fromkeys(("OWN_FRAME", "HOT", "UNROLLED_ROW"), "")
    ).nodes


def nodes_below(root: Node) -> Iterator[Node]:
    """The root, and every node in it."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(list(node))


@lru_cache(maxsize=1)
def _preprocess(
    text: str, headers: tuple[tuple[str, str], ...], macros: tuple[tuple[str, str], ...]
) -> tuple[list[str], dict[str, str]]:
    """The output in pieces that each come from one file, and the aliases."""
    preprocessor = _Preprocessor(dict(headers), dict(macros))
    preprocessor.parse(text)
    by_file = groupby(iter(preprocessor.token, None), lambda _: preprocessor.source)
    pieces = ["".join(token.value for token in tokens) for _, tokens in by_file]
    aliases = {
        name: macro.value[0].value
        for name, macro in preprocessor.macros.items()
        if macro.arglist is None and [token.type for token in macro.value] == ["CPP_ID"]
    }
    return pieces, aliases


@lru_cache(maxsize=_REMEMBERED_FILES)
def _parse(text: str, types: frozenset[str]) -> list[Node]:
    """Most files are the same from one package to the next."""
    declared = "".join(f"typedef int {name};\n" for name in types)
    return list(CParser().parse(declared + text).ext[len(types) :])


class _Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    def __init__(self, headers: Mapping[str, str], macros: Mapping[str, str]) -> None:
        super().__init__()
        self._headers, self._fixed = headers, macros.keys()
        for name, value in macros.items():
            self.define(f"{name} {value}")

    def on_file_open(self, is_system_include: bool, path: str) -> io.StringIO:
        name = os.path.basename(path)
        return io.StringIO("" if is_system_include else self._headers.get(name, ""))

    def on_directive_handle(self, directive: Any, tokens: list[Any], *others: object) -> object:
        if directive.value == "define" and tokens[0].value in self._fixed:
            raise pcpp.OutputDirective(pcpp.Action.IgnoreAndRemove)
        return super().on_directive_handle(directive, tokens, *others)

    def on_directive_unknown(self, directive: Any, *others: object) -> bool:
        if directive.value != "pragma":
            self.on_error(directive.source, directive.lineno, f"#{directive.value}")
        return True

    def on_error(self, file: str, line: int, message: str) -> NoReturn:
        raise SyntaxError(f"{file}:{line}: {message}")
