"""The feature `bls`: the signatures of Boneh, Lynn and Shacham, as the CFRG's draft has them."""

from collections.abc import Iterator

from ...curves.curve import Curve
from ...formulas.groups.hinted_roots import stages
from ...formulas.groups.laws import SIDES
from ...formulas.language.operations import Operation
from ...formulas.language.roles import roles_of
from ..feature import Feature
from .api import api
from .sources import sources


def _stages_of_roots(curve: Curve) -> Iterator[Operation]:
    """Lists of keys and of signatures take several square roots at once."""
    return (each for side in SIDES for each in stages(side, roles_of(curve.tower)))


FEATURE = Feature(
    name="bls", needs=("hash",), api=api, beside_vectors=_stages_of_roots, sources=sources
)
