"""The files of a path's residues, and what fills their templates."""

from collections.abc import Iterator, Sequence

from .....features.groups.ladders import ladders
from .....features.groups.scalars import root_chain
from .....features.groups.sides import side_names
from .....features.groups.sums import bucket_widths, split_plans
from .....formulas.language import shapes
from .....formulas.language.roles import roles_of
from .....formulas.language.shapes import Shape
from .....ir.residues.code import Call, Routine, flatten
from .....ir.residues.program import ResidueProgram
from .....targets import c_syntax
from .....targets.backend import Source
from .....targets.residues import SPELLINGS
from .....targets.residues.in_c import Model
from .....targets.residues.spelling import Spelling
from .....targets.target import Path
from ....build import Build
from ..engine import Engine, procedure_source

_BLOCK_BYTES = 22 << 10
"""The stack for a block of pairs. With this much, every call at 381 bits runs in a thread of 64 KB.
"""
_FEWEST_TERMS = 8
"""On a sum of fewer multiples, the scalar paths are as fast."""
_PREPARING_BYTES = 24 << 10
"""The lines of a point share their inversion in runs that take this much."""
ROUNDS = 2
"""The rounds of Montgomery's reduction that bring a sum of weights times constants below 2p."""


class ResidueSources:
    def __init__(self, build: Build, path: Path, engine: Engine, program: ResidueProgram) -> None:
        self._build, self._engine, self._program = build, engine, program
        self._roles, self._arrangement = roles_of(build.curve.tower), program.arrangement
        self.spelling = SPELLINGS[program.unit.spelling](program.unit, path.name)
        self.entries = [*program.conversions, *(kernel.routine for kernel in program.kernels)]
        self.private = [program.reductions[count] for count in sorted(program.reductions)]
        self.prepared = {r.name: self.spelling.prepared(r) for r in (*self.private, *self.entries)}
        """Each routine as it is printed."""
        types = engine.source("types", **self._type_values())
        self.weights = engine.source("weights", **self._weight_values())
        below = [types, self.weights, engine.source("conversions", **self._conversion_values())]
        procedures = procedure_source(program, "residues", "static OWN_FRAME", self._initializer)
        above = [*engine.shared_sources(self._initializer), *self._entry_sources()]
        self._spellings = {"kernels": self.spelling}
        if path.has_model:
            self._spellings["model"] = Model(program.unit, path.name)
        kernels = [self._kernel_source(part, each) for part, each in self._spellings.items()]
        in_c = [each for each in kernels if each.name.endswith(".h")]
        self.included = [part.name for part in (types, *in_c, *below[1:], procedures, *above)]
        self.hand_written = [*below, *above]
        self.others = [procedures, *kernels]

    def stack_bytes(self) -> dict[str, int]:
        def depth(name: str) -> int:
            routine = self.prepared[name]
            called = (each.routine for each in flatten(routine.body) if isinstance(each, Call))
            own = max(spelling.stack_bytes(routine) for spelling in self._spellings.values())
            return own + max(map(depth, called), default=0)

        return {self._symbol(routine): depth(routine.name) for routine in self.entries}

    def best_scratch(self) -> dict[str, list[int]]:
        """For each sum of multiples, what residues/msm.h.j2 wants for one chunk of each level."""
        build, arrangement, space = self._build, self._arrangement, {}
        layout = build.program.layout
        plans = split_plans(build.curve, layout)
        for side in (side for side in side_names(build.curve) if side.name in self._engine.summed):
            plan, coordinate = plans[side.split], len(side.coefficients) * arrangement.element_bytes
            term = 2 * coordinate + plan.parts * plan.words * layout.word_bits // 8
            space[f"{side.name}_msm"] = [
                (3 * coordinate << width - 1) + (term << level) + arrangement.vector_bytes
                for level, width in enumerate(bucket_widths(plan))
            ]
        return space

    def _symbol(self, routine: Routine) -> str:
        return f"{self._build.options.prefix}_{self._program.name}_residue_{routine.name}"

    def _parameters(self, routine: Routine) -> str:
        """In C."""
        element = f"{self._program.name}_fp"
        from_integer, to_weights = self._program.conversions
        known = {
            k.routine.name: c_syntax.parameter_list(k.parameters) for k in self._program.kernels
        }
        known[from_integer.name] = f"{element} *out, const void *a"
        known[to_weights.name] = f"limb *out, const {element} *a"
        return known.get(routine.name, "void *out, const void *sums")

    def _kernel_source(self, part: str, spelling: Spelling) -> Source:
        def listing(routine: Routine, is_entry: bool) -> dict[str, object]:
            return {
                "comment": c_syntax.comment([routine.summary]),
                "name": self._symbol(routine) if is_entry else f"{spelling.name}_{routine.name}",
                "parameters": self._parameters(routine),
                "is_entry": is_entry,
                "lines": list(spelling.lines(self.prepared[routine.name], is_entry)),
            }

        digits = 2 * self._arrangement.lane_bytes + 2
        values = {
            "engine": self._engine,
            "arrangement": self._arrangement,
            "listings": [
                *(listing(routine, False) for routine in self.private),
                *(listing(routine, True) for routine in self.entries),
            ],
            "rows": [
                (index * self._arrangement.row_bytes, text, [f"{w:#0{digits}x}" for w in words])
                for index, (text, words) in enumerate(self._program.tables.rows)
            ],
        }
        name = f"{spelling.name}_{part}.h" if spelling.is_c else f"{part}_{spelling.name}.S"
        return Source(name, spelling.template, values)

    def _initializer(self, shape: Shape, integers: Sequence[int]) -> str:
        multiplier, arrangement = self._program.unit.multiplier, self._arrangement

        def element(integer: int) -> str:
            if not integer:
                return "{{0}}"
            residues = multiplier.residues_of(integer, arrangement.bases, arrangement.moduli)
            words = c_syntax.words(multiplier.element_words(residues), 8 * multiplier.lane_bytes)
            return f"{{{words}}}"

        return c_syntax.nested(shape, map(element, integers))

    def _type_values(self) -> dict[str, object]:
        program, bases = self._program, self._arrangement.bases
        named = (shapes.TARGET, shapes.FRESH_PAIR, shapes.NORMAL_ARGUMENT, shapes.NORMAL_LINE)
        used = (*(self._roles[each] for each in named), *program.shapes)
        prepared = self._roles[shapes.PREPARED_PAIR]
        structs = (part for shape in used if shape is not prepared for part in _parts_first(shape))
        pair = self._roles[shapes.FRESH_PAIR].size + self._roles[shapes.NORMAL_ARGUMENT].size
        pair_bytes = pair * self._arrangement.element_bytes
        return {
            "arrangement": self._arrangement,
            "bound": -(-bases.largest_stored // bases.p),
            "most_pairs": max(2, _BLOCK_BYTES // pair_bytes),
            "structs": list(dict.fromkeys(structs)),
            "uses_floats": program.unit.multiplier.uses_floats,
            "parameters": {routine.name: self._parameters(routine) for routine in self.entries},
            "symbols": {routine.name: self._symbol(routine) for routine in self.entries},
        }

    def _weight_values(self) -> dict[str, object]:
        layout, arrangement = self._build.program.layout, self._arrangement
        bases, p = arrangement.bases, layout.p
        change = (layout.montgomery_r << ROUNDS * layout.word_bits) * pow(bases.montgomery_r, -1, p)
        whole = bases.second_product
        factors = [each * change % p for each in (*(whole // n for n in bases.second), -whole)]

        def words(value: int) -> str:
            return c_syntax.words(layout.split(value), layout.word_bits)

        return {
            "factors": list(map(words, factors)),
            "start": words(-bases.largest_residue * sum(factors) % p),
            "count": bases.count,
            "wraps_at": arrangement.vectors_in_base * arrangement.lanes,
            "rounds": ROUNDS,
        }

    def _conversion_values(self) -> dict[str, object]:
        return {
            "support": [(verb, shape.name) for verb, shape in self._program.support],
            "weights": (self._arrangement.vectors_in_base + 1) * self._arrangement.lanes,
        }

    def _entry_sources(self) -> Iterator[Source]:
        engine, element_bytes = self._engine, self._arrangement.element_bytes
        if engine.does("PAIRINGS"):
            yield engine.source("pairings")
        if engine.does("PREPARING"):
            line = self._roles[shapes.LINE].size + self._roles.twist_field.size
            most_lines = max(2, _PREPARING_BYTES // (line * element_bytes))
            field = self._roles.twist_field
            one = self._initializer(field, [1] + [0] * (field.size - 1))
            yield engine.source("preparing", most_lines=most_lines, one=one)
        if engine.does("ROOTS"):
            yield engine.source("powers", chain=root_chain(self._build.curve.p))
        if engine.summed:
            sides = [side for side in side_names(self._build.curve) if side.name in engine.summed]
            plans = split_plans(self._build.curve, self._build.program.layout)
            widths = {side.name: bucket_widths(plans[side.split]) for side in sides}
            identities = {
                each.name: self._initializer(each.shape, each.identity)
                for each in ladders(self._build.curve)
            }
            yield engine.source(
                "msm",
                sides=sides,
                widths=widths,
                identities=identities,
                fewest=_FEWEST_TERMS,
                arrangement=self._arrangement,
            )


def _parts_first(shape: Shape) -> Iterator[Shape]:
    """The structs that make up a shape, each after its members."""
    for field in shape.fields:
        yield from _parts_first(field.shape)
    if shape.fields:
        yield shape
