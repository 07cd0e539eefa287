"""`python -m pairsmith`."""

from .cli.main import main

main()
