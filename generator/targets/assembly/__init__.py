"""Assembly as data: what all instruction sets share."""
