"""SPARC V8, and the LEON-2 with an instruction set extension for pairings."""
