"""The sizes of blst's sums of multiples.

They may not split scalars by an endomorphism, since their points need not lie in a subgroup.
"""

from ..feature import Build
from ..groups.sides import side_names
from ..groups.sum_sizes import SumSizes

_LEVELS = 24
_WIDEST = 20
_BUCKET_PRICE = 2
"""In chords. Weighing a bucket takes about three, and the first point in it takes none."""
_TABLE_WIDTH = 4
_USUAL_BITS = 256


def _bucket_price(terms: int, width: int) -> int:
    return -(-_USUAL_BITS // width) * (terms + (_BUCKET_PRICE << width - 1))


def _table_price(terms: int) -> int:
    return terms * (_USUAL_BITS // _TABLE_WIDTH + (1 << _TABLE_WIDTH - 1) - 1)


def _best_width(terms: int) -> int:
    """That of Pippenger's windows, or 0 if a table for each point is cheaper than buckets."""
    width = min(range(1, _WIDEST + 1), key=lambda width: _bucket_price(terms, width))
    return width if _bucket_price(terms, width) < _table_price(terms) else 0


def _on_stack(sizes: SumSizes) -> dict[str, str]:
    """The chords, the buckets of a sum with its own tables, and the rows of those tables."""
    row = 1 << _TABLE_WIDTH - 1
    columns = max(row, min(_USUAL_BITS // _TABLE_WIDTH + 1, sizes.most_points - row))
    return {
        "chords": sizes.scaled(sizes.most_chords),
        "columns": sizes.scaled(columns, row),
        "rows": sizes.scaled((sizes.most_points - columns) // row),
    }


def sum_values(build: Build) -> dict[str, object]:
    sides = side_names(build.curve)
    return {
        "widths": [_best_width(1 << level) for level in range(_LEVELS)],
        "table_width": _TABLE_WIDTH,
        "on_stack": {side.name: _on_stack(SumSizes(build, side)) for side in sides},
    }
