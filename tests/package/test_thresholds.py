"""The table of digit widths for sums on the lanes, against trying every width."""

import pytest

from pairsmith.package.paths.vectors.lanes.thresholds import digit_widths


@pytest.mark.parametrize(("bits", "lanes"), [(16, 8), (159, 8), (256, 8), (256, 4), (428, 8)])
@pytest.mark.parametrize("widest", [2, 4, 7, 16])
def test_the_last_row_that_applies_has_the_fewest_additions(bits, lanes, widest):
    def additions(width, terms):
        return len(range(0, bits, lanes * width)) * (terms + 3 * 2 ** (width - 1))

    table = [row for row in digit_widths(bits, lanes) if row.width <= widest]
    around = {row.fewest_terms + step for row in table for step in (-1, 0)}
    for terms in sorted({*range(5, 200), 10**6} | {each for each in around if each >= 5}):
        chosen = [row.width for row in table if row.fewest_terms <= terms][-1]
        assert chosen == min(range(2, widest + 1), key=lambda width: additions(width, terms))
