"""x86: the 32-bit i686, and x86-64 with and without MULX and ADX."""
