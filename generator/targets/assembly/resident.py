"""The IR's primitives for a machine that holds a whole element in registers, or nearly so."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...ir.kernels.routines import Correction, Primitive, Products, Square, Sum, Widen, WideSum
from ...ir.layout import Layout
from . import multiplication
from .code import Memory, Word
from .combination import combination, extended
from .machine import ROUNDS, Machine, Subroutine
from .multiplication import montgomery_rounds

_ROUNDS_CONTRACT = "x = x / R modulo p, below 1.001p: the part of a reduction that all share."

Rounds = Callable[[Any, Sequence[Word], Layout], Sequence[Word]]
"""A function from a machine and the words of x to the words of x / R modulo p."""


def emit(
    machine: Machine,
    primitive: Primitive,
    pointers: Sequence[Memory],
    rounds: Rounds = montgomery_rounds,
) -> None:
    layout = machine.layout
    out, *operands = pointers
    narrow = [machine.words_at(operand, layout.words) for operand in operands]
    words: Iterable[Word]
    match primitive:
        case Products():
            pairs = list(zip(narrow[::2], narrow[1::2], strict=True))
            words = multiplication.sum_of_products(machine, pairs)
        case Square():
            words = multiplication.square(machine, narrow[0], machine.double_and_add_squares)
        case Widen():
            words = narrow[0]
        case WideSum(coefficients):
            wide = [machine.words_at(operand, layout.wide_words) for operand in operands]
            words = combination(machine, coefficients, wide, layout.wide_words)
        case Sum():
            words = _narrow_sum(machine, primitive, operands, rounds)
    machine.store_all(out, words, layout.words if isinstance(primitive, Sum) else layout.wide_words)


def _narrow_sum(
    machine: Machine, primitive: Sum, operands: Sequence[Memory], rounds: Rounds
) -> Iterable[Word]:
    layout, correction = machine.layout, primitive.correction
    n, size = layout.words, layout.words + correction.extra_word
    coefficients = primitive.coefficients
    terms = [machine.words_at(operand, n) for operand in operands[len(primitive.wide) :]]
    if primitive.wide:
        wide_size = min(n + size, layout.wide_words)
        wide = [machine.words_at(operand, wide_size) for operand in operands[: len(primitive.wide)]]
        total = list(combination(machine, primitive.wide, wide, wide_size))
        low = shared_rounds(machine, total[:n], rounds)
        reduced = machine.add(extended(low, wide_size - n), total[n:])
        if primitive.wide_offset:
            reduced = machine.add(reduced, machine.multiple_of_p(primitive.wide_offset, n))
        coefficients, terms = (primitive.scale, *coefficients), [reduced, *terms]
    offset = machine.multiple_of_p(correction.offset, size) if correction.offset else None
    return corrected(machine, combination(machine, coefficients, terms, size, offset), correction)


def shared_rounds(
    machine: Machine, low: list[Word], algorithm: Rounds = montgomery_rounds
) -> list[Word]:
    """Call Montgomery's rounds. The words pass in registers if those suffice, else in the frame."""
    n = len(low)

    def in_registers(callee: Machine, *words: Word) -> Sequence[Word]:
        return algorithm(callee, words, callee.layout)

    def in_memory(callee: Machine, x: Memory) -> None:
        callee.store_all(x, in_registers(callee, *callee.words_at(x, n)), n)

    if n <= len(machine.WORD_ARGUMENTS):
        words = [f"x[{i}]" for i in range(n)]
        subroutine = Subroutine(ROUNDS, ROUNDS, _ROUNDS_CONTRACT, (), words, is_hot=True)
        return machine.linker.share(machine, subroutine, in_registers, low)
    buffer = machine.reserve(n)
    result = machine.store_all(buffer, low, n)
    subroutine = Subroutine(ROUNDS, ROUNDS, _ROUNDS_CONTRACT, ["x"], is_hot=True)
    machine.linker.share(machine, subroutine, in_memory, [buffer])
    return result


def corrected(machine: Machine, words: Iterable[Word], correction: Correction) -> Iterable[Word]:
    if estimate := correction.estimate:
        held = machine.in_registers(words)
        quotient = machine.quotient(held, estimate, correction.lift)
        most = (estimate.reciprocal >> estimate.shift) + correction.lift
        size = len(held) if correction.lift else machine.layout.words
        words = machine.small_row(held[:size], quotient, most, machine.multiple_of_p(-1, size))
    return machine.add_if_negative(list(words), machine.modulus()) if correction.lift else words
