"""What the lowering to residues needs to know about a processor's vectors."""

from dataclasses import dataclass
from itertools import count

from .bases import Bases, moduli_below
from .multipliers.multiplier import Multiplier
from .tables import Arrangement

_GENEROUS = 1 << 8
"""Where it takes no more moduli, the bases get room for sums that are so many times longer."""


@dataclass(frozen=True)
class ResidueUnit:
    multiplier: type[Multiplier]
    lanes: int
    chains: int
    """How many sums accumulate side by side: enough to hide the latency, within the registers."""
    spelling: str
    """How its code is written: a key of `targets.residues.SPELLINGS`."""
    instruction_price: float
    """What one of its instructions costs, in the unit of its target's `Costs`."""
    least_layer: int
    """The least cost of a layer of reductions, in instructions, because of its latency."""
    rolls_rows: bool = False
    """Whether a base extension loops over its rows. Unrolled, V8 hoists their loads and spills."""

    def arrangement(self, p: int, products: int) -> Arrangement:
        """The fewest moduli with which a sum of so many products reduces to a stored element."""
        multiplier = self.multiplier
        for moduli in count(multiplier.terms_at_once, multiplier.terms_at_once):
            candidates = [
                Bases(
                    p,
                    *moduli_below(ceiling, moduli, p),
                    multiplier.largest_residue(ceiling),
                    multiplier.settling_factor,
                )
                for ceiling in multiplier.ceilings()
                if ceiling**moduli > p * products
            ]
            for wanted in (products * _GENEROUS, products):
                for bases in candidates:
                    if bases.has_room_for(wanted) and self._can_extend(bases):
                        sizes = multiplier.lane_bytes, multiplier.residue_bytes
                        return Arrangement(bases, self.lanes, *sizes)
        raise AssertionError("the loop does not end")

    def _can_extend(self, bases: Bases) -> bool:
        """Whether one accumulator holds a base extension, with its closing term."""
        limits, least = self.multiplier.limits(bases), self.multiplier.least

        def largest(modulus: int) -> int:
            factors = [bases.extension(row, modulus) for row in range(bases.count)]
            factors.append(bases.closing_factor(modulus))
            return sum(abs(least(factor, modulus)) for factor in factors)

        # The multiple of k counts as a product for every four moduli.
        has_terms = bases.count + bases.count // 4 + 2 <= limits.terms
        return has_terms and max(map(largest, bases.moduli)) <= limits.sum * bases.largest_residue
