"""Packages for Cortex-M: link them as firmware, and run them under Unicorn."""
