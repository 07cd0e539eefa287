"""The public functions of `hash`."""

from collections.abc import Iterator
from dataclasses import replace

from ...api.functions import Direction, Function, Parameter, Result, Sample, output, with_length
from ...api.kinds import Bytes, Declaration, Macro, Member, Struct
from ...api.model import Section
from ...api.outline import Outline
from ..groups.api.scalars import SCALAR
from ..groups.uniform import SECURITY_BITS, uniform_bytes
from ..pairing import kinds
from ..pairing.kinds import Group, size
from .suites import suite_ids

_STATE = Struct(
    "sha256_state",
    "The state of SHA-256 on a message that arrives in pieces.",
    zeroed="a new state",
    members=(
        Member("chain", "uint32_t", 8),
        Member("length", "uint64_t"),
        Member("block", "uint8_t", 64),
    ),
    holds_length=True,
)
_MESSAGE = Struct(
    "message",
    "A message that arrives in pieces.",
    zeroed="an empty message",
    members=(Member("hash", _STATE),),
    holds_length=True,
)

ANY_BYTES = Bytes("messages")
MSG = with_length("msg", ANY_BYTES)
DST = with_length("dst", Bytes("tag", is_public=True))
_SHA256_DOC = """\
The speed profile of x86_64 and aarch64 takes the processor's instructions for SHA-256, unless the
library is compiled with the macro NO_SHA. On any target, the macro SHA256_BLOCKS may name a
function of yours that compresses the blocks, such as the driver of a chip's own engine: see
sha256_blocks.h."""


def api(outline: Outline) -> Iterator[Section]:
    yield Section("SHA-256", _SHA256_DOC, _sha256())
    yield Section(
        "Messages in pieces",
        "A function whose name ends in _final takes such a message in place of msg and msg_len, "
        "and leaves it as it is.",
        [
            _MESSAGE,
            Function("message_init", "Start an empty message.", (output(_MESSAGE, "message"),)),
            Function(
                "message_update",
                "Append msg to the message.",
                (Parameter("message", _MESSAGE, Direction.IN_OUT), *MSG),
            ),
        ],
    )
    expanded = Sample("bytes_out", length=256)
    expander = Function(
        "expand_message_xmd",
        "Write out_len uniform bytes. More than 8160 are a BAD_LENGTH.",
        (*with_length("out", Bytes("uniform"), "out_len", Direction.OUT, expanded), *MSG, *DST),
        Result.STATUS,
    )
    to_scalar = Function(
        "hash_to_scalar",
        "Take msg to a scalar: hash_to_field for one element, from SCALAR_WIDE_BYTES bytes.",
        (output(SCALAR), *MSG, *DST),
        Result.STATUS,
        since="0.2.0",
    )
    yield Section(
        "Hashing to scalars, G1 and G2",
        f"RFC 9380, with XMD:SHA-256 and k = {SECURITY_BITS}. dst is the domain separation tag, "
        "which is public. An empty one is a BAD_LENGTH, and one of over 255 bytes is hashed first.",
        [
            expander,
            in_pieces(expander),
            to_scalar,
            in_pieces(to_scalar),
            *(each for group in kinds.groups(outline) for each in _to_group(outline, group)),
        ],
    )


def in_pieces(function: Function) -> Function:
    """The same function on a message that arrived in pieces, in place of msg and msg_len."""
    start = function.parameters.index(MSG[0])
    parameters = list(function.parameters)
    parameters[start : start + len(MSG)] = [Parameter("message", _MESSAGE)]
    return replace(
        function,
        name=f"{function.name}_final",
        doc=f"As {function.name}, on a message in pieces.",
        parameters=tuple(parameters),
    )


def _sha256() -> list[Declaration]:
    digest_bytes = size("sha256", 32)
    digest = output(Bytes("digest", digest_bytes))
    return [
        _STATE,
        digest_bytes,
        Function("sha256", "out = the digest of msg.", (digest, *MSG)),
        Function("sha256_init", "Start a new digest.", (output(_STATE, "state"),)),
        Function(
            "sha256_update",
            "Append msg to what the state has read.",
            (Parameter("state", _STATE, Direction.IN_OUT), *MSG),
        ),
        Function(
            "sha256_final",
            "out = the digest of all that the state has read. The state stays as it is.",
            (digest, Parameter("state", _STATE)),
        ),
    ]


def _to_group(outline: Outline, group: Group) -> Iterator[Declaration]:
    name, title, out = group.name, group.title, output(group.projective)
    suite = suite_ids(outline.name, outline.suites)[name]
    one_element = group.degree * uniform_bytes(outline.field_order)
    two_elements = size(f"{name}_uniform", 2 * one_element)
    yield Macro(f"{title}_HASH_SUITE", f"The ID of the suite of hash_to_{name}.", f"{suite}RO_")
    yield Macro(f"{title}_ENCODE_SUITE", f"The ID of the suite of encode_to_{name}.", f"{suite}NU_")
    yield two_elements
    ways: list[tuple[str, str, Macro | int]] = [
        ("hash", "as a random oracle does", two_elements),
        ("encode", "with one map in place of two. That is cheaper, but not uniform", one_element),
    ]
    for verb, how, length in ways:
        doc = f"Take msg to a point of {title}, {how}."
        whole = Function(f"{verb}_to_{name}", doc, (out, *MSG, *DST), Result.STATUS)
        yield from (whole, in_pieces(whole))
        yield Function(
            f"{whole.name}_from_uniform",
            f"As {whole.name}, on the uniform bytes of the caller's own expander.",
            (out, *with_length("in", Bytes("uniform", length), "len", sample=Sample("noise"))),
            Result.STATUS,
        )
    yield Function(
        f"map_to_{name}",
        "Map one field element to the curve, and clear the cofactor.",
        (out, Parameter("u", kinds.field(group.degree))),
    )
