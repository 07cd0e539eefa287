"""EIP-2333's tree of keys, and the shares of threshold signatures."""

import hmac
from hashlib import sha256
from itertools import combinations
from random import Random

import pytest

from pairsmith.curves.reference.encodings import byte_length
from pairsmith.curves.reference.signatures import VARIANTS, Signatures
from pairsmith.curves.reference.statuses import outcome

from tests.support.builds import cases
from tests.support.matrix import EVERY_PATH, FOR_SIZE, QUICK, SMALL, SMALL_FOR_SIZE, TINY, WHOLE
from tests.support.protocols import hashers_of
from tests.support.vectors import files

DST = b"a tag"

on_each_length = pytest.mark.parametrize(
    "library",
    cases(
        [QUICK[-1], SMALL[0], TINY[0]], [QUICK[0], SMALL[-1], *SMALL_FOR_SIZE], WHOLE + EVERY_PATH
    ),
    indirect=True,
)
in_both_variants = pytest.mark.parametrize("variant", VARIANTS)


def as_key(protocols, number):
    return number.to_bytes(byte_length(protocols.library.curve.r))


def made_key(protocols, function, *arguments):
    """The status, and the secret key as an integer."""
    size = byte_length(protocols.library.curve.r)
    status, key = protocols.to_bytes(f"bls_{function}", size, *arguments)
    return status, key and int.from_bytes(key)


def textbook(protocols, variant="minpk"):
    return Signatures(protocols.reference, hashers_of(protocols.reference), variant)


def lamport_key(parent, index):
    """EIP-2333's parent_SK_to_lamport_PK."""
    public = sha256()
    for secret in (parent, bytes(byte ^ 0xFF for byte in parent)):
        key, block = hmac.digest(index.to_bytes(4), secret, "sha256"), b""
        for number in range(1, 256):
            block = hmac.digest(key, block + bytes([number]), "sha256")
            public.update(sha256(block).digest())
    return public.digest()


@pytest.mark.parametrize("library", cases(QUICK[:1], FOR_SIZE[:1]), indirect=True)
def test_the_keys_of_eip_2333(protocols, vectors):
    [(_, known)] = files(vectors.parent / "more-vectors/eip-2333")
    assert known
    for case in known:
        seed, master = bytes.fromhex(case["seed"].removeprefix("0x")), int(case["master_SK"])
        assert made_key(protocols, "derive_master", seed, len(seed)) == ("OK", master)
        child = made_key(protocols, "derive_child", as_key(protocols, master), case["child_index"])
        assert child == ("OK", int(case["child_SK"]))


@on_each_length
def test_a_path_of_keys_is_derived_in_place_on_any_curve(library, protocols):
    seed, scheme = Random(1).randbytes(40), textbook(protocols)
    key = scheme.key_gen(seed, b"")
    assert made_key(protocols, "derive_master", seed, len(seed)) == ("OK", int.from_bytes(key))
    held = library.buffer(key)
    for index in (0, 12381, 2**31, 2**32 - 1):
        key = scheme.key_gen(lamport_key(key, index), b"")
        assert library.status("bls_derive_child", held, held, index) == "OK"
        assert held.raw == key


@on_each_length
def test_a_short_seed_and_a_parent_out_of_range_derive_nothing(library, protocols):
    assert made_key(protocols, "derive_master", bytes(31), 31) == ("BAD_LENGTH", None)
    for parent in (0, library.curve.r, 256 ** byte_length(library.curve.r) - 1):
        refusal = made_key(protocols, "derive_child", as_key(protocols, parent), 0)
        assert refusal == ("OUT_OF_RANGE", None)


def dealt(r, threshold):
    """A polynomial, and its values at four ids. None of the values is 0."""
    rng = Random(threshold)
    while True:
        polynomial = [rng.randrange(1, r) for _ in range(threshold)]
        ids = (1, 2, r - 1, rng.randrange(3, r - 1))
        shares = {x: sum(c * x**i for i, c in enumerate(polynomial)) % r for x in ids}
        if all(shares.values()):
            return polynomial, shares


def joined(protocols, numbers):
    return b"".join(as_key(protocols, number) for number in numbers)


@on_each_length
@pytest.mark.parametrize("threshold", [1, 2, 3])
def test_any_enough_shares_recover_the_secret_key(threshold, library, protocols):
    polynomial, shares = dealt(library.curve.r, threshold)
    for x, share in shares.items():
        given = joined(protocols, polynomial), threshold, protocols.scalar(x)
        assert made_key(protocols, "share_key", *given) == ("OK", share)
    for ids in (*combinations(shares, threshold), [*reversed(shares)]):
        given = joined(protocols, map(shares.get, ids)), protocols.scalars(ids), len(ids)
        assert made_key(protocols, "recover_key", *given) == ("OK", polynomial[0])


@on_each_length
def test_no_secret_key_comes_of_bad_ids_or_is_out_of_range(library, protocols):
    r = library.curve.r
    for polynomial, x, wanted in (
        ([], 1, "INVALID"),
        ([1, 2], 0, "INVALID"),
        ([0, 2], 1, "OUT_OF_RANGE"),
        ([1, r], 1, "OUT_OF_RANGE"),
        ([r - 2, 1], 2, "OUT_OF_RANGE"),
    ):
        given = joined(protocols, polynomial), len(polynomial), protocols.scalar(x)
        assert made_key(protocols, "share_key", *given) == (wanted, None), polynomial
    for shares, ids, wanted in (
        ([], [], "INVALID"),
        ([1, 2], [1, 0], "INVALID"),
        ([1, 2, 3], [1, 2, 1], "INVALID"),
        ([0, 2], [1, 2], "OUT_OF_RANGE"),
        ([1, r], [1, 2], "OUT_OF_RANGE"),
        ([1, 2], [1, 2], "OUT_OF_RANGE"),
    ):
        given = joined(protocols, shares), protocols.scalars(ids), len(ids)
        assert made_key(protocols, "recover_key", *given) == (wanted, None), shares


def combined(protocols, variant, function, points, ids):
    """share_public_key takes one id, and the others take one for each point."""
    form = protocols.formats[VARIANTS[variant][function == "recover_signature"]]
    given = protocols.scalars(ids), len(points)
    given = given[::-1] if function == "share_public_key" else given
    name = f"bls_{variant}_{function}"
    return protocols.to_bytes(name, form.compressed_bytes, b"".join(points), *given)


@on_each_length
@in_both_variants
def test_the_shares_recover_the_groups_public_key_and_signature(variant, library, protocols):
    def key(secret):
        return protocols.bls(variant, "sk_to_pk", sk=as_key(protocols, secret))[1]

    def signature(secret):
        return protocols.bls(variant, "sign", sk=as_key(protocols, secret), msg=b"m", dst=DST)[1]

    polynomial, shares = dealt(library.curve.r, 3)
    commitments = [key(coefficient) for coefficient in polynomial]
    for x, share in shares.items():
        public = combined(protocols, variant, "share_public_key", commitments, [x])
        assert public == ("OK", key(share))
    # A long list takes the sum through several blocks of terms.
    r = library.curve.r
    many = {x: sum(c * x**i for i, c in enumerate(polynomial)) % r for x in range(1, min(r, 36))}
    for chosen in (dict([*shares.items()][1:]), {x: y for x, y in many.items() if y}):
        for function, made in (("recover_public_key", key), ("recover_signature", signature)):
            whole = combined(protocols, variant, function, [*map(made, chosen.values())], [*chosen])
            assert whole == ("OK", made(polynomial[0]))


@on_each_length
@in_both_variants
def test_no_point_comes_of_bad_ids_or_bad_shares(variant, protocols):
    keys, signatures = (protocols.formats[name] for name in VARIANTS[variant])

    def status(function, logarithms, ids):
        form = signatures if function == "recover_signature" else keys
        points = [
            b"\xff" * form.compressed_bytes
            if k is None
            else form.compress(form.group.mul(form.group.generator, k))
            for k in logarithms
        ]
        return combined(protocols, variant, function, points, ids)[0]

    for function, form in (("recover_public_key", keys), ("recover_signature", signatures)):
        assert status(function, [1, 3], [1, 2]) == "OK"
        for ids in ([], [0], [1, 0], [2, 1, 2]):
            assert status(function, [1] * len(ids), ids) == "INVALID", ids
        undecodable = outcome(form.decompress, b"\xff" * form.compressed_bytes)[0]
        assert status(function, [1, None], [1, 2]) == undecodable
    # The identity is neither a share's key nor the group's.
    for logarithms in ([0, 1], [1, 2]):
        assert status("recover_public_key", logarithms, [1, 2]) == "INVALID"
    for logarithms, x in (([], 1), ([1, 2], 0), ([1, 0], 1), ([-2, 1], 2)):
        assert status("share_public_key", logarithms, [x]) == "INVALID"
