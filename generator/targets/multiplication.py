"""Products, squares and Montgomery reduction, unrolled over any machine's rows."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

W = TypeVar("W")


class Multiplier(Protocol[W]):
    """A machine whose words are W or known integers. It may overwrite a window or an accumulator."""

    def row(
        self, window: Sequence[W | int], multiplier: W | int, words: Sequence[W | int], size: int
    ) -> list[W]:
        """The lowest `size` words of window + multiplier * words."""

    def low_product(self, word: W | int, factor: int) -> W: ...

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


def square(machine: Multiplier[W], a: Sequence[W]) -> list[W]:
    """Twice the products above the diagonal, plus the diagonal."""
    upper: list[W | int] = [0]
    window: list[W] = []
    for i in range(len(a) - 1):
        window = machine.row(window, a[i], a[i + 1 :], len(a) - i)
        upper += window[:2]
        window = window[2:]
    upper.append(0)
    doubled = machine.add(upper, upper)
    return machine.add(doubled, [word for x in a for word in machine.row([], x, [x], 2)])


def montgomery_rounds(
    machine: Multiplier[W], low: Sequence[W], modulus: Sequence[W | int], factor: int
) -> list[W]:
    """(low + q p) / R, which is at most p. Adding a value's high half completes its reduction."""
    window = list(low)
    for _ in modulus:
        quotient = machine.low_product(window[0], factor)
        window = machine.row(window, quotient, modulus, len(modulus) + 1)[1:]
    return window
