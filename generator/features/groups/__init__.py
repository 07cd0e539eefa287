"""The feature `groups`: scalars, the group laws, multiplication, and compressed encodings."""

from ..feature import Feature
from .api import api
from .generator_tables import tables
from .operations import operations, stages_of_roots, vartime_variants
from .scalars import OPERATIONS
from .sources import sources
from .sum_sizes import macros

FEATURE = Feature(
    name="groups",
    needs=("pairing",),
    api=api,
    operations=operations,
    beside_vectors=stages_of_roots,
    vartime_variants=vartime_variants,
    scalar_operations=OPERATIONS,
    sources=sources,
    macros=macros,
    tables=tables,
    uses_powers=True,
)
