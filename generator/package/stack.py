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
from .options import Options

_LARGEST_ALIGNMENT = 16
_INVERSION_SPILLS = 192
"""Words. A compiler inlines and unrolls the divsteps, and spills much of their double words."""


def inverts_by_power(program: Program, options: Options) -> bool:
    """Fermat's inversion is the least code, but too slow to run at every step of a loop."""
    return program.plan.is_frugal and options.coordinates != "affine"


def public_stack_bytes(
    program: Program, kernels: Mapping[str, int], options: Options, block: int
) -> dict[str, int]:
    """By the function's name without its prefix. It mirrors the C templates; tests paint them."""
    target = options.target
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
        alignment = word if target.is_bare_metal else _LARGEST_ALIGNMENT
        own = sum(-(-count // alignment) * alignment for count in objects)
        return own + allowance + max(calls, default=0)

    memcpy = frame()
    select = frame(calls=(memcpy,))
    canonical = frame(fp, calls=(select,))
    all_zero = frame(fp, calls=(canonical,))
    divsteps = frame(
        *[fp + 2 * word] * 5, _INVERSION_SPILLS * word, calls=(canonical, frame(calls=(frame(),)))
    )
    by_power = frame(fp, calls=(kernels["fp_mul"], memcpy))
    builtins = {
        Builtin.INVERT: by_power if inverts_by_power(program, options) else divsteps,
        Builtin.INVERT_VARTIME: divsteps,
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
        table[f"{level}_inv_vartime"] = wrapper(of(program.vartime[f"{level}_inv"]))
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

    table |= {
        "gt_one": wrapper(memcpy),
        "gt_mul": table["fp12_mul"],
        "gt_sqr": wrapper(of("cyclotomic_sqr")),
        "gt_inv": wrapper(of("fp12_conjugate")),
        "gt_is_one": wrapper(table["fp12_equal"]),
        "gt_equal": wrapper(table["fp12_equal"]),
        "gt_to_bytes": wrapper(table["fp12_to_bytes"]),
        "g2_prepare": wrapper(of("g2_prepare")),
        "miller_mul": table["fp12_mul"],
    }

    is_affine = options.coordinates == "affine"
    pair = size(shapes.AFFINE_PAIR if is_affine else shapes.FRESH_PAIR)
    prepared = size(shapes.PREPARED_PAIR)
    projective = (of("load_fresh_pair"), of("miller_fresh"), of("miller_randomize"))
    randomized = frame(size(shapes.FRESH_PAIR), 2 * fp, calls=projective)
    table["pairing_randomized"] = wrapper(randomized, of("final_exponent"))
    for suffix in ("", "_vartime"):
        twins = program.vartime if suffix else {}
        timed = {name: of(twins.get(name, name)) for name in program.vartime}
        final_exponent = timed["final_exponent"]
        load_prepared = wrapper(of("load_argument"), timed["normalize_prepared_pairs"])
        if is_affine:
            load = frame(
                word, calls=(of("start_walk"), of("load_argument"), timed["normalize_affine_pairs"])
            )
            one_loop = mixed_loop = timed["miller_affine"]
        else:
            load = wrapper(of("load_fresh_pair"))
            one_loop, mixed_loop = of("miller_fresh"), of("miller_projective")
        pairing = wrapper(frame(pair, calls=(load, one_loop)), final_exponent)
        in_blocks = frame(
            block * pair,
            block * prepared,
            fp12,
            calls=(load, load_prepared, mixed_loop, of("fp12_mul")),
        )
        product = wrapper(in_blocks, final_exponent)
        batch = (
            frame(block * pair, calls=(load, timed["miller_affine_batch"]))
            if is_affine
            else pairing
        )
        fixed = (load_prepared, of("miller_prepared"), final_exponent)
        table |= {
            f"pairing{suffix}": pairing,
            f"pairing_product{suffix}": product,
            f"pairing_check{suffix}": frame(fp12, calls=(product, wrapper(table["fp12_equal"]))),
            f"pairing_batch{suffix}": wrapper(batch, final_exponent),
            f"pairing_prepared{suffix}": frame(prepared, calls=fixed),
            f"pairing_batch_prepared{suffix}": frame(block * prepared, calls=fixed),
            f"miller_loop{suffix}": wrapper(in_blocks),
            f"final_exponent{suffix}": wrapper(final_exponent),
        }
    return table
