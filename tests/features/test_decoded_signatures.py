"""BLS verification on decoded points, of sets with many keys, and in parts.

A test knows every secret key, so it knows each verdict from how it made the signatures.
"""

from itertools import accumulate, pairwise
from random import Random

import pytest

from pairsmith.curves.reference.signatures import VARIANTS, Signatures
from pairsmith.curves.reference.statuses import outcome

from tests.support.builds import cases
from tests.support.matrix import AVX2, EVERY_PATH, FOR_SIZE, QUICK, SMALL, SMALL_FOR_SIZE, TINY
from tests.support.protocols import hashers_of

DST = b"a tag"

pytestmark = pytest.mark.parametrize("variant", VARIANTS)
on_each_path = pytest.mark.parametrize(
    "library",
    cases(SMALL[:1], [QUICK[0], SMALL[-1], *SMALL_FOR_SIZE, AVX2], EVERY_PATH + FOR_SIZE),
    indirect=True,
)
on_small_curves = pytest.mark.parametrize(
    "library", cases(SMALL[:1], SMALL_FOR_SIZE, [AVX2, *EVERY_PATH]), indirect=True
)
in_both_forms = pytest.mark.parametrize("suffix", ["", "_points"], ids=["bytes", "points"])


class Scheme:
    """One variant of a package, with integers as its secret keys. The key 0 gives the identity."""

    def __init__(self, protocols, variant):
        self._protocols, self._library, self._variant = protocols, protocols.library, variant
        self._keys, self._signatures = VARIANTS[variant]
        self._rng = Random(1)

    def key(self, secret):
        point = self._protocols.compute(self._keys, "mul_generator", self._scalar(secret))
        return self._protocols.formats[self._keys].compress(point)

    def sign(self, *pairs):
        """The sum of the signatures of pairs (secret, message)."""
        library, name = self._library, self._signatures
        total = library.result(name, f"{name}_identity")
        for secret, msg in pairs:
            point = library.result(name, f"hash_to_{name}", msg, len(msg), DST, len(DST))
            library.call(f"{name}_mul", point, point, self._scalar(secret))
            library.call(f"{name}_add", total, total, point)
        return self._protocols.formats[name].compress(self._protocols.xy(total))

    def signed_sets(self, sizes):
        """For each size, that many keys, their joint signature, and its message."""
        sets = []
        for k, size in enumerate(sizes):
            secrets, msg = [self._rng.randrange(1, 9) for _ in range(size)], bytes(k % 5)
            keys = {secret: self.key(secret) for secret in set(secrets)}
            sets.append(([keys[each] for each in secrets], self.sign((sum(secrets), msg)), msg))
        return sets

    def status(self, function, *outputs, **arguments):
        """The arguments have the header's names and order. Keys and signatures are compressed."""
        flat, is_decoded = [], function.endswith("_points")
        for name, value in arguments.items():
            if name in ("pk", "pks", "sig", "sigs"):
                group = self._keys if name.startswith("pk") else self._signatures
                flat.append(self._points(group, value) if is_decoded else _joined(value))
                flat += [len(value)] if name == "pks" and "key_counts" not in arguments else []
            elif name == "key_counts":
                flat += self._library.sizes(value), len(value)
            elif name == "msgs":
                flat += b"".join(value), self._library.sizes([len(msg) for msg in value])
            elif name == "message":
                flat.append(self._protocols.message(value[:1], value[1:]))
            else:
                flat += value, len(value)
        flat += [self._rng.randbytes(32)] if function.startswith("batch") else []
        return self._library.status(f"bls_{self._variant}_{function}", *outputs, *flat)

    def on_sets(self, function, sets, *outputs, dst=DST):
        pks, sigs, msgs = ([each[k] for each in sets] for k in range(3))
        counts = (
            {}
            if function.removesuffix("_points") == "batch_verify"
            else {"key_counts": [*map(len, pks)]}
        )
        pks = [pk for keys in pks for pk in keys]
        return self.status(function, *outputs, pks=pks, **counts, sigs=sigs, msgs=msgs, dst=dst)

    def _scalar(self, number):
        return self._protocols.scalar(number % self._library.curve.r)

    def _points(self, group, value):
        if isinstance(value, list):
            return self._library.pointers([self._points(group, each) for each in value])
        out = self._library.new(f"{group}_affine")
        assert self._library.status(f"{group}_decompress_trusted", out, value, len(value)) == "OK"
        return out


def _joined(value):
    return b"".join(value) if isinstance(value, list) else value


@pytest.fixture
def scheme(protocols, variant):
    return Scheme(protocols, variant)


@on_each_path
def test_one_decoded_signature_verifies_only_under_its_key_and_tag(scheme):
    pk, nobody = scheme.key(5), scheme.key(0)
    for function, signed, given in (
        ("verify_points", b"text", {"msg": b"text"}),
        ("verify_final_points", b"text", {"message": b"text"}),
        ("aug_verify_points", pk + b"text", {"msg": b"text"}),
        ("pop_verify_points", pk, {}),
    ):
        sig = scheme.sign((5, signed))
        for key, signature, dst, wanted in (
            (pk, sig, DST, "OK"),
            (scheme.key(6), sig, DST, "INVALID"),
            (pk, sig, b"another tag", "INVALID"),
            (pk, sig, b"", "BAD_LENGTH"),
            (pk, scheme.sign(), DST, "INVALID"),
            (nobody, scheme.sign(), DST, "INVALID"),
        ):
            status = scheme.status(function, pk=key, sig=signature, **given, dst=dst)
            assert status == wanted, function


def verdicts_on_lists(scheme, secrets, msgs, error=0):
    """By the function. `error` is added to the first signer's key as it signs."""
    pks = [scheme.key(secret) for secret in secrets]
    signers = [secret + error * (k == 0) for k, secret in enumerate(secrets)]
    prefixed = [pk + msg for pk, msg in zip(pks, msgs, strict=True)]
    plain = {"sig": scheme.sign(*zip(signers, msgs, strict=True)), "msgs": msgs}
    on_one = scheme.sign((sum(signers), b"one"))
    calls = {
        "aggregate_verify": plain,
        "basic_aggregate_verify": plain,
        "eth_aggregate_verify": plain,
        "aug_aggregate_verify": plain | {"sig": scheme.sign(*zip(signers, prefixed, strict=True))},
        "fast_aggregate_verify": {"sig": on_one, "msg": b"one"},
        "fast_aggregate_verify_final": {"sig": on_one, "message": b"one"},
        "eth_fast_aggregate_verify": {"sig": on_one, "msg": b"one"},
    }
    return {
        function: scheme.status(f"{function}_points", pks=pks, **arguments, dst=DST)
        for function, arguments in calls.items()
    }


@on_each_path
def test_each_aggregate_of_decoded_points_keeps_its_own_rules(scheme):
    def refusing(*arguments, **options):
        verdicts = verdicts_on_lists(scheme, *arguments, **options)
        assert set(verdicts.values()) <= {"OK", "INVALID"}
        return {function for function, status in verdicts.items() if status != "OK"}

    msgs = [b"a", b"", b"bc"]
    every = refusing([2, 3, 4], msgs, error=1)
    assert len(every) == 7
    assert refusing([2, 3, 4], msgs) == set()
    assert refusing([2, 0, 4], msgs) == every
    assert refusing([2, 2, 4], [b"a", b"a", b"b"]) == {"basic_aggregate_verify"}
    assert refusing([2, -2], [b"a", b"b"]) == {name for name in every if "fast" in name}
    assert refusing([2, 3, -2], [b"a", b"b", b"a"]) == {
        "aggregate_verify",
        "basic_aggregate_verify",
    }
    assert refusing([], []) == every - {"eth_fast_aggregate_verify"}
    nobody = {"pks": [], "sig": scheme.sign((1, b"m")), "msg": b"m", "dst": DST}
    assert scheme.status("eth_fast_aggregate_verify_points", **nobody) == "INVALID"


@on_small_curves
def test_a_long_list_of_decoded_keys_may_repeat_them_but_not_hold_the_identity(scheme):
    [(pks, sig, msg)] = scheme.signed_sets([300])

    def status(keys):
        return scheme.status("fast_aggregate_verify_points", pks=keys, sig=sig, msg=msg, dst=DST)

    assert status(pks) == status([*pks, scheme.key(3), scheme.key(-3)]) == "OK"
    assert status(pks[:-1]) == "INVALID"
    for k in (0, 150, 300):
        assert status([*pks[:k], scheme.key(0), *pks[k:]]) == "INVALID"


@pytest.mark.parametrize("library", cases(slow=TINY[:1], exhaustive=TINY), indirect=True)
def test_verdicts_on_decoded_points_equal_those_of_the_textbook_pairing(variant, protocols, scheme):
    """On a tiny curve, small keys often cancel, and a hash is often the identity."""
    rng = Random(2)
    textbook = Signatures(protocols.reference, hashers_of(protocols.reference), variant)
    for _ in range(40):
        secrets = [rng.randrange(-2, 4) for _ in range(rng.randrange(1, 4))]
        pks, msgs = [*map(scheme.key, secrets)], [rng.randbytes(rng.randrange(2)) for _ in secrets]
        sig = scheme.sign(*zip(secrets, msgs, strict=True), (rng.randrange(2), b""))
        for rules in ("", "basic_", "aug_", "eth_"):
            function = f"{rules}aggregate_verify"
            wanted, _ = outcome(getattr(textbook, function), pks, sig, msgs, DST)
            assert (
                scheme.status(f"{function}_points", pks=pks, sig=sig, msgs=msgs, dst=DST) == wanted
            )


@on_each_path
@in_both_forms
def test_a_batch_of_sets_needs_every_key_in_its_own_set(suffix, scheme):
    function, sets = f"batch_verify_sets{suffix}", scheme.signed_sets([2, 1, 14])
    assert scheme.on_sets(function, sets) == "OK"
    (first, *a), (second, *b), last = sets
    assert scheme.on_sets(function, [(first[:1], *a), (first[1:] + second, *b), last]) == "INVALID"


@on_small_curves
@in_both_forms
@pytest.mark.parametrize("function", ["batch_verify", "batch_verify_sets"])
def test_one_forgery_spoils_a_long_batch_even_if_another_cancels_it(function, suffix, scheme):
    sets = scheme.signed_sets([1, 70, 3, *[1] * 34] if "sets" in function else [1] * 37)
    function += suffix
    assert scheme.on_sets(function, sets) == scheme.on_sets(function, sets[:1]) == "OK"
    too_high, too_low = (([scheme.key(5)], scheme.sign((k, b"m")), b"m") for k in (6, 4))
    for k in (0, 16, 37):
        assert scheme.on_sets(function, [*sets[:k], too_high, *sets[k:]]) == "INVALID"
    assert scheme.on_sets(function, [too_high, *sets, too_low]) == "INVALID"
    assert scheme.on_sets(function, [too_high, too_low]) == "INVALID"


@on_small_curves
@in_both_forms
def test_a_malformed_batch_is_refused_and_writes_no_part(variant, suffix, protocols, scheme):
    """The equation holds with each of these keys, so only a check of them can refuse it."""
    library, [good] = protocols.library, scheme.signed_sets([2])
    pks, sig, msg = good
    batches = [
        ([], DST, "INVALID"),
        ([good], b"", "BAD_LENGTH"),
        ([good, ([], scheme.sign(), msg)], DST, "INVALID"),
        ([good, ([scheme.key(0)], scheme.sign(), msg)], DST, "INVALID"),
        ([good, ([*pks, scheme.key(0)], sig, msg)], DST, "INVALID"),
        ([good, ([scheme.key(3), scheme.key(-3)], scheme.sign(), msg)], DST, "INVALID"),
    ]
    if not suffix:
        keys, signatures = (protocols.formats[name] for name in VARIANTS[variant])
        no_key, no_sig = b"\xff" * len(pks[0]), b"\xff" * len(sig)
        batches += [
            ([good, ([*pks, no_key], sig, msg)], DST, outcome(keys.decompress, no_key)[0]),
            ([good, (pks, no_sig, msg)], DST, outcome(signatures.decompress, no_sig)[0]),
        ]
    for sets, dst, wanted in batches:
        assert scheme.on_sets(f"batch_verify_sets{suffix}", sets, dst=dst) == wanted
        # The value of an earlier, valid batch must not outlive the failure.
        part = library.new("miller")
        assert scheme.on_sets(f"batch_part{suffix}", [good], part) == "OK"
        assert scheme.on_sets(f"batch_part{suffix}", sets, part, dst=dst) == wanted
        assert library.status("bls_batch_conclude", part, 1) == "INVALID"


@pytest.mark.parametrize("library", cases(QUICK[:1], [SMALL[-1], AVX2]), indirect=True)
def test_a_set_of_bytes_is_checked_for_the_subgroup_point_by_point(variant, protocols, scheme):
    """The two strange keys cancel, so a check of their sum would let them pass."""
    rng, [(pks, sig, msg)] = Random(3), scheme.signed_sets([12])
    keys, signatures = (protocols.formats[name] for name in VARIANTS[variant])
    stranger = keys.group.random_point(rng)
    pair = [keys.compress(stranger), keys.compress(keys.group.neg(stranger))]
    strange_sig = signatures.compress(signatures.group.random_point(rng))
    for spoiled in ((pair + pks, sig, msg), (pks + pair, sig, msg), (pks, strange_sig, msg)):
        assert scheme.on_sets("batch_verify_sets", [spoiled]) == "NOT_IN_SUBGROUP"


@on_each_path
@in_both_forms
def test_the_parts_of_a_batch_conclude_only_if_each_is_valid(suffix, library, scheme):
    def part(sets):
        out = library.new("miller")
        assert scheme.on_sets(f"batch_part{suffix}", sets, out) == "OK"
        return out

    def conclude(parts):
        return library.status("bls_batch_conclude", library.array("miller", parts), len(parts))

    sets = scheme.signed_sets([1, 3, 1, 2])
    parts = [part(sets[start:end]) for start, end in pairwise(accumulate([0, 1, 2, 1]))]
    assert conclude(parts) == conclude(parts[:1]) == "OK"
    assert conclude([]) == "INVALID"
    too_high, too_low = (part([([scheme.key(5)], scheme.sign((k, b"m")), b"m")]) for k in (6, 4))
    for spoiled in ([too_high, *parts], [*parts, too_high], [too_high, too_low]):
        assert conclude(spoiled) == "INVALID"
