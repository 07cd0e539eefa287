"""Threshold BLS signatures: Shamir's sharing of a secret key, and of what is made from it."""

from collections.abc import Iterable, Sequence
from functools import reduce

from ..algebra import Point
from . import scalars
from .encodings import PointFormat, byte_length
from .signatures import Signatures
from .statuses import require

_Bytes = Sequence[bytes]
_Ids = Sequence[int]


class Threshold:
    """One variant. The methods have the names of the header's functions."""

    def __init__(self, scheme: Signatures) -> None:
        self._scheme = scheme
        self._r = scheme.keys.group.r

    def share_key(self, polynomial: _Bytes, x: int) -> bytes:
        return self._sum_of_secrets(polynomial, self._powers(x, len(polynomial)))

    def recover_key(self, shares: _Bytes, ids: _Ids) -> bytes:
        return self._sum_of_secrets(shares, scalars.lagrange(self._r, ids))

    def share_public_key(self, commitments: _Bytes, x: int) -> bytes:
        return self._sum_of_keys(commitments, self._powers(x, len(commitments)))

    def recover_public_key(self, pks: _Bytes, ids: _Ids) -> bytes:
        return self._sum_of_keys(pks, scalars.lagrange(self._r, ids))

    def recover_signature(self, sigs: _Bytes, ids: _Ids) -> bytes:
        form, weights = self._scheme.signatures, scalars.lagrange(self._r, ids)
        return form.compress(_combination(form, map(form.decompress, sigs), weights))

    def _powers(self, x: int, n: int) -> list[int]:
        require(n and x, "INVALID")
        return [pow(x, i, self._r) for i in range(n)]

    def _sum_of_secrets(self, sks: _Bytes, weights: Sequence[int]) -> bytes:
        terms = zip(map(self._scheme.secret, sks), weights, strict=True)
        total = sum(secret * weight for secret, weight in terms) % self._r
        require(total, "OUT_OF_RANGE")
        return total.to_bytes(byte_length(self._r))

    def _sum_of_keys(self, pks: _Bytes, weights: Sequence[int]) -> bytes:
        total = _combination(self._scheme.keys, map(self._scheme.key, pks), weights)
        require(any(total), "INVALID")
        return self._scheme.keys.compress(total)


def _combination(form: PointFormat, points: Iterable[Point], weights: Sequence[int]) -> Point:
    return reduce(form.group.add, map(form.group.mul, points, weights))
