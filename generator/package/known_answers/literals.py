"""Elements and points as the runner reads them."""

from collections.abc import Sequence

_WIDTH = 72
"""Narrow enough that the formatter never breaks a line again."""


def literal(coefficients: Sequence[int]) -> str:
    """A C string of the coefficients in hexadecimal, on as many lines as it needs."""
    lines: list[str] = []
    for coefficient in coefficients:
        digits = f"{coefficient:x} "
        if lines and len(lines[-1]) + len(digits) <= _WIDTH:
            lines[-1] += digits
        else:
            lines += _equal_pieces(digits)
    lines[-1] = lines[-1].rstrip()
    return "\n".join(f'"{line}"' for line in lines)


def _equal_pieces(text: str) -> list[str]:
    pieces = -(-len(text) // _WIDTH)
    size = -(-len(text) // pieces)
    return [text[start : start + size] for start in range(0, len(text), size)]
