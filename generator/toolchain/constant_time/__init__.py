"""Checks that a build of a package takes no branch and no address from a secret."""
