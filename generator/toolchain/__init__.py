"""Compilers and emulators: build a package and run it."""
