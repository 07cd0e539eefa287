"""The race of generated packages against mcl, blst and gnark-crypto."""
