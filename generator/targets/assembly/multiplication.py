"""Products, squares and Montgomery reduction, unrolled over any machine's rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from ...ir.layout import Layout

W = TypeVar("W")


class Multiplier(Protocol[W]):
    """A machine whose words are W or known integers. It may overwrite windows and accumulators."""

    def row(
        self, window: Sequence[W | int], multiplier: W | int, words: Sequence[W | int], size: int
    ) -> list[W]:
        """The lowest `size` words of window + multiplier * words."""

    def low_product(self, word: W | int, factor: int) -> W: ...

    def modulus(self) -> Sequence[W | int]: ...

    def fold_factor(self) -> Sequence[W | int]: ...

    def add(self, accumulator: Sequence[W | int], words: Sequence[W | int]) -> list[W]:
        """The sum of two integers of one length, without its carry."""


def sum_of_products(
    machine: Multiplier[W], pairs: Sequence[tuple[Sequence[W], Sequence[W]]]
) -> Iterator[W]:
    """The words of the sum, lowest first, each as soon as it is final."""
    size = len(pairs[0][0])
    window: list[W] = []
    for i in range(size):
        for left, right in pairs:
            window = machine.row(window, left[i], right, size + 1)
        yield window.pop(0)
    yield from window


def square(
    machine: Multiplier[W],
    a: Sequence[W],
    finish: Callable[[Sequence[W | int], Sequence[W]], Iterable[W]] | None = None,
) -> Iterable[W]:
    """The words of a square: twice the products above the diagonal, plus the diagonal.

    A machine may have its own way to `finish` it from those products.
    """
    upper: list[W | int] = [0]
    window: list[W] = []
    for i in range(len(a) - 1):
        window = machine.row(window, a[i], a[i + 1 :], len(a) - i)
        upper += window[:2]
        window = window[2:]
    return finish([*upper, 0], a) if finish else double_and_add_squares(machine, [*upper, 0], a)


def double_and_add_squares(
    machine: Multiplier[W], upper: Sequence[W | int], a: Sequence[W]
) -> list[W]:
    doubled = machine.add(upper, upper)
    return machine.add(doubled, [word for x in a for word in machine.row([], x, [x], 2)])


def montgomery_rounds(machine: Multiplier[W], low: Sequence[W], layout: Layout) -> list[W]:
    """low / R modulo p. Adding a value's high half to this completes its reduction."""
    window, size = list(low), layout.words + 1
    for _ in range(layout.folds):
        window = machine.row(window[1:], window[0], machine.fold_factor(), size)
    for _ in range(layout.words - layout.folds):
        quotient = machine.low_product(window[0], layout.montgomery_factor)
        window = machine.row(window, quotient, machine.modulus(), size)[1:]
    return window
