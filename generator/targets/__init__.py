"""The targets: lowering of operations to C or assembly."""

from .target import Cross, Path, Target

_PORTABLE = (Path("portable", "nothing"),)


def _cortex_m(name: str, summary: str, multiplier: str, path: Path) -> Target:
    return Target(
        name=name,
        summary=summary,
        multiplier=multiplier,
        word_bits=32,
        pairs_in_a_block=10,
        frame_allowance=80,
        paths=(path,),
        machines=(),
        backend=f"cortex_m.{path.name}",
        cross=Cross("arm-none-eabi", name, (f"-mcpu={name}", "-mthumb")),
        has_long_product=path is _UMAAL,
    )


_UMAAL = Path("umaal", "Thumb-2 and the DSP extension")

TARGETS = {
    target.name: target
    for target in (
        Target(
            name="c64",
            summary="portable C with 64-bit limbs, for compilers with unsigned __int128",
            multiplier="64 x 64 -> 128 bits in constant time",
            word_bits=64,
            pairs_in_a_block=32,
            frame_allowance=256,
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
            frame_allowance=256,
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
            frame_allowance=256,
            paths=(Path("adx", "BMI2 and ADX", "NO_ADX"), Path("baseline", "any x86-64")),
            machines=("x86_64", "amd64"),
            backend="x86_64",
        ),
        _cortex_m(
            "cortex-m0plus",
            "Thumb-1 assembly for the Cortex-M0 and M0+",
            "MULS in constant time",
            Path("thumb1", "ARMv6-M"),
        ),
        _cortex_m("cortex-m4", "Thumb-2 assembly for ARMv7E-M", "UMAAL in constant time", _UMAAL),
        _cortex_m("cortex-m33", "Thumb-2 assembly for ARMv8-M", "UMAAL in constant time", _UMAAL),
    )
}
