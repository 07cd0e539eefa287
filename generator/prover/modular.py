"""What a kernel is asked to compute, as polynomials modulo p in its inputs."""

from collections.abc import Iterable, Sequence

from ..ir.kernels.graph import Graph, Leaf, Linear, Node, Product
from ..ir.places import Role
from .evaluation import cells
from .terms import Atom, Terms, add_to, constant, times


class ModuloP:
    def __init__(self, p: int, montgomery_r: int) -> None:
        self._p, self._montgomery_r = p, montgomery_r

    def unknowns(self, count: int) -> list[Terms]:
        atoms = list(map(Atom, range(count)))
        for atom in atoms:
            atom.least, atom.most = 0, self._p - 1
        return [{(atom,): 1} for atom in atoms]

    def sum(self, parts: Iterable[tuple[int, Terms]]) -> Terms:
        total: Terms = {}
        for factor, terms in parts:
            add_to(total, terms, factor)
        return {monomial: rest for monomial, c in total.items() if (rest := c % self._p)}

    def in_montgomery_form(self, terms: Terms) -> Terms:
        return self.sum([(self._montgomery_r, terms)])

    def formula(self, graph: Graph, operands: Sequence[Terms]) -> list[Terms]:
        memory = dict(zip(cells(graph, Role.INPUT), operands, strict=True))
        values: dict[Node, list[Terms]] = {}
        for node in graph.nodes:
            if isinstance(node, Leaf):
                root, start = node.place.root, node.place.offset
                values[node] = [
                    constant(root.integers[i]) if root.role is Role.CONSTANT else memory[root, i]
                    for i in range(start, start + node.width)
                ]
            elif isinstance(node, Linear):
                values[node] = [
                    self.sum(
                        part
                        for matrix, operand in node.terms
                        for part in zip(matrix[row], values[operand], strict=True)
                    )
                    for row in range(node.width)
                ]
            else:
                assert isinstance(node, Product)
                factors = [component for factor in node.factors for component in values[factor]]
                values[node] = (
                    self.formula(node.graph, factors) if node.graph else [times(*factors)]
                )
        results = {
            (place.root, place.offset + index): component
            for place, node in graph.outputs
            for index, component in enumerate(values[node])
        }
        return [results[cell] for cell in cells(graph, Role.OUTPUT)]
