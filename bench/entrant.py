"""The curves of the race, and a library entered on one of them."""

from dataclasses import dataclass
from pathlib import Path

FP_BYTES = {"bn254_nogami": 32, "alt_bn128": 32, "bls12_381": 48, "bls12_377": 48}
"""The length of a field element on each curve."""


@dataclass(frozen=True)
class Entrant:
    """`program`, given its `arguments` and the curve's name, is a worker."""

    name: str
    curve: str
    program: Path
    is_peer: bool
    runner: tuple[str, ...] = ()
    """What stands before the program, unless it runs by itself."""
    arguments: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    """The works that it enters, unless it enters all."""

    def enters(self, work: str) -> bool:
        return not self.only or work in self.only
