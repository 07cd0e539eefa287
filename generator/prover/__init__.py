"""Proves that generated kernels compute their formulas, for all inputs."""
