"""The code of a kernel: for each layer, a loop over the positions and then a reduction."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from ..kernels.graph import Graph
from ..places import Place, Variable
from .code import FRAME, TABLES, Address, Builder, Op, Routine, Statement, Vector
from .extensions import reduction_name
from .factors import Factor, Parts, Product, plan_layer, weight_of
from .multipliers.multiplier import Accumulator
from .sums import Form, Style, Sums, name_of, sums_of
from .tables import Tables
from .unit import ResidueUnit


@dataclass(frozen=True)
class ResidueKernel:
    routine: Routine
    formula: Graph
    layers: tuple[int, ...]
    """How many sums each layer reduces."""
    products: int
    parameters: tuple[Variable, ...]


def lower(graph: Graph, unit: ResidueUnit, tables: Tables, absorbs: bool) -> ResidueKernel:
    """`absorbs` is as in `Style`."""
    style = Style(joins_squares=unit.multiplier.terms_at_once == 1, absorbs=absorbs)
    sums = sums_of(graph, tables.arrangement.bases, style)
    writer = _Writer(sums, unit, tables)
    names = tuple(parameter.name for parameter in graph.parameters)
    assert not {FRAME, TABLES}.intersection(names)
    routine = Routine(graph.name, graph.summary, names, writer.write(), writer.frame_bytes)
    products = sum(len(sums.terms(number)) for layer in sums.layers for number in layer)
    return ResidueKernel(routine, graph, tuple(map(len, sums.layers)), products, graph.parameters)


class _Writer:
    def __init__(self, sums: Sums, unit: ResidueUnit, tables: Tables) -> None:
        self._sums, self._unit, self._arrangement = sums, unit, tables.arrangement
        self._code = Builder()
        self._multiplier = unit.multiplier(self._code, tables, 0)
        self._limits = unit.multiplier.limits(tables.arrangement.bases)
        self._homes: dict[int, Address] = {}
        self.frame_bytes = 0

    def write(self) -> list[Statement]:
        layers, outputs = self._sums.layers, self._sums.outputs
        for layer in layers:
            start = Address(FRAME, self.frame_bytes)
            self.frame_bytes += len(layer) * self._arrangement.element_bytes
            self._write_sums(layer, start)
            direct = self._direct_outputs(layer) if layer is layers[-1] else []
            home = self._address(direct[0]) if direct else start
            self._code.call(reduction_name(len(layer)), home, start)
            self._homes |= {n: self._arrangement.residues(home, i) for i, n in enumerate(layer)}
            outputs = [(place, form) for place, form in outputs if place not in direct]
        if outputs:
            self._write_combinations(outputs)
        return self._code.statements

    def _address(self, place: Place) -> Address:
        return self._arrangement.residues(Address(place.root.name), place.offset)

    def _strides(self) -> dict[str, int]:
        places = [each.source for each in self._sums.elements if isinstance(each.source, Place)]
        places += [place for place, _ in self._sums.outputs]
        pointers = [FRAME, *(place.root.name for place in places)]
        strides = dict.fromkeys(pointers, self._arrangement.position_bytes)
        return strides | {TABLES: self._arrangement.vector_bytes}

    def _inputs_in(self, form: Form) -> list[Place]:
        sources = (self._sums.elements[number].source for number, _ in form)
        return [source for source in sources if isinstance(source, Place)]

    def _direct_outputs(self, layer: list[int]) -> list[Place]:
        """The outputs that a layer is, if they lie in a row and overwrite no input that is left."""
        outputs = self._sums.outputs
        place_of = {form: place for place, form in outputs}
        places = [place for number in layer if (place := place_of.get(((number, 1),)))]
        if len(places) < len(layer):
            return []
        root, start = places[0].root, places[0].offset
        is_row = all((each.root, each.offset) == (root, start + i) for i, each in enumerate(places))
        left = [
            each for place, form in outputs if place not in places for each in self._inputs_in(form)
        ]
        is_safe = not any(place.may_overlap(each) for place in places for each in left)
        return places if is_row and is_safe else []

    # Sums of products

    def _write_sums(self, layer: list[int], start: Address) -> None:
        planned = plan_layer(
            list(map(self._sums.terms, layer)), self._unit.multiplier, self._limits
        )
        chains = self._unit.chains
        size = -(-len(layer) // -(-len(layer) // chains))
        with self._code.loop(len(self._arrangement.positions), self._strides()):
            for first in range(0, len(layer), size):
                group = range(first, min(first + size, len(layer)))
                for index in group:
                    self._code.comment(self._equation(layer[index], planned[index]))
                for index, residues in zip(
                    group, self._settled(planned[first : group.stop]), strict=True
                ):
                    self._code.move(self._arrangement.residues(start, index), residues)

    def _settled(self, group: Sequence[Parts]) -> list[Vector]:
        """Accumulate several sums in turns, so that no step waits for the one before."""
        multiplier = self._multiplier
        settled: list[list[Vector]] = [[] for _ in group]
        for parts in zip_longest(*group, fillvalue=[]):
            totals: list[Accumulator] = [() for _ in group]
            for steps in zip_longest(*map(self._steps, parts)):
                for index, step in enumerate(steps):
                    if step:
                        left = multiplier.packed([self._factor(each.left) for each in step])
                        right = multiplier.packed([self._factor(each.right) for each in step])
                        subtracts = step[0].is_subtracted
                        totals[index] = multiplier.accumulate(totals[index], left, right, subtracts)
            for results, total in zip(settled, totals, strict=True):
                results += [multiplier.settle(total)] if total else []
        return [
            multiplier.tightened([(1, part) for part in parts]) if parts[1:] else parts[0]
            for parts in settled
        ]

    def _steps(self, products: list[Product]) -> list[list[Product]]:
        """The products that each step takes. Neighbours pair up, since other sums share them."""
        size = self._unit.multiplier.terms_at_once
        runs = [
            list(run) for _, run in groupby(products, lambda each: each.left.form[0][0] // size)
        ]
        whole = [run for run in runs if len(run) == size]
        rest = [each for run in runs if len(run) != size for each in run]
        if size == 1:
            return [[each] for each in products]
        return whole + [rest[start : start + size] for start in range(0, len(rest), size)]

    def _factor(self, factor: Factor) -> Vector:
        combination = [(coefficient, self._vector(number)) for number, coefficient in factor.form]
        if factor.is_tightened:
            return self._multiplier.tightened(combination)
        return self._multiplier.combined(combination)

    def _vector(self, number: int) -> Vector:
        source = self._sums.elements[number].source
        if isinstance(source, int):
            return self._multiplier.element(source)
        return self._address(source) if isinstance(source, Place) else self._homes[number]

    # Outputs that need no reduction

    def _write_combinations(self, outputs: list[tuple[Place, Form]]) -> None:
        code, multiplier = self._code, self._unit.multiplier

        def value(form: Form) -> Vector:
            vector = self._factor(Factor(form, weight_of(form, multiplier, self._limits) > 1))
            return code.emit(Op.MOVE, vector) if isinstance(vector, Address) else vector

        with code.loop(len(self._arrangement.positions), self._strides()):
            for index, (place, form) in enumerate(outputs):
                if self._spelt(form) != name_of(place):
                    code.comment(f"{name_of(place)} = {self._spelt(form)}")
                # What reads an input that this store may overwrite is computed first.
                for _, later in outputs[index + 1 :]:
                    if any(map(place.may_overlap, self._inputs_in(later))):
                        value(later)
                code.move(self._address(place), value(form))

    # Comments

    def _equation(self, number: int, parts: Parts) -> str:
        def factor(each: Factor) -> str:
            text = self._spelt(each.form)
            return f"({text})" if each.form[1:] or text.startswith("-") else text

        text = " ".join(
            f"{'-' if each.is_subtracted else '+'} {factor(each.left)} * {factor(each.right)}"
            for part in parts
            for each in part
        )
        element = self._sums.elements[number]
        bound = -(-10 * element.largest // self._arrangement.bases.p) / 10
        return f"{element.name} = {text.removeprefix('+ ')}, within {bound}p once reduced"

    def _spelt(self, form: Form) -> str:
        text = " ".join(
            f"{'-' if c < 0 else '+'} {f'{abs(c)} ' * (abs(c) > 1)}{self._sums.elements[n].name}"
            for n, c in form
        )
        return text.removeprefix("+ ") if text.startswith("+") else "-" + text[2:]
