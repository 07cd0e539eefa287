"""The curves of the race, and a library entered on one of them."""

from dataclasses import dataclass
from pathlib import Path

FP_BYTES = {"bn254_nogami": 32, "alt_bn128": 32, "bls12_381": 48, "bls12_377": 48}
"""The length of a field element on each curve."""


@dataclass(frozen=True)
class Entrant:
    """`program`, given the curve's name, is a worker."""

    name: str
    curve: str
    program: Path
    is_peer: bool
    runner: tuple[str, ...] = ()
    """What stands before the program, unless it runs by itself."""
