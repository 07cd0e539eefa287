"""Proves the code on vector lanes, down to the primitives that their C model defines."""
