"""Passes over a procedure's locals: compute values where they are wanted, and share storage."""

from collections import Counter
from collections.abc import Collection, Iterator

from . import liveness
from .places import Place, Role, Variable
from .statements import (
    Branch,
    Builtin,
    Invoke,
    Statement,
    blocks,
    flatten,
    own_places,
    rewrite,
)


def remove_copies(body: list[Statement]) -> list[Statement]:
    """Let a local live at the place that it is copied to, wherever nothing can tell."""
    while found := next(_removable_copies(body, _mentions(body)), None):
        body = _moved(body, {found[0]: found[1]})
    return body


def share_locals(
    body: list[Statement], taken: Collection[str]
) -> tuple[list[Statement], tuple[Variable, ...]]:
    """The body over as few locals as their names and lives allow, and those locals."""
    holders = liveness.share(_lives(body), taken)
    shared = _moved(body, {local: Place(holder) for local, holder in holders.items()})
    return shared, tuple(dict.fromkeys(holders.values()))


def _moved(body: list[Statement], homes: dict[Variable, Place]) -> list[Statement]:
    return rewrite(body, lambda place: place.moved(homes.get(place.root, Place(place.root))))


def _mentions(block: list[Statement]) -> Counter[Variable]:
    return Counter(place.root for statement in flatten(block) for place in own_places(statement))


def _removable_copies(
    block: list[Statement], everywhere: Counter[Variable]
) -> Iterator[tuple[Variable, Place]]:
    for statement in block:
        for inner in blocks(statement):
            yield from _removable_copies(inner, everywhere)
    here = _mentions(block)
    for position, copy in enumerate(block):
        if not (isinstance(copy, Invoke) and copy.callee is Builtin.COPY):
            continue
        (home,), (source,) = copy.results, copy.arguments
        local = source.root
        if source.path or local.role is not Role.LOCAL or here[local] != everywhere[local]:
            continue
        last = max(i for i, statement in enumerate(block) if local in _mentions([statement]))
        afterwards = block[position + 1 : last + 1]
        written_afterwards = any(
            isinstance(statement, Invoke) and any(r.root == local for r in statement.results)
            for statement in flatten(afterwards)
        )
        if not written_afterwards and not _interferes(block[:position] + afterwards, local, home):
            yield local, home


def _interferes(block: list[Statement], local: Variable, home: Place) -> bool:
    """Something touches `home` after `local` has been written."""
    conflict = False

    def walk(statements: list[Statement], written: bool) -> bool:
        nonlocal conflict
        for statement in statements:
            is_invoke = isinstance(statement, Invoke)
            if is_invoke and statement.callee is Builtin.DECLARE:  # type: ignore[union-attr]
                continue
            touched = [place for place in own_places(statement) if place.may_overlap(home)]
            conflict |= written and bool(touched)
            if isinstance(statement, Invoke):
                results = [place for place in statement.results if place.root == local]
                if results:
                    # A callee may work in place, but only on whole arguments.
                    in_place = all(place.path == home.path for place in touched)
                    conflict |= bool(touched) and not (in_place and results == [Place(local)])
                    conflict |= any(place in touched for place in statement.results)
                    written = True
            elif isinstance(statement, Branch):
                written = any([walk(arm, written) for arm in blocks(statement)])  # noqa: C419
            else:
                written = walk(statement.body, walk(statement.body, written))
        return written

    walk(block, False)
    return conflict


def _lives(body: list[Statement]) -> dict[Variable, tuple[int, int]]:
    """A statement reads at an even moment and writes at the next, so a callee may work in place."""
    order = list(flatten(body))
    lives: dict[Variable, tuple[int, int]] = {}
    for position, statement in enumerate(order):
        results = statement.results if isinstance(statement, Invoke) else ()
        for index, place in enumerate(own_places(statement)):
            if place.root.role is Role.LOCAL:
                whole_moment = 2 * position + (index < len(results))
                moments = [2 * position, 2 * position + 1] if place.path else [whole_moment]
                moments += lives.get(place.root, ())
                lives[place.root] = min(moments), max(moments)
    for position, statement in enumerate(order):
        if not isinstance(statement, Invoke | Branch):
            end = 2 * (position + len(list(flatten(statement.body)))) + 1
            for local, (birth, death) in lives.items():
                if birth < 2 * position <= death:
                    lives[local] = birth, max(death, end)
    return lives
