"""Check in Sage that a file's constants lie in their groups, and compute those that it names."""

from collections.abc import Sequence

from ..errors import Refusal
from . import wording
from .algebra import Element, Point
from .constants_file import GENERATOR, Constant, PairingOf, PointName
from .curve import FinalExponent
from .reference import Group, Reference

_CHECK_SOURCE = "Check it against its source, and that it belongs to this curve."


def resolve(
    constants: Sequence[Constant], reference: Reference, final_exponent: FinalExponent
) -> dict[str, list[Element]]:
    """The values of each constant, by its name. That of a prepared point is the point."""
    resolver = _Resolver(constants, reference, final_exponent)
    return {
        constant.name: [resolver.value(constant, index) for index in range(len(constant.terms))]
        for constant in constants
    }


class _Resolver:
    def __init__(
        self, constants: Sequence[Constant], reference: Reference, final_exponent: FinalExponent
    ) -> None:
        self.constants = constants
        self.reference = reference
        self.final_exponent = final_exponent

    def value(self, constant: Constant, index: int) -> Element:
        term, subject = constant.terms[index], constant.subject(index)
        if isinstance(term, PairingOf):
            p, q = self._named("g1", term.p, subject), self._named("g2", term.q, subject)
            return self.reference.pairing(p, q, self.final_exponent)
        if isinstance(term, PointName):
            return self._named(constant.table[:2], term, subject)
        value = self._reduced(term, subject)
        if constant.table == "gt":
            self._check_gt(value, subject)
        else:
            _check_point(self._group(constant.table), value, subject)
        return value

    def _group(self, table: str) -> Group:
        return self.reference.g1 if table == "g1" else self.reference.g2

    def _named(self, table: str, name: PointName, subject: str) -> Point:
        """Only a point that is written out can be named, so names never form a cycle."""
        group = self._group(table)
        written = {
            constant.name: constant
            for constant in self.constants
            if constant.table.startswith(table)
            and not constant.is_array
            and isinstance(constant.terms[0], tuple)
        }
        if name.name != GENERATOR and name.name not in written:
            raise Refusal(
                subject,
                f"{wording.shorten(name.name)} is no single point of {table.upper()} that the file"
                " gives by its coordinates",
                f"Choose from: {', '.join([*written, GENERATOR])}.",
            )
        point = group.generator if name.name == GENERATOR else self.value(written[name.name], 0)
        return group.neg(point) if name.is_negated else point

    def _reduced(self, numbers: tuple[int, ...], subject: str) -> Element:
        p = self.reference.curve.p
        for number in numbers:
            if abs(number) >= p:
                reason = f"{wording.number(number)} is out of range for p = {wording.number(p)}"
                raise Refusal(subject, reason, _CHECK_SOURCE)
        return tuple(number % p for number in numbers)

    def _check_gt(self, value: Element, subject: str) -> None:
        fp12 = self.reference.fp12
        if fp12.pow(value, self.reference.curve.r) != fp12.one:
            raise Refusal(
                subject,
                "is not in GT: its r-th power is not 1",
                "Check the tower, and the order: number 6a + 2b + c belongs to w^a v^b i^c.",
            )


def _check_point(group: Group, point: Point, subject: str) -> None:
    if not group.contains(point):
        is_twist, fix = group.field.degree == 2, _CHECK_SOURCE
        if is_twist and group.contains((point[1], point[0], point[3], point[2])):
            fix = "Swap the halves of x and of y: the order here is [[x0, x1], [y0, y1]]."
        raise Refusal(subject, f"is not on the {'twist' if is_twist else 'curve'}", fix)
    if not group.in_subgroup(point):
        raise Refusal(subject, "is on its curve, but not in the subgroup of order r", _CHECK_SOURCE)
