"""How a proof fails."""

from collections.abc import Iterator
from contextlib import contextmanager


class Unproved(Exception):
    """Code is wrong, or is right for a reason that the prover does not see."""


def require(condition: bool, failure: str) -> None:
    if not condition:
        raise Unproved(failure)


@contextmanager
def blamed_on(name: str) -> Iterator[None]:
    """An operation that has no meaning, such as the product of two addresses, fails a proof too."""
    try:
        yield
    except (Unproved, TypeError, ValueError, AttributeError, LookupError) as failure:
        raise Unproved(f"{name}: {failure}") from failure
