"""RFC 9380's hashing to a group, with XMD:SHA-256 and k = 128."""

from functools import reduce
from hashlib import sha256

from ..algebra import Element, Point
from ..standards.suites import hash_suite
from .cofactors import CofactorMap
from .encodings import split
from .maps import Map, ShallueVanDeWoestijne, SimplifiedSwu
from .pairing import Reference
from .statuses import require

_DIGEST_BYTES, _BLOCK_BYTES = 32, 64
_SECURITY_BITS = 128

FIELD_ELEMENTS = {"hash": 2, "encode": 1}
"""How many elements hash_to_curve and encode_to_curve map."""


def expand_message_xmd(message: bytes, dst: bytes, length: int) -> bytes:
    """Expand a message to uniform bytes, by sections 5.3.1 and 5.3.3 of RFC 9380."""
    count = -(-length // _DIGEST_BYTES)
    require(dst and count <= 255, "BAD_LENGTH")
    if len(dst) > 255:
        dst = sha256(b"H2C-OVERSIZE-DST-" + dst).digest()
    suffix = dst + bytes([len(dst)])
    seed = sha256(bytes(_BLOCK_BYTES) + message + length.to_bytes(2) + b"\0" + suffix).digest()
    blocks = [sha256(seed + b"\1" + suffix).digest()]
    for index in range(2, count + 1):
        mixed = bytes(a ^ b for a, b in zip(seed, blocks[-1], strict=True))
        blocks.append(sha256(mixed + bytes([index]) + suffix).digest())
    return b"".join(blocks)[:length]


def hash_to_scalar(r: int, message: bytes, dst: bytes) -> int:
    """Section 5.2 of RFC 9380, for one integer modulo r."""
    length = -(-(r.bit_length() + _SECURITY_BITS) // 8)
    return int.from_bytes(expand_message_xmd(message, dst, length)) % r


class Hasher:
    """Hashing to "g1" or "g2". A `verb` is a key of FIELD_ELEMENTS."""

    def __init__(self, reference: Reference, name: str) -> None:
        self.group = group = reference.groups[name]
        suite = hash_suite(reference.curve.suites)
        constants = getattr(reference.curve, f"{name}_facts").map
        self.map: Map = (
            SimplifiedSwu(group, getattr(suite, name), constants.kernel)
            if suite
            else ShallueVanDeWoestijne(group)
        )
        self.clear_cofactor = CofactorMap(reference, name)
        self.number_bytes = -(-(group.field.p.bit_length() + _SECURITY_BITS) // 8)
        self._element_bytes = group.field.degree * self.number_bytes

    def hash_to_field(self, verb: str, message: bytes, dst: bytes) -> list[Element]:
        return self._elements(self.expand(verb, message, dst))

    def expand(self, verb: str, message: bytes, dst: bytes) -> bytes:
        return expand_message_xmd(message, dst, FIELD_ELEMENTS[verb] * self._element_bytes)

    def to_group(self, verb: str, message: bytes, dst: bytes) -> Point:
        return self.from_uniform(verb, self.expand(verb, message, dst))

    def from_uniform(self, verb: str, data: bytes) -> Point:
        require(len(data) == FIELD_ELEMENTS[verb] * self._element_bytes, "BAD_LENGTH")
        return self.clear_cofactor(reduce(self.group.add, map(self.map, self._elements(data))))

    def map_to_group(self, u: Element) -> Point:
        return self.clear_cofactor(self.map(u))

    def _elements(self, data: bytes) -> list[Element]:
        field = self.group.field
        numbers = tuple(number % field.p for number in split(data, self.number_bytes))
        return [numbers[k : k + field.degree] for k in range(0, len(numbers), field.degree)]
