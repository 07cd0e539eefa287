"""What a package must compute, from the definitions and on Sage's arithmetic.

Known answers come from here, so nothing here uses the constants that generated code is built from.
Elements and points are tuples of integers, as in `algebra`.
"""

from .pairing import ZERO_POWERS, Group, Reference, shared_reference

__all__ = ["ZERO_POWERS", "Group", "Reference", "shared_reference"]
