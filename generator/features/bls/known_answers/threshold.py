"""Known answers for threshold signatures, in which any three shares can sign."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from ....curves.reference.encodings import byte_length, join
from ....curves.reference.scalars import evaluate
from ....curves.reference.signatures import Signatures
from ....curves.reference.statuses import outcome
from ....curves.reference.threshold import Threshold

_SHARES = 3


@dataclass(frozen=True)
class Sharing:
    """One call and its result. The lists are joined."""

    label: str
    function: str
    """Its name after `bls_`."""
    n: int
    input: bytes
    ids: bytes
    status: str
    output: bytes


def cases(schemes: Mapping[str, Signatures], rng: Random) -> list[Sharing]:
    first, *_ = schemes.values()
    script = _Script(first.keys.group.r, rng)
    script.share_secrets(first)
    for variant, scheme in schemes.items():
        script.share_points(variant, scheme)
    return script.calls


class _Script:
    def __init__(self, r: int, rng: Random) -> None:
        self.calls: list[Sharing] = []
        self._r = r
        self._ids = [1, rng.randrange(2, r - 1), r - 1]
        # On a tiny curve a share may be 0, which is no key.
        while True:
            self._polynomial = [rng.randrange(1, r) for _ in range(_SHARES)]
            self._shares = [evaluate(r, self._polynomial, each) for each in self._ids]
            if all(self._shares):
                break

    def share_secrets(self, scheme: Signatures) -> None:
        r, encoded = self._r, self._encoded
        self._share(scheme, "share_key", encoded(self._polynomial), encoded([1, r - 1]))
        self._recover(scheme, "recover_key", encoded(self._shares), encoded([1, 2]))
        for label, bad in (("a key of 0", 0), ("a key of r", r)):
            self._call(scheme, label, "share_key", encoded([1, bad]), 2)
            self._call(scheme, label, "recover_key", encoded([bad, 1]), [1, 2])

    def share_points(self, variant: str, scheme: Signatures) -> None:
        def keys(secrets: Sequence[int]) -> list[bytes]:
            return [scheme.sk_to_pk(sk) for sk in self._encoded(secrets)]

        def signatures(secrets: Sequence[int]) -> list[bytes]:
            return [scheme.sign(sk, b"shared", b"known answers") for sk in self._encoded(secrets)]

        sharing, of_key, of_signature = (
            f"{variant}_{verb}"
            for verb in ("share_public_key", "recover_public_key", "recover_signature")
        )
        self._share(scheme, sharing, keys(self._polynomial), keys([1, self._r - 1]))
        self._recover(scheme, of_key, keys(self._shares), keys([1, 2]))
        self._recover(scheme, of_signature, signatures(self._shares), signatures([1, 2]))
        for function, form in (
            (sharing, scheme.keys),
            (of_key, scheme.keys),
            (of_signature, scheme.signatures),
        ):
            group, ids = form.group, 2 if function == sharing else [1, 2]
            for label, bad in (
                ("the identity", form.compress(group.identity)),
                ("bad flags", form.pack(form.flags.uncompressed, group.field.one)),
            ):
                self._call(scheme, label, function, [form.compress(group.generator), bad], ids)

    def _share(
        self, scheme: Signatures, function: str, polynomial: list[bytes], zero_at_1: list[bytes]
    ) -> None:
        self._call(scheme, "three coefficients", function, polynomial, self._ids[1])
        self._call(scheme, "a share of 0", function, zero_at_1, 1)
        self._call(scheme, "no coefficients", function, [], 1)
        self._call(scheme, "an id of 0", function, polynomial[:1], 0)

    def _recover(
        self, scheme: Signatures, function: str, shares: list[bytes], one_and_two: list[bytes]
    ) -> None:
        self._call(scheme, "three shares", function, shares, self._ids)
        self._call(scheme, "a secret of 0", function, one_and_two, [1, 2])
        self._call(scheme, "no shares", function, [], [])
        self._call(scheme, "an id of 0", function, shares[:1], [0])
        self._call(scheme, "equal ids", function, one_and_two, [2, 2])

    def _encoded(self, secrets: Sequence[int]) -> list[bytes]:
        return [secret.to_bytes(byte_length(self._r)) for secret in secrets]

    def _call(
        self,
        scheme: Signatures,
        label: str,
        function: str,
        items: list[bytes],
        ids: int | Sequence[int],
    ) -> None:
        method = function.removeprefix("minpk_").removeprefix("minsig_")
        status, output = outcome(getattr(Threshold(scheme), method), items, ids)
        joined = join([ids] if isinstance(ids, int) else ids, byte_length(self._r))
        self.calls.append(
            Sharing(label, function, len(items), b"".join(items), joined, status, output or b"")
        )
