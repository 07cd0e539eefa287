"""The preset curves, one parameter file each."""
