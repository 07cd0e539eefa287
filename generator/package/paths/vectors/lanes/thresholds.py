"""The counts of pairs and of points at which the lanes change their algorithm."""

from dataclasses import dataclass

from .....formulas.language.roles import Roles
from .....formulas.pairing import lines, miller
from .....ir.lanes.program import LaneProgram
from .entry_points import LanePrograms

_WIDEST_DIGIT = 16
_FEWEST_TERMS = 5
"""On fewer, the conversions cost more than the lanes gain."""
_NARROW_DIGIT, _MOST_TERMS_FOR_NARROW = 3, 20
"""With digits up to this width, the scalar paths win on more terms than that."""


@dataclass(frozen=True)
class DigitWidth:
    width: int
    fewest_terms: int
    """From here on it needs fewer additions than every narrower width."""
    most_terms: int | None


def digit_widths(scalar_bits: int, lanes: int) -> list[DigitWidth]:
    """The widths that are ever best for Pippenger's method with a digit in each lane."""

    def passes(width: int) -> int:
        return -(-scalar_bits // (lanes * width))

    def overhead(width: int) -> int:
        """A pass adds each term once, and spends about three additions on each bucket."""
        return passes(width) * 3 << width - 1

    def overtakes(wide: int, narrow: int) -> int:
        return (overhead(wide) - overhead(narrow)) // (passes(narrow) - passes(wide)) + 1

    useful: list[DigitWidth] = []
    for width in range(2, _WIDEST_DIGIT + 1):
        if not useful or passes(width) < passes(useful[-1].width):
            fewest = max([_FEWEST_TERMS, *(overtakes(width, each.width) for each in useful)])
            most = _MOST_TERMS_FOR_NARROW if width <= _NARROW_DIGIT else None
            useful.append(DigitWidth(width, fewest, most))
    return useful


def fewest_for_a_batch(programs: LanePrograms, roles: Roles) -> dict[str, int]:
    """From how many pairs on a batch with idle lanes beats spreading each pair.

    It goes by the prices of the work for one bit of u.
    """

    def work(program: LaneProgram) -> tuple[int, int, int]:
        """For a square, for a pair's step and line, and for the final exponent."""
        prices, plan = program.prices, program.plan
        square = miller.square_kernel(roles, plan).bound(roles)
        step = prices[lines.double_and_evaluate.name] + prices[lines.mul_line.bound(roles).name]
        return prices[square.name], step, 5 * plan.prices.compressed_square + plan.prices.product

    square, step, power = work(programs.spread)
    wide_square, wide_step, wide_power = work(programs.batch)
    lanes = programs.batch.layout.copies
    ratios = {
        "alone": (wide_square + wide_step - square, step),
        "joining": (wide_step - square, step),
        "separate": (wide_square + wide_step + wide_power, square + step + power),
    }
    return {name: max(2, min(lanes, cost // each + 1)) for name, (cost, each) in ratios.items()}
