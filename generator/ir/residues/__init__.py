"""Lowers kernels to sums of products in a residue number system, on vectors.

An element is held by its residues modulo two bases of small moduli. Products and sums then work on
each residue alone, and only Montgomery's reduction mixes them. That reduction is the one of Bajard,
Didier and Kornerup, "Modular multiplication and base extensions in residue number systems", 2001.
"""
