"""How much stack and scratch space the sums of points take."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from ..feature import Build, Paths
from .sides import SideNames, side_names
from .sums import FEWEST_CHORDS, AffineBuckets, affine_buckets, split_plans

_STACK_BYTES = 20 << 10
"""The most that a sum keeps on the stack. Every call at 381 bits then fits a thread of 64 KB."""
_BYTES_FOR_EACH_PAIR = 1600
"""A target with less room, whose blocks have fewer pairs, gets so much for each of those."""
_INDEX_BYTES = 8


class SumSizes:
    """For one side."""

    def __init__(self, build: Build, side: SideNames) -> None:
        layout, self._block = build.program.layout, build.target.pairs_in_a_block
        self._split = split_plans(build.curve, layout)[side.split]
        self._coordinate = len(side.coefficients) * layout.words * layout.word_bits // 8
        self._stack = min(_STACK_BYTES, _BYTES_FOR_EACH_PAIR * self._block)
        self._limb_bytes = layout.word_bits // 8
        at_once = 1 if build.program.plan.for_size else self._block
        self.levels: Sequence[AffineBuckets] = affine_buckets(self._split, build.curve.r, at_once)

    @property
    def _chord_bytes(self) -> int:
        """A point, the other x, a slope and the number of a bucket."""
        return 5 * self._coordinate + _INDEX_BYTES

    @property
    def most_chords(self) -> int:
        """How many chords a sum may keep on the stack."""
        return max(FEWEST_CHORDS, self._stack // self._chord_bytes)

    @property
    def most_points(self) -> int:
        """How many affine points a sum may keep on the stack."""
        return self._stack // (2 * self._coordinate)

    @property
    def best_scratch(self) -> list[int]:
        """By the level, with room to align it."""
        return [
            each.buckets * 2 * self._coordinate + each.chords * self._chord_bytes + self._limb_bytes
            for each in self.levels
        ]

    def on_stack(self) -> dict[str, str]:
        """Constant expressions of C, which shrink with BLOCK when --max-stack lowers that."""
        straus = 8 * 3 * self._coordinate + self._split.parts * self._split.bits
        return {
            "straus_terms": self.scaled(min(self._block, self._stack // straus)),
            "msm_terms": self.scaled(min(self._block, self._stack // (32 * self._coordinate))),
            "chords": self.scaled(self.most_chords),
            "scratch_limbs": self.scaled(self._stack // self._limb_bytes),
        }

    def scaled(self, most: int, least: int = 1) -> str:
        """From `least`, to `most` where BLOCK is at its largest."""
        growth = f" + (BLOCK - 1) * {most - least} / {self._block - 1}"
        return f"{least}{growth if most > least else ''}"


def macros(build: Build, paths: Paths) -> Mapping[str, Sequence[str]]:
    """The best scratch space is the same on every path, so that one size serves all processors."""
    bodies = {}
    for side in side_names(build.curve):
        wanted = [SumSizes(build, side).best_scratch, *paths.best_scratch(f"{side.name}_msm")]
        sizes = accumulate(map(max, zip(*wanted, strict=True)), max)
        # Of the levels that have one size, the dictionary keeps the last.
        *steps, (largest, _) = {size: level for level, size in enumerate(sizes)}.items()
        cases = " ".join(f"(n) <= {1 << level} ? {size} :" for size, level in steps)
        bodies[f"{side.name.upper()}_MSM_SCRATCH_BYTES"] = [f"((size_t)({cases} {largest}))"]
    return bodies
