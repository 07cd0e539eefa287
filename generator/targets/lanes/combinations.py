"""A combination of lanes, as a loop over its limbs."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from ...ir.lanes import gathers
from ...ir.lanes.gathers import Gather, Group
from ...ir.lanes.layout import LaneLayout
from ...ir.lanes.steps import Combination, Limbs
from ..c_syntax import Function


def offset_name(multiple: int) -> str:
    return f"p_times_{multiple}"


def routine(name: str, step: Combination, layout: LaneLayout) -> Function:
    kind, count = ("wide_vector", "2 * LANE_LIMBS") if step.is_wide else ("vector", "LANE_LIMBS")
    names = [_source_name(index) for index in range(len(step.operands))]
    parameters = ", ".join([f"{kind} *out", *(f"const {kind} *{each}" for each in names)])
    body = ["word carry = splat(0);", ""] if step.carries else []
    loop = "UNROLLED" if layout.width == 1 and len(names) < 3 else "ROLLED"
    body += [f"{loop} for (int i = 0; i < {count}; i++) {{", *_Limb(step, layout).lines(), "}"]
    return Function([_summary(step, names)], f"LANE_ROUTINE void {name}({parameters})", body)


def _source_name(index: int) -> str:
    letters = ascii_lowercase[: ascii_lowercase.index("i")]
    return letters[index % len(letters)] * (1 + index // len(letters))


def _summary(step: Combination, names: Sequence[str]) -> str:
    def spelt(row: Iterable[gathers.Entry], has_lanes: bool) -> str:
        terms = (
            f"{'-' if c < 0 else '+'} {f'{abs(c)} ' * (abs(c) > 1)}{names[source]}"
            + f"[{lane}]" * has_lanes
            for source, lane, c in row
        )
        return " ".join(terms).removeprefix("+ ") or "0"

    has_lanes = len(step.rows) > 1 or any(lane for _, lane, _ in step.rows[0])
    rows = [spelt(row, has_lanes) for row in step.rows]
    value = f"({', '.join(rows)})" if has_lanes else rows[0]
    lift = f", plus {step.offset} p{' where needed' * has_lanes}" if step.offset else ""
    ending = ", carried" if step.limbs is Limbs.CLEAN else ", as a factor"
    return f"out = {value}{lift}{ending * step.carries}."


class _Limb:
    """The statements for one limb. Lanes past the last row are left to hold whatever comes."""

    def __init__(self, step: Combination, layout: LaneLayout) -> None:
        self._step, self._layout = step, layout
        self._all = range(len(step.rows))

    def lines(self) -> Iterator[str]:
        step, declared = self._step, set[str]()

        def assign(name: str, value: str) -> str:
            is_new = name not in declared
            declared.add(name)
            return f"{'word ' * is_new}{name} = {value};"

        if step.offset:
            offset = f"splat({offset_name(step.offset)}[i])"
        for group in gathers.plan(step.rows):
            name = "part" if group.is_scaled and "sum" in declared else "sum"
            is_new = name == "part" or name not in declared
            for gather in group.gathers:
                yield assign(name, self._added(None if is_new else name, gather))
                is_new = False
            if group.is_scaled:
                scaled = self._scaled(name, group)
                yield assign("sum", scaled if name == "sum" else f"add(sum, {scaled})")
        if "sum" not in declared:
            yield assign("sum", "splat(0)")
        if step.offset:
            yield assign("sum", self._masked("add", "sum", step.lifted, offset))
        if not step.carries:
            yield "out->limb[i] = sum;"
        elif step.limbs is Limbs.CLEAN:
            yield "out->limb[i] = low_digit(pass_carry(&carry, sum));"
        else:
            yield "out->limb[i] = pass_carry(&carry, sum);"

    def _added(self, total: str | None, gather: Gather) -> str:
        value = self._gathered(gather)
        plus, minus = ([k for k in self._all if gather.signs[k] == sign] for sign in (1, -1))
        if total is None and plus and not minus:
            return value if len(plus) == len(self._all) else f"keep({self._mask(plus)}, {value})"
        if plus and minus:
            masks = f"{self._mask(plus)}, {self._mask(minus)}"
            return f"add_signed({total or 'splat(0)'}, {masks}, {value})"
        return self._masked("add" if plus else "subtract", total or "splat(0)", plus + minus, value)

    def _masked(self, verb: str, total: str, lanes: Sequence[int], value: str) -> str:
        if len(lanes) == len(self._all):
            return f"{verb}({total}, {value})"
        return f"{verb}_in({total}, {self._mask(lanes)}, {value})"

    def _gathered(self, gather: Gather) -> str:
        sources = ", ".join(f"{_source_name(source)}->limb[i]" for source in gather.sources)
        if not gather.moves:
            return sources
        lanes = self._layout.unit.lanes
        index = (pick[0] * lanes + pick[1] if pick else 0 for pick in gather.picks)
        return f"permute{'2' * (len(gather.sources) > 1)}({sources}, {self._word(index)})"

    def _scaled(self, name: str, group: Group) -> str:
        if group.triples:
            return f"add({name}, add({name}, {name}))"
        if set(group.factors) <= {0, 2}:
            return f"add({name}, {name})"
        if group.shifts is not None:
            return f"shift_each({name}, {self._word(group.shifts)})"
        return f"multiply({name}, {self._word(group.factors)})"

    def _word(self, values: Iterable[int]) -> str:
        values = list(values)
        if self._layout.width == 1:
            return f"splat({values[0]})"
        return f"WORD({', '.join(map(str, values))})"

    def _mask(self, lanes: Iterable[int]) -> str:
        return f"{sum(1 << lane for lane in lanes):#04x}"
