"""The choices, beside the curve, that decide what a package holds."""

import platform
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import cast, get_args

from ...curves.curve import FinalExponent
from ...curves.files import constants_file, identifiers
from ...curves.files.constants_file import Constant
from ...curves.files.parameters import Parameters
from ...errors import Refusal
from ...features import FEATURES, with_implied
from ...features.pairing.loops import LOOPS
from ...targets import TARGETS, target_for_core
from ...targets.target import Path, Target
from .ram_section import check_spelling

PROFILES = ("speed", "size")
COORDINATES = tuple(LOOPS)
FINAL_EXPONENTS: tuple[str, ...] = get_args(FinalExponent)

MIN_FIELD_BITS = 200
WEAK_BELOW_BITS = 120

# With -Iinclude, a public header of one of these names would hide the system's own.
_SYSTEM_HEADERS = """
    assert cet complex cpuid ctype endian errno features fenv immintrin intrin inttypes iso646
    limits locale math setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib
    stdnoreturn string strings tgmath threads time uchar unistd wchar wctype
"""


@dataclass(frozen=True)
class Options:
    """The options of `generate`, with every default filled in."""

    target: Target
    prefix: str
    final_exponent: FinalExponent = "fast"
    features: tuple[str, ...] = FEATURES[:1]
    optimize: str = PROFILES[0]
    coordinates: str = COORDINATES[0]
    allow_insecure: bool = False
    max_stack: int | None = None
    ram_section: str | None = None
    constants: tuple[Constant, ...] = ()
    tests: bool = True
    """Whether the folder holds the known-answer tests."""
    paths: tuple[str, ...] | None = None
    """The names of some of the target's paths, in its order and with its last. None means all."""

    @property
    def chosen_paths(self) -> list[Path]:
        """Fastest first. The size profile, or --max-stack, may yet leave out the vector paths."""
        return [path for path in self.target.paths if not self.paths or path.name in self.paths]

    @property
    def optimization_flag(self) -> str:
        """What the package is compiled with, unless its user says otherwise."""
        return "-Os" if self.optimize == "size" else "-O2"

    def to_mapping(self, without: Collection[str] = ()) -> dict[str, object]:
        """As JSON can hold them, for a manifest or for the key of a job."""
        constants = constants_file.to_mapping(self.constants)
        values = vars(self) | {"target": self.target.name, "constants": constants}
        return {name: value for name, value in values.items() if name not in without}

    def macro_that_selects(self, path: Path) -> str | None:
        """The macro that compiles out every path faster than `path`, or that insists on it."""
        if path.runs_everywhere:
            return f"{self.prefix.upper()}_{path.assume}"
        faster = self.target.paths[: self.target.paths.index(path)]
        return f"{self.prefix.upper()}_{faster[-1].disable}" if faster else None


def resolve_options(
    *,
    target: str | None,
    prefix: str,
    final_exponent: str,
    features: Collection[str] = FEATURES[:1],
    optimize: str = PROFILES[0],
    coordinates: str = COORDINATES[0],
    allow_insecure: bool = False,
    max_stack: int | None = None,
    ram_section: str | None = None,
    constants: tuple[Constant, ...] = (),
    tests: bool = True,
    paths: Collection[str] | None = None,
) -> Options:
    """Check each option as the user wrote it. Without a target, take the host's."""
    check_prefix(prefix)
    if max_stack is not None and max_stack < 1:
        raise Refusal(
            f"--max-stack {max_stack}", "it is not positive", "Give it in bytes, as 6144."
        )
    if ram_section is not None:
        check_spelling(ram_section)
    wanted = {choose("--features", feature, FEATURES) for feature in features}
    chosen = host_target() if target is None else choose_target("--target", target)
    return Options(
        target=chosen,
        prefix=prefix,
        final_exponent=cast(
            FinalExponent, choose("--final-exponent", final_exponent, FINAL_EXPONENTS)
        ),
        features=with_implied(wanted),
        optimize=choose("--optimize", optimize, PROFILES),
        coordinates=choose("--coordinates", coordinates, COORDINATES),
        allow_insecure=allow_insecure,
        max_stack=max_stack,
        ram_section=ram_section,
        constants=constants,
        tests=tests,
        paths=None if paths is None else _choose_paths(chosen, paths),
    )


def _choose_paths(target: Target, names: Collection[str]) -> tuple[str, ...]:
    """The last path is always among them, since every processor of the target can run it."""
    available = [path.name for path in target.paths]
    reason = f"the target {target.name} has no such path"
    wanted = {available[-1], *(choose("--paths", name, available, reason) for name in names)}
    return tuple(name for name in available if name in wanted)


def choose(
    option: str,
    value: str,
    available: Collection[str],
    reason: str = "this version of pairsmith does not offer it",
) -> str:
    """Return the member of `available` that `value` names, in any letter case."""
    name = value.strip().lower()
    if name in available:
        return name
    longer = [each for each in available if name and each.startswith(name)]
    nearest = longer or get_close_matches(name, available, n=1, cutoff=0.75)
    hint = f"Did you mean {nearest[0]}? " if nearest else ""
    raise Refusal(f"{option} {value!r}", reason, f"{hint}Choose from: {', '.join(available)}.")


def choose_target(
    option: str,
    value: str,
    available: Collection[str] = tuple(TARGETS),
    reason: str = "this version of pairsmith does not offer it",
) -> Target:
    """A processor's name gets the advice for that processor, and not the nearest spelling."""
    name = value.strip().lower()
    suited = None if name in TARGETS else target_for_core(name)
    if suited and suited[0].name in available:
        target, cores = suited
        advice = f"Did you mean {target.name}? It is the target for that processor."
        raise Refusal(
            f"{option} {value!r}", "no target has that name", f"{advice} {cores.caution}".strip()
        )
    return TARGETS[choose(option, value, available, reason)]


def host_target() -> Target:
    """The target for this machine's architecture, or else portable C of its word size."""
    machine = platform.machine().lower()
    for target in TARGETS.values():
        if machine in target.machines:
            return target
    return TARGETS["c64" if "64" in machine or machine == "s390x" else "c32"]


def check_prefix(prefix: str) -> None:
    """Refuse a prefix that cannot begin C names and name the public header."""
    identifiers.check("--prefix", prefix)
    if prefix.startswith("_"):
        reason = "C reserves global names that begin with an underscore"
    elif prefix.lower() in _SYSTEM_HEADERS.split():
        reason = f"include/{prefix}.h would hide the system's header of that name"
    else:
        return
    raise Refusal(f"prefix {prefix!r}", reason, "Give another with --prefix, such as my_curve.")


def check_field(parameters: Parameters, options: Options) -> None:
    """Refuse an insecure field unless the user asked for one."""
    bits = parameters.family.p(parameters.u).bit_length()
    if bits < MIN_FIELD_BITS and not options.allow_insecure:
        raise Refusal(
            parameters.name,
            f"u gives a p of {bits} bits, and a curve under {MIN_FIELD_BITS} bits is insecure",
            "Choose a larger curve, or pass --allow-insecure for tests and experiments.",
        )
