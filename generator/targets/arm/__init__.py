"""32-bit ARM: ARMv5, ARMv7-A and Cortex-M, which share a register file and a convention."""
