"""pairsmith: a code generator for cryptographic pairings."""

__version__ = "0.1.0"
