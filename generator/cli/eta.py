"""What `curves`, `validate` and `cost` report of a curve in characteristic 2 or 3."""

import click

from ..curves.eta import polynomials
from ..curves.eta.curve import BROKEN, EtaCurve
from ..curves.presets import eta_catalogue
from ..package.options import Options
from .output import print_json, print_table, security_report


def preset_reports() -> list[dict[str, object]]:
    return [
        {
            "name": preset.name,
            "family": preset.parameters.family.name,
            "m": preset.parameters.m,
            "polynomial": polynomials.spell(preset.parameters.polynomial or ()),
            "p_bits": preset.p_bits,
            "r_bits": preset.r_bits,
            "b": preset.parameters.b,
            "security": security_report(BROKEN),
            "aliases": preset.aliases,
        }
        for preset in eta_catalogue()
    ]


def print_presets() -> None:
    click.echo("\nInsecure, and for study only:")
    columns = ("name", "family", "p_bits", "r_bits", "b", "polynomial")
    rows = ([report[key] for key in columns] for report in preset_reports())
    print_table(("name", "family", "q", "r", "b", "polynomial"), rows)


def orders(curve: EtaCurve) -> dict[str, int]:
    return {"p": curve.p, "q": curve.q, "r": curve.r, "h": curve.cofactor}


def values(curve: EtaCurve) -> dict[str, object]:
    x, y = curve.generator
    return {
        "family": curve.family.name,
        "m": curve.m,
        "polynomial": polynomials.spell(curve.polynomial),
        "curve": curve.family.equation,
        "b": curve.b,
        "r": hex(curve.r),
        "h": curve.cofactor,
        "g1.x": hex(x),
        "g1.y": hex(y),
        "security": f"none ({curve.security.source})",
    }


def print_kernel_calls(curve: EtaCurve, options: Options, as_json: bool) -> None:
    """They are the same on every target. A product of pairings shares only a final exponent."""
    from ..package.eta.cost import kernel_calls

    formulas = kernel_calls(curve, options)
    if as_json:
        print_json({"curve": curve.name, "target": options.target.name, "formulas": formulas})
        return
    click.echo(f"Calls of the kernels of Fp for {curve.name}.\n")
    rows = [(name, *counts.values()) for name, counts in formulas.items()]
    print_table(["Formula", *formulas["pairing"]], rows)
