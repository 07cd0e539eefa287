"""Congruences between long integers, given that the carries which the code drops are zero."""

from collections.abc import Iterable, Sequence

from .terms import Atom, Terms, add_to, atoms_of, rewritten
from .words import Trace, Value, terms_of


def integer(trace: Trace, words: Sequence[Value]) -> Terms:
    total: Terms = {}
    for index, word in enumerate(words):
        add_to(total, terms_of(word), 1 << trace.bits * index)
    return total


def is_multiple(trace: Trace, terms: Terms, modulus: int) -> bool:
    """What rewriting leaves of a true identity is the dropped carries."""

    def residue(terms: Terms) -> Terms:
        return {m: c for m, c in rewritten(terms, modulus).items() if c % modulus}

    rest = residue(terms)
    _settle(trace, atoms_of(rest))
    return not residue(rest)


def digits(trace: Trace, terms: Terms, count: int) -> tuple[tuple[Value, ...], Terms]:
    """The lowest words of an integer, and what lies above them.

    They are the very words of the code, if it has computed them.
    """
    words = []
    for _ in range(count):
        dropped = [
            monomial[0]
            for monomial, c in terms.items()
            if len(monomial) == 1 and not monomial[0].is_used and c % trace.base
        ]
        _settle(trace, dropped)
        terms = dict(terms)
        for carry in sorted(dropped):
            if carry.division and carry.definition is not None and (carry,) in terms:
                add_to(terms, carry.definition, terms.pop((carry,)))
        terms, word = trace.find(terms)
        words.append(word)
    return tuple(words), terms


def _settle(trace: Trace, atoms: Iterable[Atom]) -> None:
    """Oldest first, since a row is known to fit only if those before it do."""
    for atom in sorted(atoms, reverse=True):
        if not atom.is_used:
            trace.settle(atom)
