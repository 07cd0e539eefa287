"""The targets: lowering of operations to C or assembly."""

from .target import Path, Target

_PORTABLE = (Path("portable", "nothing"),)

TARGETS = {
    target.name: target
    for target in (
        Target(
            name="c64",
            summary="portable C with 64-bit limbs, for compilers with unsigned __int128",
            multiplier="64 x 64 -> 128 bits in constant time",
            word_bits=64,
            pairs_in_a_block=32,
            paths=_PORTABLE,
            machines=(),
            backend="portable",
        ),
        Target(
            name="c32",
            summary="portable C with 32-bit limbs, for any C99 compiler",
            multiplier="32 x 32 -> 64 bits in constant time",
            word_bits=32,
            pairs_in_a_block=8,
            paths=_PORTABLE,
            machines=(),
            backend="portable",
        ),
        Target(
            name="x86_64",
            summary="x86-64 assembly, with the path chosen at run time",
            multiplier="MUL, IMUL and MULX in constant time",
            word_bits=64,
            pairs_in_a_block=32,
            paths=(Path("adx", "BMI2 and ADX", "NO_ADX"), Path("baseline", "any x86-64")),
            machines=("x86_64", "amd64"),
            backend="x86_64",
        ),
    )
}
