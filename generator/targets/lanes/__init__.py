"""Kernels on lanes, spelt in C over the primitives of templates/library/lanes."""
