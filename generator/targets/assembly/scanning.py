"""Products, squares and Montgomery's rounds by product scanning: one column at a time."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from .code import Word


class Columns(Protocol):
    """A long sum, of which a machine holds one column and what that carries into the next."""

    def add(self, word: Word) -> None: ...

    def add_product(self, a: Word, b: Word) -> None: ...

    def cancel(self, lowest_of_p: Word) -> Word:
        """Add the multiple of p's lowest word that clears the column, and go on to the next.

        It returns the multiplier, which is Montgomery's quotient.
        """

    def finish(self) -> Word:
        """The column's word. It goes on to the next."""


def _meeting(column: int, left: int, right: int) -> list[tuple[int, int]]:
    """The indices of the words whose product falls into a column, for factors of those lengths."""
    return [(i, column - i) for i in range(left) if 0 <= column - i < right]


def sum_of_products(
    columns: Columns, pairs: Sequence[tuple[Sequence[Word], Sequence[Word]]], size: int
) -> Iterator[Word]:
    for column in range(size):
        for a, b in pairs:
            for i, j in _meeting(column, len(a), len(b)):
                columns.add_product(a[i], b[j])
        yield columns.finish()


def above_diagonal(columns: Columns, a: Sequence[Word]) -> Iterator[Word]:
    """The products that a square holds twice."""
    for column in range(2 * len(a)):
        for i, j in _meeting(column, len(a), len(a)):
            if i < j:
                columns.add_product(a[i], a[j])
        yield columns.finish()


def square(columns: Columns, a: Sequence[Word], above: Sequence[Word]) -> Iterator[Word]:
    for column, word in enumerate(above):
        if column % 2 == 0:
            columns.add_product(a[column // 2], a[column // 2])
        columns.add(word)
        columns.add(word)
        yield columns.finish()


def montgomery_rounds(
    columns: Columns, low: Sequence[Word], modulus: Sequence[Word]
) -> Iterator[Word]:
    """low / R modulo p. All of `low` is read before the first word comes."""
    n = len(low)
    quotients: list[Word] = []
    for column in range(2 * n):
        if column < n:
            columns.add(low[column])
        for i, j in _meeting(column, len(quotients), n):
            columns.add_product(quotients[i], modulus[j])
        if column < n:
            quotients.append(columns.cancel(modulus[0]))
        else:
            yield columns.finish()
