"""What the lowering needs to know about a processor's vectors."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VectorUnit:
    lanes: int
    radix_bits: int
    """A product reads this many bits of each factor, and gives its two halves."""
    lane_bits: int = 64
    registers: int = 32
    products_in_flight: int = 8
    """How many independent products it takes to keep the multipliers busy."""
