"""Writes the routines of `ir.residues` for each kind of vectors."""

from .avx import Avx
from .in_c import Simd128
from .neon import Neon
from .spelling import Spelling

SPELLINGS: dict[str, type[Spelling]] = {"avx": Avx, "neon": Neon, "simd128": Simd128}
"""For each value of `ResidueUnit.spelling`."""
