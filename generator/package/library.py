"""The header and the sources of a package."""

from collections.abc import Iterable
from dataclasses import replace

from ..curves.curve import Curve
from ..formulas import shapes, walk
from ..formulas.shapes import Shape
from ..ir.inversion import plan_inversion
from ..ir.layout import Layout
from ..ir.program import Program
from ..ir.routines import Routine
from ..ir.statements import Procedure
from ..targets import c_procedures, c_syntax, descriptions
from ..targets.backend import Source
from ..targets.c_syntax import Function
from ..templates import render
from . import prefixes
from .configuration import Configuration, configure, entry_points
from .declarations import declarators
from .options import Options
from .stack import inverts_by_power

_PUBLIC_SHAPES = (
    *shapes.TOWER[1:],
    shapes.G1_AFFINE,
    shapes.G2_AFFINE,
    shapes.G1,
    shapes.G2,
    shapes.NORMAL_LINE,
    shapes.G2_PREPARED,
)
_PRIVATE_SHAPES = (
    shapes.LINE,
    shapes.LINE_PRODUCT,
    shapes.COMPRESSED,
    shapes.NORMAL_ARGUMENT,
    shapes.FRESH_PAIR,
    shapes.AFFINE_PAIR,
    shapes.PREPARED_PAIR,
)


def library_sources(curve: Curve, options: Options) -> dict[str, str]:
    """The public header and the files of src/, by their paths, not yet formatted."""
    configuration = configure(curve, options)
    probe = _render(curve, replace(options, prefix=prefixes.PROBE), configuration)
    prefixes.check_no_clash(options.prefix, probe.values())
    return _render(curve, options, configuration)


def _render(curve: Curve, options: Options, configuration: Configuration) -> dict[str, str]:
    target, prefix = options.target, options.prefix
    program = configuration.program
    layout = program.layout
    common = {
        "prefix": prefix,
        "PREFIX": prefix.upper(),
        "target": target,
        "is_affine": options.coordinates == "affine",
        "twins": {"": {name: name for name in program.vartime}, "_vartime": program.vartime},
        "ram_section": options.ram_section,
        "paths": target.paths,
        "layout": layout,
        "switches": _switches(options),
    }
    sources = [
        Source("internal.h", "internal.h.j2", _internal_values(layout)),
        Source("limbs.c", "limbs.c.j2", {}),
        *_inversion_sources(program, options),
        Source("dispatch.h", "dispatch.h.j2", {}),
        Source("fields.c", "fields.c.j2", _field_values(layout)),
        Source("groups.c", "groups.c.j2", _group_values(curve, layout)),
        Source(
            "pairing.c",
            "pairing.c.j2",
            {"block": configuration.block, "random_bits": curve.p.bit_length() - 1},
        ),
        *_operation_sources(curve, program, options),
        *(Source(f"path_{path.name}.c", "path.c.j2", {"path": path}) for path in target.paths),
        *configuration.kernels.sources,
    ]
    files = {
        f"src/{prefix}_{source.name}": render(
            f"library/{source.template}", **common, **source.values
        )
        for source in sources
    }
    header = render("library/public.h.j2", **common, **_header_values(curve, options))
    return {f"include/{prefix}.h": header, **files}


def _switches(options: Options) -> dict[str, str]:
    """For each path, the preprocessor's condition under which it is compiled, or nothing."""
    paths = options.target.paths
    return {
        path.name: " && ".join(
            f"!defined({options.prefix.upper()}_{slower.disable})"
            for slower in paths[index:]
            if slower.disable
        )
        for index, path in enumerate(paths)
    }


def _structs(chosen: Iterable[Shape], prefix: str, steps: int = 0) -> list[dict[str, object]]:
    def member(field: shapes.Field) -> str:
        type_name = f"{prefix}{'limb' if field.shape is shapes.MASK else field.shape.name}"
        if field.borrowed:
            return f"{'const ' * (not field.is_written)}{type_name} *{field.name};"
        return f"{type_name} {field.name}{f'[{steps}]' * field.per_step};"

    return [
        {
            "name": prefix + shape.name,
            "summary": shape.summary,
            "members": map(member, shape.fields),
        }
        for shape in chosen
    ]


def _header_values(curve: Curve, options: Options) -> dict[str, object]:
    fp_bytes = -(-curve.p.bit_length() // 8)
    encoded = {shape.name.upper(): shape for shape in shapes.TOWER}
    encoded |= {"GT": shapes.FP12, "G1_XY": shapes.G1_AFFINE, "G2_XY": shapes.G2_AFFINE}
    encoded["RANDOM"] = shapes.FP2
    return {
        "curve": curve,
        "constants": declarators(options),
        "final_exponent": options.final_exponent,
        "fast_power": curve.family.fast_power(curve.u),
        "sizes": {name: shape.size * fp_bytes for name, shape in encoded.items()},
        "structs": _structs(_PUBLIC_SHAPES, f"{options.prefix}_", len(walk.schedule(curve))),
        "levels": [shape.name for shape in shapes.TOWER],
    }


def _internal_values(layout: Layout) -> dict[str, object]:
    return {
        "public_types": ["limb", "fp", *(shape.name for shape in _PUBLIC_SHAPES)],
        "structs": _structs(_PRIVATE_SHAPES, ""),
        "modulus": c_syntax.words(layout.split(layout.p), layout.word_bits),
        "is_loose": layout.largest_stored >= layout.p,
    }


def _inversion_sources(program: Program, options: Options) -> list[Source]:
    layout, by_power = program.layout, inverts_by_power(program, options)
    plan = plan_inversion(layout)
    divsteps = {
        "inversion": plan,
        "modulus_digits": c_syntax.words(plan.modulus, layout.word_bits),
        "r_squared_digits": c_syntax.words(plan.r_squared, layout.word_bits),
        "has_constant_time": not by_power,
    }
    power = {
        "exponent": c_syntax.words(layout.split(layout.p - 2), layout.word_bits),
        "exponent_bits": (layout.p - 2).bit_length(),
    }
    sources = [Source("invert.c", "invert.c.j2", divsteps)]
    return sources + [Source("invert_by_power.c", "invert_by_power.c.j2", power)] * by_power


def _field_values(layout: Layout) -> dict[str, object]:
    return {
        "levels": [shape.name for shape in shapes.TOWER],
        "r_squared": c_syntax.initializer(shapes.FP, [layout.radix], layout),
    }


def _group_values(curve: Curve, layout: Layout) -> dict[str, object]:
    g2 = [*curve.g2[0], *curve.g2[1]]
    return {
        "groups": [
            ("g1", "fp", c_syntax.initializer(shapes.G1_AFFINE, curve.g1, layout)),
            ("g2", "fp2", c_syntax.initializer(shapes.G2_AFFINE, g2, layout)),
        ],
        "one": c_syntax.initializer(shapes.FP12, [1] + [0] * 11, layout),
    }


def _operation_sources(curve: Curve, program: Program, options: Options) -> list[Source]:
    """The procedures, and the declarations of all that each path defines."""
    entry_names = {operation.name for operation in entry_points(options)}
    entry_names |= set(program.vartime.values())
    exported = [procedure for procedure in program.procedures if procedure.name in entry_names]
    defined: list[Routine | Procedure] = [*program.kernels, *exported]
    contracts = {k.name: descriptions.kernel_contract(k, program.layout) for k in program.kernels}
    declarations = [
        Function(
            contracts.get(operation.name, [operation.summary]),
            c_syntax.signature(f"ON_PATH({operation.name})", operation.parameters),
        )
        for operation in defined
    ]
    steps = walk.schedule(curve)
    procedures = {
        "steps": steps,
        "step_kinds": list(dict.fromkeys(steps)),
        "constants": [
            c_syntax.definition(constant, program.layout)
            for constant in c_procedures.constants(program.procedures)
        ],
        "functions": [
            c_procedures.function(procedure, is_static=procedure.name not in entry_names)
            for procedure in program.procedures
        ],
    }
    names = [operation.name for operation in defined]
    return [
        Source("operations.h", "operations.h.j2", {"declarations": declarations}),
        Source("short_names.h", "short_names.h.j2", {"names": names}),
        Source("procedures.h", "procedures.h.j2", procedures),
    ]
