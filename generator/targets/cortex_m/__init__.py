"""Cortex-M: Thumb-2 with UMAAL, and the Thumb-1 of the M0+."""
