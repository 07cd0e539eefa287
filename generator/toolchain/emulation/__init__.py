"""Packages for another processor: link them with no C library, and run them under Unicorn."""
