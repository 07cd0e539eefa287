"""The IR's primitives on a machine with a carry."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...ir import passes
from ...ir.passes import Action, Pass
from ...ir.routines import Correction, Primitive, Products, Square, Sum, WideSum
from .. import multiplication
from .code import Memory, Register, Word
from .machine import Chain, Machine

Rounds = Callable[[list[Word]], list[Word]]
"""Montgomery's rounds on the low half of a value, which all reductions share."""

_POINTERS_IN_A_CHAIN = 3
_SHORTEST_BLOCK = 4


def emit(
    machine: Machine, primitive: Primitive, arguments: Sequence[Memory], rounds: Rounds
) -> None:
    layout = machine.layout
    out, *operands = arguments
    narrow = [machine.words_at(operand, layout.words) for operand in operands]
    words: Iterable[Word]
    match primitive:
        case Products():
            pairs = list(zip(narrow[::2], narrow[1::2], strict=True))
            words = multiplication.sum_of_products(machine, pairs)
        case Square():
            words = multiplication.square(machine, narrow[0])
        case WideSum(coefficients):
            wide = [machine.words_at(operand, layout.wide_words) for operand in operands]
            words = _combination(machine, coefficients, wide, layout.wide_words)
        case Sum():
            words = _narrow_sum(machine, primitive, operands, rounds)
    remaining = iter(words)
    size = layout.words if isinstance(primitive, Sum) else layout.wide_words
    for destination in machine.words_at(out, size):
        machine.store(destination, next(remaining, 0))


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
        total = list(_combination(machine, primitive.wide, wide, wide_size))
        reduced = machine.add(_extended(rounds(total[:n]), wide_size - n), total[n:])
        if primitive.wide_offset:
            reduced = machine.add(reduced, machine.multiple_of_p(primitive.wide_offset, n))
        coefficients, terms = (primitive.scale, *coefficients), [reduced, *terms]
    offset = machine.multiple_of_p(correction.offset, size) if correction.offset else None
    words = _combination(machine, coefficients, terms, size, offset)
    return (
        _corrected(machine, list(words), correction)
        if correction.estimate or correction.lift
        else words
    )


def _corrected(machine: Machine, words: list[Word], correction: Correction) -> list[Word]:
    layout = machine.layout
    if estimate := correction.estimate:
        index, bits = divmod(estimate.position, layout.word_bits)
        words = list(map(machine.in_register, words))
        top = machine.shift_right(words[index : index + 2], bits) if bits else words[index]
        quotient = machine.shift_right(
            [machine.high_product(top, estimate.reciprocal)], estimate.shift
        )
        if correction.lift:
            (quotient,) = machine.add([quotient], [1])
        size = len(words) if correction.lift else layout.words
        words = machine.row(words[:size], quotient, machine.multiple_of_p(-1, size), size)
    if correction.lift:
        words = machine.add_if_negative(words, machine.modulus())
    return words


def _extended(words: Sequence[Word], size: int) -> list[Word]:
    return [*words, *[0] * (size - len(words))]


def _combination(
    machine: Machine,
    coefficients: tuple[int, ...],
    terms: Sequence[Sequence[Word]],
    size: int,
    constant: Sequence[Word] | None = None,
) -> Iterator[Word]:
    """The words of a sum, lowest first. A sum too long for the registers goes block by block."""
    plan = passes.plan(coefficients, constant is not None)
    operands = {index: _extended(words, size) for index, words in enumerate(terms)}
    registers = len(machine.FILE.names)
    longest = max(_SHORTEST_BLOCK, registers - len(terms) - len(plan))
    blocks = 1 if size + _POINTERS_IN_A_CHAIN <= registers else -(-size // longest)
    carries: dict[int, Word] = {}
    for block in range(blocks):
        start, end = size * block // blocks, size * (block + 1) // blocks
        accumulator: list[Word] = []
        for position, step in enumerate(plan):
            operand = (
                _extended(constant or [], size) if step.operand is None else operands[step.operand]
            )
            words = operand[start:end]
            overwrites = step.action is Action.SUBTRACT_FROM or step == Pass(
                Action.LOAD, step.operand
            )
            if overwrites and any(later.operand == step.operand for later in plan[position + 1 :]):
                words = [machine.copy(w) if isinstance(w, Register) else w for w in words]
            accumulator, carry = _pass(
                machine, step, accumulator, words, carries.get(position), end < size
            )
            if carry is not None:
                carries[position] = carry
        yield from accumulator


def _pass(
    machine: Machine,
    step: Pass,
    accumulator: list[Word],
    words: list[Word],
    carry: Word | None,
    goes_on: bool,
) -> tuple[list[Word], Word | None]:
    """The new accumulator, and the carry for the next block if the sum goes on."""
    if step.factor > 2:
        factors = words if step.action is Action.LOAD else accumulator
        window = [] if carry is None else [carry]
        product = machine.row(window, step.factor, factors, len(factors) + goes_on)
        return product[: len(factors)], product[-1] if goes_on else None
    match step.action:
        case Action.LOAD:
            return words, None
        case Action.SCALE:
            accumulator = list(map(machine.in_register, accumulator))
            result = machine.chain(Chain.ADD, accumulator, accumulator, carry)
        case Action.ADD:
            result = machine.chain(Chain.ADD, accumulator, words, carry)
        case Action.SUBTRACT:
            result = machine.chain(Chain.SUBTRACT, accumulator, words, carry)
        case Action.SUBTRACT_FROM:
            result = machine.chain(Chain.SUBTRACT, words, accumulator, carry)
    return result, machine.save_carry() if goes_on else None
