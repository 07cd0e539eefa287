"""Names and contracts for the primitives and shared routines, derived from what they compute."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from ..formulas.language.operations import Bound
from ..formulas.language.shapes import FP
from ..ir.counting import primitive_work
from ..ir.kernels.routines import (
    Call,
    Primitive,
    Products,
    Routine,
    Square,
    Sum,
    Widen,
    WideSum,
    callees,
)
from ..ir.layout import Layout
from ..ir.places import FP_WIDE, Place, Role, Variable
from ..ir.program import Program
from . import c_syntax
from .naming import distinct_names, in_field, own_name, verbs

Callee = Routine | Primitive


def name_all(kernels: Sequence[Routine], layout: Layout) -> dict[Callee, str]:
    """A distinct name for each kernel and all that they call."""
    shared = {
        callee: [own_name(stem(callee), layout), *(in_field(d, layout) for d in _details(callee))]
        for callee in callees(kernels)
    }
    return distinct_names({kernel: [kernel.name] for kernel in kernels} | shared)


def parameters(callee: Callee) -> tuple[Variable, ...]:
    match callee:
        case Routine():
            return callee.parameters
        case Products(count):
            out, operands = FP_WIDE, [FP] * 2 * count
        case Square() | Widen():
            out, operands = FP_WIDE, [FP]
        case WideSum(coefficients):
            out, operands = FP_WIDE, [FP_WIDE] * len(coefficients)
        case Sum(coefficients):
            out, operands = FP, [FP_WIDE] * len(callee.wide) + [FP] * len(coefficients)
    inputs = zip(ascii_lowercase, operands, strict=False)
    return Variable("out", out, Role.OUTPUT), *(Variable(*item, Role.INPUT) for item in inputs)


def contract(callee: Callee) -> list[str]:
    """What it computes, in a line or two."""
    if not isinstance(callee, Routine):
        return [_equation(callee, [parameter.name for parameter in parameters(callee)])]
    if callee.summary:
        offsets = _offsets(callee)
        added = ", ".join(spelt_sum([(offset, "p")]) for offset in offsets)
        note = f"The multiple of p added to each sum, to keep it in range: {added}."
        return [callee.summary, note] if any(offsets) else [callee.summary]
    return [
        _equation(call.callee, list(map(dotted, call.arguments)))
        for call in callee.body
        if not isinstance(call.callee, Routine)
    ]


def kernel_contract(kernel: Routine, layout: Layout) -> list[str]:
    work = _work(kernel)
    products, reductions = work["products"] + work["squarings"], work["reductions"]
    required, ensured = (_ranges(kernel, role, layout) for role in (Role.INPUT, Role.OUTPUT))
    lines = [
        kernel.summary,
        f"Requires: {required}.  Ensures: {'the same' if ensured == required else ensured}.",
    ]
    if products:
        lines.append(f"Cost: {_counted(products, 'product')}, {_counted(reductions, 'reduction')}.")
    return [in_field(line, layout) for line in lines]


def _ranges(kernel: Routine, role: Role, layout: Layout) -> str:
    """Where the elements of its inputs or of its outputs lie."""
    ends = {Bound.STORED: layout.stored_bound, Bound.CANONICAL: "p", Bound.ANY: "R"}
    by_name = {each.name: ends[each.bound] for each in kernel.parameters if each.role is role}
    if len(common := set(by_name.values())) == 1:
        return f"coefficients in [0, {common.pop()})"
    return ", ".join(f"{name} in [0, {end})" for name, end in by_name.items())


def kernel_declarations(program: Program, macro: str) -> list[c_syntax.Function]:
    """The prototype and the contract of each kernel, whose name goes through `macro`."""
    return [
        c_syntax.Function(
            kernel_contract(kernel, program.layout),
            c_syntax.signature(
                f"{macro}({kernel.name})", c_syntax.in_own_types(kernel.parameters, program.layout)
            ),
        )
        for kernel in program.kernels
    ]


def is_hot(callee: Callee) -> bool:
    """Whether it multiplies. Most of the time goes to the few small routines that do."""
    work = _work(callee)
    return bool(work["products"] or work["squarings"])


def dotted(place: Place) -> str:
    return ".".join([place.root.name, *(field.name for field in place.path)])


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


def _work(callee: Callee) -> Counter[str]:
    if isinstance(callee, Routine):
        return sum((_work(call.callee) for call in callee.body), Counter())
    return Counter(primitive_work(callee))


def _is_corrected(primitive: Sum) -> bool:
    return bool(primitive.correction.estimate or primitive.correction.lift)


def stem(callee: Callee) -> str:
    """The name of its shape. Two routines of one shape may still differ in their `_details`."""
    match callee:
        case Routine(name=""):
            first, second = (stem(call.callee).removeprefix("fp_") for call in callee.body)
            return f"fp2_{_joined(first, second)}"
        case Routine():
            return callee.name
        case Products(count):
            return "fp_mul_wide" if count == 1 else f"fp_dot{count}_wide"
        case Square():
            return "fp_sqr_wide"
        case Widen():
            return "fp_widen"
        case WideSum(coefficients):
            return f"wide_{verbs(coefficients)}"
        case Sum(coefficients, wide=()):
            suffix = "corrected" if _is_corrected(callee) else "lazy"
            return f"fp_{verbs(coefficients)}_{suffix}"
        case Sum(coefficients):
            name = "fp_reduce" if callee.wide == (1,) else f"fp_reduce_{verbs(callee.wide)}"
            if (callee.scale, *coefficients) != (1,):
                name += f"_then_{verbs((callee.scale, *coefficients))}"
            return name if _is_corrected(callee) else f"{name}_lazy"


def _joined(first: str, second: str) -> str:
    """The name of a pair of sums, with what both begin and end with said once.

    reduce_add_lazy and reduce_sub_lazy give reduce_add_and_sub_lazy.
    """
    if first == second:
        return first
    for word in ("reduce_", "wide_"):
        if first.startswith(word):
            second = second.removeprefix(word)
    for word in ("_lazy", "_corrected"):
        if second.endswith(word):
            first = first.removesuffix(word)
    return f"{first}_and_{second}"


def _details(callee: Callee) -> list[str]:
    """What tells routines of one shape apart: the multiples of p that their sums add, how those
    are corrected, and which components of its operands a routine over Fp2 reads.
    """
    offsets = _offsets(callee)
    corrections = [each.correction for each in _sums_in(callee)]
    details = [
        "plus" + "_".join(f"{offset}p" for offset in offsets) if any(offsets) else "",
        "estimating" if any(each.estimate for each in corrections) else "",
        "long" if any(each.extra_word for each in corrections) else "",
    ]
    if isinstance(callee, Routine) and not callee.name:
        details += ["of_" + _components_read(call) for call in callee.body]
    elif isinstance(callee, Routine):
        details.append(f"in_{len(callee.body)}_steps")
    positions = [str(each.estimate.position) for each in corrections if each.estimate]
    details.append("from_bit" + "_".join(positions) if positions else "")
    return [detail.replace("plus-", "minus").replace("-", "minus") for detail in details]


def _offsets(callee: Callee) -> list[int]:
    """The multiple of p that each of its sums adds."""
    return [each.correction.offset + each.scale * each.wide_offset for each in _sums_in(callee)]


def _sums_in(callee: Callee) -> Iterator[Sum]:
    if isinstance(callee, Routine):
        for call in callee.body:
            yield from _sums_in(call.callee)
    elif isinstance(callee, Sum):
        yield callee


def _components_read(call: Call) -> str:
    """a.c0, b.c1 and a.c1 give a0b1a1."""
    return "".join(f"{place.root.name}{place.offset}" for place in call.arguments[1:])


def _equation(primitive: Primitive, names: Sequence[str]) -> str:
    out, *operands = names
    match primitive:
        case Products():
            pairs = zip(operands[::2], operands[1::2], strict=True)
            return f"{out} = {' + '.join(f'{a} * {b}' for a, b in pairs)}."
        case Square():
            return f"{out} = {operands[0]}^2."
        case Widen():
            return f"{out} = {operands[0]}, at double width."
        case WideSum(coefficients):
            return f"{out} = {spelt_sum(zip(coefficients, operands, strict=True))}."
        case Sum(coefficients, correction, wide):
            terms = list(zip(coefficients, operands[len(wide) :], strict=True))
            if wide:
                reduced = f"reduce({spelt_sum(zip(wide, operands, strict=False))})"
                terms.insert(0, (primitive.scale, reduced))
            offset = correction.offset + primitive.scale * primitive.wide_offset
            steps = [f"{out} = {spelt_sum([*terms, (offset, 'p')])}"]
            if correction.estimate:
                steps.append("less an estimated multiple of p")
            if correction.lift:
                steps.append("plus p if that is negative")
            return f"{', '.join(steps)}."


def spelt_sum(terms: Iterable[tuple[int, str]]) -> str:
    """The terms (1, "a") and (-2, "b") give a - 2 b."""
    words = []
    for coefficient, name in terms:
        if coefficient:
            words.append("-" if coefficient < 0 else "+")
            words.append(name if abs(coefficient) == 1 else f"{abs(coefficient)} {name}")
    return " ".join(words).removeprefix("+ ") or "0"
