"""Refuses a prefix that would turn one of a package's public names into a private one."""

import re
from collections.abc import Iterable

from ..errors import Refusal

PROBE = "probe0prefix"
"""A prefix that no private name begins with."""

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"[^"\n]*"', re.DOTALL)
_IDENTIFIER = re.compile(r"\b[A-Za-z_]\w*")
_PUBLIC_FUNCTION = re.compile(rf"^(?!#| \*|/\*).*?\b{PROBE}_(\w+)\(", re.MULTILINE)


def public_functions(probed_header: str) -> list[str]:
    """Their names, without the prefix."""
    return _PUBLIC_FUNCTION.findall(probed_header)


def check_no_clash(prefix: str, probed_sources: Iterable[str]) -> None:
    """The sources were rendered with `PROBE` for their prefix."""
    code = (_COMMENT_OR_STRING.sub(" ", text) for text in probed_sources)
    names = {name for text in code for name in _IDENTIFIER.findall(text)}
    # The bare prefix occurs only in the names of sections.
    for name in sorted(names - {PROBE}):
        real = name.replace(PROBE, prefix).replace(PROBE.upper(), prefix.upper())
        if real != name and real in names:
            raise Refusal(
                f"prefix {prefix!r}",
                f"the package uses the name {real} for something else",
                "Give another with --prefix, such as my_curve.",
            )
