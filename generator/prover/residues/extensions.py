"""Proves the reduction and the two conversions.

Let w be the residues of a sum T in the first base, and Q the sum of e w M / m, where the signs e
make T + Q p a multiple of M. The reduction must store R = (T + Q p) / M. If r are the residues of R
in the second base, then R is the sum of r N / n, less k N, and k is the sum of r / n, less R / N.
So an integer that lies within 1 - |R| / N of the sum of r / n is k.
"""

from fractions import Fraction
from math import prod

from ...ir.residues.code import Access, Routine
from ..failure import blamed_on, require
from ..terms import Atom, Terms, monomial_range, rewritten
from .contract import Contract
from .machine import Integer, Residue, Vectors
from .meanings import Value
from .numbers import Rounded, Row, Swapped

_Lane = tuple[int, int, int | None]
"""An element, a position and a lane. None is each lane's own residue."""
_ONE = 1 << 256
"""Fractions are held as integers over this denominator."""


def largest_reduced(contract: Contract, largest_sum: int) -> int:
    """The most that R is. The proof of k holds only below a limit."""
    bases = contract.bases
    quotients = sum(Fraction(bases.largest_residue, m) for m in bases.first)
    largest = int(Fraction(largest_sum, prod(bases.first)) + quotients * bases.p)
    require(largest <= bases.largest_within_kernel, "a sum of products may be too large")
    return largest


def prove_reduction(routine: Routine, count: int, contract: Contract) -> None:
    arrangement = contract.arrangement
    sums = [contract.new_element() for _ in range(count)]
    results = [contract.new_element() for _ in range(count)]
    given, out = contract.input("sums", sums), contract.region("out", count)
    given.possible_aliases = [out]

    def check(offset: int, value: Value) -> Value:
        require(offset not in out.cells, "a result is stored twice")
        index, position = divmod(offset // arrangement.position_bytes, len(arrangement.positions))
        if position in arrangement.second_positions:
            _check_second_base(contract, value, position, sums[index])
        else:
            _check_first_base(contract, value, position, results[index])
        return contract.unknown(results[index], position)

    out.on_store = check
    with blamed_on(routine.name):
        contract.machine().run(routine, [out, given])
        require(len(out.cells) == len(given.cells), "a result is missing")


def prove_from_integer(routine: Routine, integer_bytes: int, contract: Contract) -> None:
    """It stores the residues of the integer that it is given."""
    given, out = (
        Integer("a", integer_bytes, contract.arrangement.lane_bytes),
        contract.region("out", 1),
    )
    with blamed_on(routine.name):
        contract.machine().run(routine, [out, given])
        for position, offset in enumerate(contract.offsets(0)):
            moduli, scales = contract.moduli(position), contract.bases.scales
            expected = {
                (byte,): [(scales[m] << 8 * index) % m for m in moduli]
                for index, byte in enumerate(given.bytes)
            }
            found = contract.by_lanes(contract.residues(out.cells[offset]), position)
            require(found == expected, "a residue is not that of the integer")


def prove_to_weights(routine: Routine, contract: Contract) -> None:
    """It stores r and then k, each plus the largest residue, as integers up to twice that."""
    arrangement, offset = contract.arrangement, contract.bases.largest_residue
    element, vectors = contract.new_element(), arrangement.vectors_in_base + 1
    given = contract.input("a", [element])
    out = Vectors("out", vectors * arrangement.vector_bytes, arrangement, Access.WHOLE)
    machine = contract.machine()
    with blamed_on(routine.name):
        _check_weights_are_residues(contract)
        machine.run(routine, [out, given])
        *weights, wraps = (
            machine.lanes.integer(out.cells[index * arrangement.vector_bytes])
            .within(0, 2 * offset, "a weight")
            .terms
            for index in range(vectors)
        )
        for position, weight in zip(arrangement.second_positions, weights, strict=True):
            expected = contract.residues(given.cells[contract.offsets(0)[position]]) | {(): offset}
            require(rewritten(weight) == expected, "a weight is not its residue")
        _check_wraps(contract, wraps | {(): wraps.get((), 0) - offset}, element)


def _check_weights_are_residues(contract: Contract) -> None:
    bases = contract.bases
    is_unit = (bases.scales[n] * (prod(bases.second) // n) % n == 1 for n in bases.second)
    require(all(is_unit), "a residue of the second base is not a weight")


def _lane_of(contract: Contract, element: int, modulus: int) -> _Lane:
    return element, *divmod(contract.arrangement.moduli.index(modulus), contract.arrangement.lanes)


def _linear(contract: Contract, value: Value, position: int) -> dict[_Lane | Atom, list[int]]:
    """A stored vector as a linear form in residues and in other unknowns."""
    form: dict[_Lane | Atom, list[int]] = {}
    for (atom, *others), lanes in contract.by_lanes(contract.residues(value), position).items():
        key = (atom.element, atom.position, atom.lane) if isinstance(atom, Residue) else atom
        require(not others and key not in form, "a base extension is not linear")
        form[key] = lanes
    return form


def _check_second_base(contract: Contract, value: Value, position: int, total: int) -> None:
    bases, moduli = contract.bases, contract.moduli(position)
    p, scales, whole = bases.p, bases.scales, prod(bases.first)
    own = [scales[n] * pow(whole * contract.of_sum(n), -1, n) % n for n in moduli]
    expected: dict[_Lane, list[int]] = {(total, position, None): own}
    for m in bases.first:
        sign = {1: 1, m - 1: -1}.get(-contract.of_sum(m) * (whole // m) * p % m, 0)
        require(bool(sign), "a residue of the first base is not a weight")
        expected[_lane_of(contract, total, m)] = [
            sign * p * pow(m, -1, n) * scales[n] % n for n in moduli
        ]
    require(_linear(contract, value, position) == expected, "the second base is wrong")


def _check_first_base(contract: Contract, value: Value, position: int, result: int) -> None:
    bases, moduli = contract.bases, contract.moduli(position)
    scales, whole = bases.scales, prod(bases.second)
    _check_weights_are_residues(contract)
    form = _linear(contract, value, position)
    [wraps] = (key for key in form if isinstance(key, Atom))
    _check_wraps(contract, {(wraps,): 1}, result)
    expected: dict[_Lane | Atom, list[int]] = {wraps: [-whole * scales[m] % m for m in moduli]}
    for n in bases.second:
        expected[_lane_of(contract, result, n)] = [whole // n * scales[m] % m for m in moduli]
    require(form == expected, "the first base is wrong")


def _check_wraps(contract: Contract, terms: Terms, element: int) -> None:
    """Check that an integer is the k of an element, in every lane."""
    bases = contract.bases
    tolerance = _ONE - _ONE * bases.largest_within_kernel // prod(bases.second) - 1
    for lane in range(contract.arrangement.lanes):
        weights = {_lane_of(contract, element, n): -(_ONE // n) for n in bases.second}
        least, most = _add_lane(weights, terms, lane, _ONE)
        slack = sum(abs(each) + 1 for each in weights.values()) * bases.largest_residue
        require(max(-least, most) + slack < tolerance, "k may be wrong")


def _add_lane(weights: dict[_Lane, int], terms: Terms, lane: int, scale: int) -> tuple[int, int]:
    """Add up the residues in one lane of scale * terms, and give the range of all else in it."""
    least = most = 0
    for monomial, coefficient in terms.items():
        factor = scale * coefficient * prod(x.lanes[lane] for x in monomial if isinstance(x, Row))
        unknowns = tuple(x for x in monomial if not isinstance(x, Row))
        match unknowns:
            case (Residue() as atom,):
                key = atom.element, atom.position, lane if atom.lane is None else atom.lane
                weights[key] = weights.get(key, 0) + factor
                continue
            case (Swapped() as atom,):
                low, high = _add_lane(weights, atom.source, lane ^ atom.distance, factor)
            case (Rounded() as atom,):
                inner, rest = divmod(factor, 1 << -atom.estimate.exponent)
                require(not rest, "a fraction is too fine")
                low, high = _add_lane(weights, atom.estimate.terms, lane, inner)
            case (atom,) if atom.definition is not None:
                low, high = _add_lane(weights, atom.definition, lane, factor)
            case _:
                low, high = sorted(factor * end for end in monomial_range(unknowns))
        least, most = least + low, most + high
    return least, most
