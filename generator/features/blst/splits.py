"""How blst_p1_mult and blst_p2_mult split a scalar: into its digits to a power of -u.

Outside the subgroups, the result depends on the split. The package's own is by a reduced lattice,
and would there give other points than blst does.
"""

from ...curves.curve import Curve, GroupFacts
from ...ir.layout import Layout
from ...targets import c_syntax

_SCALAR_BITS = 256
_RECIPROCAL_BITS = 448
"""With so many bits after the point, a rounded reciprocal gives exact quotients by any divisor of
up to 192 bits: Granlund and Montgomery, "Division by invariant integers using multiplication",
1994, Theorem 4.2.
"""


def _multiplies_by(factor: int, facts: GroupFacts, r: int) -> bool:
    """Whether the group's endomorphism is the product by that factor."""
    values = (sum(c * factor**i for i, c in enumerate(vector)) for vector in facts.lattice.basis)
    return all(value % r == 0 for value in values)


def _split(
    facts: GroupFacts, curve: Curve, layout: Layout, parts: int, shortest: int
) -> dict[str, object]:
    """A scalar of fewer than `shortest` bits is not split, as in blst."""
    part_bits = _SCALAR_BITS // parts
    base = abs(curve.u) ** (part_bits // abs(curve.u).bit_length())
    assert base < 1 << part_bits and curve.r <= base**parts
    assert _multiplies_by(-base, facts, curve.r)

    def words(number: int, bits: int) -> str:
        return c_syntax.words(layout.split(number, bits // layout.word_bits), layout.word_bits)

    reciprocals = (-(-(1 << _RECIPROCAL_BITS) // base**power) for power in range(1, parts))
    return {
        "shortest": shortest,
        "part_bytes": part_bits // 8,
        "minus_base": words(-base, part_bits),
        "reciprocals": [words(each, _RECIPROCAL_BITS) for each in reciprocals],
    }


def split_values(curve: Curve, layout: Layout) -> dict[str, object]:
    return {
        "reciprocal_limbs": _RECIPROCAL_BITS // layout.word_bits,
        "splits": {
            "g1": _split(curve.g1_facts, curve, layout, parts=2, shortest=176),
            "g2": _split(curve.g2_facts, curve, layout, parts=4, shortest=144),
        },
    }
