"""The constants of Bernstein and Yang's constant-time inversion ("safegcd")."""

from dataclasses import dataclass

from .layout import Layout

_RUNS_IN_A_BATCH = 3


@dataclass(frozen=True)
class Inversion:
    """Integers are signed digits, two bits short of a word. A batch divides by one digit."""

    digit_bits: int
    digits: int
    divsteps: int
    run: int
    """How many divsteps fit one word together with their matrix."""
    runs: int
    batches: int
    modulus: tuple[int, ...]
    r_squared: tuple[int, ...]
    modulus_inverse: int
    """1 / p modulo the size of a digit."""


def divstep_bound(bits: int) -> int:
    """This many divsteps from delta = 1/2 bring g to zero whenever 0 <= g <= f <= 2^bits.

    That is proved in HOL Light, as DIVSTEP_ENDTOEND_BITS_SIMPLE in its folder Divstep.
    """
    return -(-(9437 * bits + 1) // 4096)


def plan_inversion(layout: Layout) -> Inversion:
    p, digit_bits = layout.p, layout.word_bits - 2
    # Values lie in (-2p, p), and the digits must also cover every word of an element.
    digits = -(-max(p.bit_length() + 2, layout.words * layout.word_bits) // digit_bits)
    divsteps = divstep_bound(p.bit_length())
    # Three fields of run + 1 bits, and one bit for the sum of two such words.
    run = (layout.word_bits - 1) // 3 - 1

    def split(value: int) -> tuple[int, ...]:
        return tuple(value >> digit_bits * i & (1 << digit_bits) - 1 for i in range(digits))

    return Inversion(
        digit_bits,
        digits,
        divsteps,
        run,
        _RUNS_IN_A_BATCH,
        batches=-(-divsteps // (run * _RUNS_IN_A_BATCH)),
        modulus=split(p),
        r_squared=split(layout.montgomery_r**2 % p),
        modulus_inverse=pow(p, -1, 1 << digit_bits),
    )
