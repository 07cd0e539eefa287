"""Families, parameter files, proofs and the reference arithmetic."""
