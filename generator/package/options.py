"""The choices, beside the curve, that decide what a package holds."""

from dataclasses import dataclass

from ..curves.curve import FinalExponent
from ..targets import Target


@dataclass(frozen=True)
class Options:
    """The options of `generate`, with every default filled in."""

    target: Target
    prefix: str
    final_exponent: FinalExponent = "fast"
    features: tuple[str, ...] = ("pairing",)
    optimize: str = "speed"
    coordinates: str = "projective"
    allow_insecure: bool = False
