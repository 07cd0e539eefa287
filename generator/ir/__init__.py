"""Traces formulas, bounds their values, and places reductions and corrections."""
