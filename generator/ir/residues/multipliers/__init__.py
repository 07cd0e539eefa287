"""The instructions that can multiply residues. Each is a class that owns its bounds."""
