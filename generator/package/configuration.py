"""Which algorithms a package gets: those of its profile, or the fastest that fit its stack."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..curves.curve import Curve
from ..errors import Refusal
from ..formulas import affine, cyclotomic, final_exponent, miller, shapes, subgroups, tower, walk
from ..formulas.operations import Operation
from ..ir.program import Program, compile_program
from ..targets.backend import Kernels, backend_of
from .options import Options
from .stack import public_stack_bytes

_RING_OPERATIONS = ("add", "sub", "neg", "mul", "sqr")
_IN_EVERY_PACKAGE: tuple[Operation, ...] = (
    *(tower.OPERATORS[shape][verb] for shape in shapes.TOWER for verb in _RING_OPERATIONS),
    *tower.INVERSE.values(),
    tower.OPERATORS[shapes.FP12]["conjugate"],
    tower.FROBENIUS[1],
    cyclotomic.cyclotomic_sqr,
    subgroups.g1_check,
    subgroups.g2_check,
    miller.load_fresh_pair,
    miller.miller_randomize,
    miller.miller_fresh,
    walk.g2_prepare,
    affine.load_argument,
    affine.normalize_prepared_pairs,
    miller.miller_prepared,
    final_exponent.final_exponent,
)
_BY_COORDINATES = {
    "projective": (miller.miller_projective,),
    "affine": (
        walk.start_walk,
        affine.normalize_affine_pairs,
        miller.miller_affine,
        miller.miller_affine_batch,
    ),
}
_WITH_VARTIME_TWINS = (
    *tower.INVERSE.values(),
    affine.normalize_prepared_pairs,
    affine.normalize_affine_pairs,
    miller.miller_affine,
    miller.miller_affine_batch,
    final_exponent.final_exponent,
)

_TYPE_NAMES = {"limb", *(s.name for s in vars(shapes).values() if isinstance(s, shapes.Shape))}
_FRUGAL_BLOCK = 2


@dataclass(frozen=True)
class Configuration:
    program: Program
    kernels: Kernels
    block: int
    """A product shares its squarings among this many pairs, whose state is on the stack."""
    stack_bytes: Mapping[str, int]

    @property
    def deepest(self) -> int:
        return max(self.stack_bytes.values())


def entry_points(options: Options) -> tuple[Operation, ...]:
    """The operations that the public functions call."""
    return _IN_EVERY_PACKAGE + _BY_COORDINATES[options.coordinates]


def longest_block(options: Options, is_frugal: bool) -> int:
    return _FRUGAL_BLOCK if is_frugal else options.target.pairs_in_a_block


def compile_operations(
    operations: Collection[Operation], curve: Curve, options: Options, is_frugal: bool
) -> Program:
    return compile_program(
        operations,
        curve,
        options.final_exponent,
        options.target.word_bits,
        backend_of(options.target).COSTS,
        vartime=[operation for operation in _WITH_VARTIME_TWINS if operation in operations],
        is_frugal=is_frugal,
        reserved=_TYPE_NAMES,
    )


@lru_cache(maxsize=1)
def configure(curve: Curve, options: Options) -> Configuration:
    needs = []
    for candidate in _candidates(curve, options):
        if options.max_stack is None or candidate.deepest <= options.max_stack:
            return candidate
        needs.append(candidate.deepest)
    raise Refusal(
        f"--max-stack {options.max_stack}",
        f"no choice of algorithms fits {curve.name} on {options.target.name} into so few bytes",
        f"The least that would do is --max-stack {min(needs)}.",
    )


def _candidates(curve: Curve, options: Options) -> Iterator[Configuration]:
    """Fastest first, beginning with what the profile asks for."""
    target, backend = options.target, backend_of(options.target)
    for is_frugal in (True,) if options.optimize == "size" else (False, True):
        program = compile_operations(entry_points(options), curve, options, is_frugal)
        kernels = backend.lower(program, target)
        for block in range(longest_block(options, is_frugal), 0, -1):
            stack_bytes = public_stack_bytes(program, kernels.stack_bytes, options, block)
            yield Configuration(program, kernels, block, stack_bytes)
