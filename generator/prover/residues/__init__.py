"""Proves the routines on residues, by running their allocated instructions on unknown vectors."""
