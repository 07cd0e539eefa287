"""Which calls promise constant time, and which of their inputs are secret."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..calls import Call

_TAKES_PUBLIC_INPUTS = re.compile(r".*_vartime|eth_.*|bls_.*(verify|aggregate|validate).*")
_DECODES = re.compile(r"(?!scalar_).*_(from_(bytes|xy|uncompressed)|decompress|clear_cofactor)")
"""These branch on their status, which is public but follows from the input."""
_PUBLIC_SOURCES = re.compile(
    r"tag|message_lengths|g2_prepared_list|(message|sha256_state)_(in|open)"
)
"""A hash's state holds the length of its message."""

Kind = Literal["branch", "address"]


@dataclass(frozen=True)
class Leak:
    call: str
    """The public function, without the prefix."""
    kind: Kind
    culprit: str
    """The function that holds the instruction, with its file and line if those are known."""

    def __str__(self) -> str:
        what = "a branch" if self.kind == "branch" else "an address"
        return f"{self.call}: {what} depends on a secret, in {self.culprit}"


def secret_sources(call: Call) -> list[str]:
    """The arrays of toolchain/inputs.h.j2."""
    return [source for source in call.sources if not _PUBLIC_SOURCES.fullmatch(source)]


def checkable(calls: Sequence[Call]) -> list[Call]:
    return [
        call
        for call in calls
        if secret_sources(call)
        and not _TAKES_PUBLIC_INPUTS.fullmatch(call.name)
        and not _DECODES.fullmatch(call.name)
    ]
