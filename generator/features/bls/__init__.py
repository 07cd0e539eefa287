"""The feature `bls`: the signatures of Boneh, Lynn and Shacham, as the CFRG's draft has them."""

from ..feature import Feature
from .api import api
from .sources import sources

FEATURE = Feature(name="bls", needs=("hash",), api=api, sources=sources)
