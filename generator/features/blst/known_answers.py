"""The known answers of `blst`: its layouts, and points outside the subgroups. This loads Sage."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ...curves.algebra import Element, Field, Point
from ...curves.reference import Reference
from ...curves.reference.encodings import PointFormat, join
from ...curves.reference.pairing import Group
from ...curves.reference.signatures import Signatures
from ..answers import Answers, Setting, Tables, Values
from ..bls.variants import VARIANTS

_FP_BYTES, _FR_BYTES = 48, 32
_SCALAR_BITS = 300
"""More than r has, and no whole number of bytes."""
_TAG = b"pairsmith"


@dataclass(frozen=True)
class Arithmetic:
    """Each element is in Montgomery form, lowest byte first, but for `plain`."""

    label: str
    a: bytes
    b: bytes
    plain: bytes
    sum: bytes
    difference: bytes
    product: bytes
    inverse: bytes
    is_square: bool


@dataclass(frozen=True)
class Points:
    """Each point is uncompressed. The scalar has its lowest byte first."""

    label: str
    a: bytes
    b: bytes
    k: bytes
    compressed: bytes
    sum: bytes
    multiple: bytes
    multiple_of_sum: bytes
    in_subgroup: bool


@dataclass(frozen=True)
class Signing:
    label: str
    ikm: bytes
    msg: bytes
    dst: bytes
    sk: bytes
    pk: bytes
    sig: bytes


@dataclass(frozen=True)
class Pairing:
    label: str
    p: bytes
    q: bytes
    value: bytes


def _arithmetic(field: Field, size: int, rng: Random) -> Iterator[Arithmetic]:
    def limbs(a: Element, factor: int = 1 << 8 * size) -> bytes:
        return b"".join((c * factor % field.p).to_bytes(size, "little") for c in a)

    a, b = field.random(rng), field.random(rng)
    largest = (-pow(2, -8 * size, field.p) % field.p,) * field.degree
    operands = {
        "random": (a, b),
        "a square": (field.mul(b, b), a),
        "opposite": (a, field.sub(field.zero, a)),
        "the largest limbs": (largest, largest),
        "zero": (field.zero, a),
    }
    for label, (x, y) in operands.items():
        results = field.add(x, y), field.sub(x, y), field.mul(x, y), field.inv(x)
        total, difference, product, inverse = map(limbs, results)
        yield Arithmetic(
            label,
            limbs(x),
            limbs(y),
            limbs(x, 1),
            total,
            difference,
            product,
            inverse,
            is_square=field.is_power(x, 2),
        )


def _points(group: Group, rng: Random) -> Iterator[Points]:
    form = PointFormat(group)
    write = form.to_uncompressed
    outside, inside = group.random_point(rng), group.random_subgroup_point(rng)
    operands: dict[str, tuple[Point, Point]] = {
        "outside the subgroup": (outside, inside),
        "equal": (inside, inside),
        "opposite": (outside, group.neg(outside)),
        "the identity": (group.identity, outside),
    }
    for label, (a, b) in operands.items():
        k, total = rng.getrandbits(_SCALAR_BITS), group.add(a, b)
        yield Points(
            label,
            write(a),
            write(b),
            k.to_bytes(-(-_SCALAR_BITS // 8), "little"),
            form.compress(a),
            write(total),
            write(group.mul(a, k)),
            write(group.mul(total, k)),
            group.in_subgroup(a),
        )


def _signing(scheme: Signatures, rng: Random) -> Signing:
    ikm, msg = rng.randbytes(32), rng.randbytes(20)
    sk = scheme.key_gen(ikm, b"")
    return Signing("random", ikm, msg, _TAG, sk, scheme.sk_to_pk(sk), scheme.sign(sk, msg, _TAG))


def _pairing(reference: Reference, rng: Random) -> Pairing:
    p, q = (group.random_subgroup_point(rng) for group in reference.groups.values())
    value = reference.pairing(p, q, "fast")
    by_power_of_w = (value[6 * (j % 2) + 2 * (j // 2) + k] for j in range(6) for k in range(2))
    p_bytes, q_bytes = PointFormat(reference.g1).compress(p), PointFormat(reference.g2).compress(q)
    return Pairing("random", p_bytes, q_bytes, join(by_power_of_w, _FP_BYTES))


def add_to(answers: Answers, setting: Setting) -> None:
    reference, rng = setting.reference, setting.stream("blst")
    fields = {
        "fr": (Field(reference.curve.r), _FR_BYTES),
        "fp": (reference.fp, _FP_BYTES),
        "fp2": (reference.twist_field, _FP_BYTES),
    }
    schemes = {each.keys: Signatures(reference, setting.hashers, each.name) for each in VARIANTS}
    tables = {
        **{name: [*_arithmetic(field, size, rng)] for name, (field, size) in fields.items()},
        **{name: [*_points(group, rng)] for name, group in reference.groups.items()},
        **{f"keys_in_{name}": [_signing(scheme, rng)] for name, scheme in schemes.items()},
        "pairing": [_pairing(reference, rng)],
    }
    answers.add("blst/blst-calls", ["blst"], blst=tables, blst_scalar_bits=_SCALAR_BITS)


def export(known: Values) -> Tables:
    """Its cases are in blst's own layouts, and repeat what the other tables say."""
    return iter(())
