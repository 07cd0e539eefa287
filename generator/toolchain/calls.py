"""A call of each public function of a package, with valid arguments, and the C that makes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from ..api.functions import Direction, Function, Result, Take, Timing
from ..api.kinds import Integer, Struct
from ..api.model import Api
from ..errors import Refusal
from ..kinds import api_in
from ..package.folder.manifest import read_manifest
from ..templates import render
from .arguments import arguments_of, sample_of

DEFAULT_PAIRS = 2

_SCRATCH_BYTES, _SCRATCH_BYTES_PER_TERM = 1 << 16, 1 << 11
"""More than any sum of release 0.1.0 asks for. Later headers have a macro for that."""


@dataclass(frozen=True)
class Call:
    """One call, on the objects that toolchain/inputs.h.j2 defines."""

    name: str
    """The function's name without the prefix."""
    function: str
    arguments: tuple[str, ...]
    """Constant expressions of C."""
    returns: bool
    pairs: int | None
    """How many pairs it takes, if that can vary."""
    prepared_pairs: int = 0
    """How many prepared pairs it takes besides."""
    needs: tuple[tuple[str, int], ...] = ()
    """The arrays of inputs that it reads, and how far."""
    must_succeed: bool = False
    """Whether it returns a status, and any but OK shows that it has not done its work."""
    secrets: tuple[str, ...] = ()
    """The arrays that a check of constant time marks as secret. With none, it has no check."""
    varied: int | None = None
    """The position of an argument that a timer moves through its array."""
    choice: int | None = None
    """The position of a secret truth value. A check takes it from the first bit of its secrets."""

    @property
    def checked_arguments(self) -> list[str]:
        """The arguments in a check of constant time. These need not be constant expressions."""
        return [
            f"*(const uint8_t *){self.secrets[0]} & 1" if position == self.choice else argument
            for position, argument in enumerate(self.arguments)
        ]

    @property
    def sources(self) -> list[str]:
        """The arrays that it reads, and those that they point into."""
        return list(dict.fromkeys([*(array for array, _ in self.needs), *self.secrets]))

    @property
    def label(self) -> str:
        """An identifier that tells this call from others of the same function."""
        return f"{self.name}_{self.pairs or 0}_{self.prepared_pairs}"


def public_calls(folder: Path, pairs: int | None = None, prepared_pairs: int = 0) -> list[Call]:
    """In the header's order. Without `pairs`, each function has the count that suits it."""
    prefix = read_manifest(folder).options.prefix
    return [
        _call(each, prefix, each.trial.default_count if pairs is None else pairs, prepared_pairs)
        for each in api_in(folder).functions
    ]


def _call(function: Function, prefix: str, n: int, m: int) -> Call:
    """n is the function's first count, and m its second."""
    n, kinds = function.trial.count_near(n), [each.kind for each in function.parameters]
    counts = (each for each in function.parameters if each.kind is Integer.COUNT)
    counters = [each.name for each in counts if each.is_by_value]
    arguments = arguments_of(function, dict(zip(counters, (n, m), strict=False)), n)
    samples = [each.sample for each in function.parameters]
    has_list = counters or any(each and each.take is Take.FIRST_N for each in samples)
    # Such a call does all of its work, and then says no.
    is_refused = function.trial.needs_even_count and n % 2 == 1
    return Call(
        name=function.name,
        function=f"{prefix}_{function.name}",
        arguments=tuple(argument.expression for argument in arguments.values()),
        returns=function.result is not Result.NOTHING,
        pairs=n if has_list else None,
        prepared_pairs=m if len(counters) > 1 else 0,
        needs=tuple((each.array, each.reach) for each in arguments.values() if each.array),
        must_succeed=function.result is Result.STATUS and not is_refused,
        secrets=_secret_arrays(function),
        varied=next((k for k, each in enumerate(samples) if each and each.is_varied), None),
        choice=kinds.index(Integer.CHOICE) if Integer.CHOICE in kinds else None,
    )


def _secret_arrays(function: Function) -> tuple[str, ...]:
    """A check marks whole arrays, and takes any branch on them for a leak."""
    if function.timing is not Timing.CONSTANT:
        return ()
    # What a list of pointers points to is secret, and the list is not.
    arrays = (
        sample_of(replace(each, is_indirect=False)).array
        for each in function.secrets
        if not each.is_by_value and not (isinstance(each.kind, Struct) and each.kind.holds_length)
    )
    return tuple(dict.fromkeys(arrays))


def select_calls(
    calls: Sequence[Call], patterns: Sequence[str], option: str = "--only"
) -> list[Call]:
    """The calls whose names, with or without the prefix, match a shell pattern; all for none."""

    def matches(call: Call, pattern: str) -> bool:
        return fnmatchcase(call.name, pattern) or call.function == pattern

    for pattern in patterns:
        if not any(matches(call, pattern) for call in calls):
            raise Refusal(
                f"{option} {pattern!r}",
                "the package has no such function among those with its prefix",
                "Give names from its header, such as pairing or fp2_mul, or patterns like 'fp*'.",
            )
    return [call for call in calls if any(matches(call, each) for each in patterns or ["*"])]


def driver_source(template: str, folder: Path, calls: Sequence[Call], elements: int = 3) -> str:
    """The C of a program that makes `calls`, with that many `elements` of each field at hand."""
    options, api = read_manifest(folder).options, api_in(folder)
    count = max([DEFAULT_PAIRS, *(max(call.pairs or 0, call.prepared_pairs) for call in calls)])
    return render(
        template,
        prefix=options.prefix,
        PREFIX=options.prefix.upper(),
        features=options.features,
        api=api,
        calls=calls,
        outputs=_outputs(api, count),
        # Of each array's reaches, the dictionary keeps the last.
        needs=dict(sorted(need for call in calls for need in call.needs)),
        count=count,
        elements=elements,
        scratch_bytes=_SCRATCH_BYTES + count * _SCRATCH_BYTES_PER_TERM,
    )


def _outputs(api: Api, count: int) -> dict[str, int]:
    """For each struct that a function writes, how many of them a call may write."""
    lengths: dict[str, int] = {}
    for parameter in (each for function in api.functions for each in function.parameters):
        if isinstance(parameter.kind, Struct) and parameter.direction is Direction.OUT:
            name = parameter.kind.name
            lengths[name] = max(lengths.get(name, 1), count if parameter.count else 1)
    return lengths
