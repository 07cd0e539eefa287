"""Known answers for scalars from integers, and for the powers and roots of scalars."""

from dataclasses import dataclass
from random import Random

from ....curves.algebra import Element, Field
from ....curves.reference.encodings import byte_length
from ....curves.reference.scalars import root_of_unity, two_adicity
from ....curves.reference.statuses import outcome
from .scalars import Root, roots


@dataclass(frozen=True)
class Integer:
    label: str
    n: bytes
    """Big-endian."""
    reduced: Element


@dataclass(frozen=True)
class Power:
    label: str
    a: Element
    exponent: bytes
    power: Element


@dataclass(frozen=True)
class Unity:
    label: str
    log_n: int
    status: str
    root: Element | None


@dataclass(frozen=True)
class PowerCases:
    integers: list[Integer]
    powers: list[Power]
    roots: list[Root]
    two_adicity: int
    unities: list[Unity]


def cases(r: int, rng: Random, count: int) -> PowerCases:
    return PowerCases(
        _integers(r, rng),
        _powers(r, rng),
        roots(Field(r), rng, -(-count // 2)),
        two_adicity(r),
        _unities(r),
    )


def _integers(r: int, rng: Random) -> list[Integer]:
    numbers = {"0": 0, "1": 1, "2^32": 2**32, "2^64 - 1": 2**64 - 1, "random": rng.getrandbits(64)}
    numbers |= {"r": r} if r < 2**64 else {}
    return [Integer(label, n.to_bytes(8), (n % r,)) for label, n in numbers.items()]


def _powers(r: int, rng: Random) -> list[Power]:
    a, size = rng.randrange(2, r), byte_length(r)
    operands = {
        "no exponent": (a, b""),
        "0^0": (0, b"\0"),
        "0^5": (0, b"\5"),
        "every digit, after zeros": (a, bytes.fromhex("000123456789abcdef")),
        "the exponent r - 1": (a, (r - 1).to_bytes(size)),
        "an exponent longer than r": (a, rng.randbytes(size + 3)),
    }
    return [
        Power(label, (base,), exponent, (pow(base, int.from_bytes(exponent), r),))
        for label, (base, exponent) in operands.items()
    ]


def _unities(r: int) -> list[Unity]:
    largest, found = two_adicity(r), []
    for log_n in sorted({0, 1, 2, largest - 1, largest, largest + 1, 2**32 - 1}):
        status, root = outcome(root_of_unity, r, log_n)
        found.append(Unity(f"order 2^{log_n}", log_n, status, None if root is None else (root,)))
    return found
