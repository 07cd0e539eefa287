"""A conservative model of the stack that each public function uses.

Assembly frames are exact. A C frame is its arrays and structs plus the target's allowance for saved
registers, spills and alignment; functions with large frames are never inlined into each other.
"""

from collections.abc import Mapping
from functools import cache

from ..formulas import shapes
from ..formulas.shapes import Shape
from ..ir.program import Program
from ..ir.statements import Builtin, Invoke, flatten
from ..targets.target import Target

_LARGEST_ALIGNMENT = 16


def public_stack_bytes(
    program: Program, kernels: Mapping[str, int], target: Target, block: int
) -> dict[str, int]:
    """By the function's name without its prefix. It mirrors the C templates; tests paint them."""
    layout, allowance = program.layout, target.frame_allowance
    word = layout.word_bits // 8
    fp = layout.words * word
    procedures = {procedure.name: procedure for procedure in program.procedures}

    def size(shape: Shape) -> int:
        if shape is shapes.FP:
            return fp
        parts = (8 if field.borrowed else size(field.shape) for field in shape.fields)
        return sum(parts) or word

    def frame(*objects: int, calls: tuple[int, ...] = ()) -> int:
        alignment = _LARGEST_ALIGNMENT if target.cross is None else word
        own = sum(-(-count // alignment) * alignment for count in objects)
        return own + allowance + max(calls, default=0)

    memcpy = frame()
    select = frame(calls=(memcpy,))
    canonical = frame(fp, calls=(select,))
    all_zero = frame(fp, calls=(canonical,))
    if program.plan.is_frugal:
        invert = frame(fp, calls=(kernels["fp_mul"], memcpy))
    else:
        invert = frame(*[fp + 2 * word] * 5, 16 * word, calls=(canonical, frame(16 * word)))
    builtins = {
        Builtin.INVERT: invert,
        Builtin.IS_ZERO: all_zero,
        Builtin.IS_NONZERO: all_zero,
        Builtin.SELECT: select,
    }

    @cache
    def of(name: str | Builtin) -> int:
        if isinstance(name, Builtin):
            return builtins.get(name, memcpy)
        if name in kernels:
            return kernels[name]
        procedure = procedures[name]
        calls = (of(s.callee) for s in flatten(procedure.body) if isinstance(s, Invoke))
        return frame(*(size(local.shape) for local in procedure.locals), calls=tuple(calls))

    def wrapper(*callees: int) -> int:
        return frame(calls=callees)

    fp12 = size(shapes.FP12)
    decode = frame(fp12, calls=(canonical, of("fp_mul")))
    encode = frame(fp, calls=(canonical, of("fp_mul")))
    table = {"backend": wrapper(frame())}
    for shape in shapes.TOWER:
        level = shape.name
        for verb in ("add", "sub", "neg", "mul", "sqr", "inv"):
            table[f"{level}_{verb}"] = wrapper(of(f"{level}_{verb}"))
        table[f"{level}_is_zero"] = wrapper(all_zero)
        table[f"{level}_equal"] = frame(size(shape), calls=(of(f"{level}_sub"), wrapper(all_zero)))
        table[f"{level}_from_bytes"] = wrapper(decode)
        table[f"{level}_to_bytes"] = wrapper(encode)
    table["fp12_frobenius"] = wrapper(of("fp12_frobenius"))
    for group, field, point in (("g1", "fp", shapes.G1_AFFINE), ("g2", "fp2", shapes.G2_AFFINE)):
        table[f"{group}_generator"] = frame()
        table[f"{group}_from_xy"] = frame(size(point), calls=(decode, of(f"{group}_check")))
        table[f"{group}_to_xy"] = wrapper(encode)
        table[f"{group}_affine_neg"] = wrapper(of(f"{field}_neg"), memcpy)
        table[f"{group}_affine_is_identity"] = wrapper(all_zero)
        table[f"{group}_affine_equal"] = frame(size(point), calls=(of(f"{field}_sub"), all_zero))

    fresh, prepared = size(shapes.FRESH_PAIR), size(shapes.PREPARED_PAIR)
    loop = (of("miller_load"), wrapper(of("miller_load_g1")), of("miller_loop"))
    final_exponent = of("final_exponent")
    single = frame(fresh, calls=loop)
    randomized = frame(fresh, 2 * fp, calls=(*loop, of("miller_randomize")))
    miller_loop = frame(block * fresh, block * prepared, fp12, calls=(*loop, of("fp12_mul")))
    product = wrapper(miller_loop, final_exponent)
    return table | {
        "gt_one": wrapper(memcpy),
        "gt_mul": table["fp12_mul"],
        "gt_sqr": wrapper(of("cyclotomic_sqr")),
        "gt_inv": wrapper(of("fp12_conjugate")),
        "gt_is_one": wrapper(table["fp12_equal"]),
        "gt_equal": wrapper(table["fp12_equal"]),
        "gt_to_bytes": wrapper(table["fp12_to_bytes"]),
        "pairing": wrapper(single, final_exponent),
        "pairing_randomized": wrapper(randomized, final_exponent),
        "pairing_product": product,
        "pairing_check": frame(fp12, calls=(product, wrapper(table["fp12_equal"]))),
        "pairing_batch": wrapper(wrapper(single, final_exponent)),
        "g2_prepare": wrapper(of("g2_prepare")),
        "pairing_prepared": frame(prepared, calls=(*loop, final_exponent)),
        "miller_loop": wrapper(miller_loop),
        "miller_mul": table["fp12_mul"],
        "final_exponent": wrapper(final_exponent),
    }
