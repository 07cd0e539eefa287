"""The mathematics, in plain operators on any field-like values."""
