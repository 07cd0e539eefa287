"""How far a pairing on the MULX/ADX path is from the time of its multiplications alone."""

import json
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from .tools import WORKERS, run

PAIRSMITH = Path(sysconfig.get_path("scripts"), "pairsmith")


def counts(curve: str) -> tuple[int, int]:
    """The products and the reductions of one pairing."""
    report = json.loads(run(PAIRSMITH, "cost", curve, "--target=x86_64", "--pairs=1", "--json"))
    parts = report["miller_loops"][0]["projective"], report["formulas"]["final_exponent"]
    products = sum(part["products"] + part["squarings"] for part in parts)
    return products, sum(part["reductions"] for part in parts)


def measure(curve: str, folder: Path) -> tuple[int, list[float]]:
    """The limbs of p, and the nanoseconds of a product, a reduction and a pairing."""
    run(PAIRSMITH, "generate", curve, "--target=x86_64", "--prefix=p", "-o", folder)
    kernels = folder / "src/p_kernels_adx.S"
    others = [source for source in sorted(folder.glob("src/*.[cS]")) if source != kernels]
    names = ["-DHEADER=<p.h>", "-DPREFIX=p", "-DP_NO_AVX512", f'-DKERNELS="{kernels}"']
    program = folder / "floor"
    workers = [WORKERS / "floor.c", WORKERS / "floor.S"]
    run("cc", "-O2", f"-I{folder}/include", *names, *workers, *others, "-o", program)
    header = (folder / "include/p.h").read_text()
    fp_bytes = int(header.partition("#define P_FP_BYTES")[2].split()[0])
    return -(-fp_bytes // 8), list(map(float, run(program).split()))


@click.command()
@click.argument("curves", nargs=-1, required=True)
def main(curves: tuple[str, ...]) -> None:
    """Print a table for CURVES, which are presets or parameter files."""
    headings = ("Curve", "Products", "Reductions", "Those alone, µs", "Pairing, µs", "Ratio")
    click.echo(f"| {' | '.join(headings)} | ns per limb product |")
    click.echo("|---" * (len(headings) + 1) + "|")
    for curve in curves:
        products, reductions = counts(curve)
        with TemporaryDirectory() as folder:
            limbs, (product, reduction, pairing) = measure(curve, Path(folder))
        floor = products * product + reductions * reduction
        per_limb = pairing / ((products + reductions) * limbs**2)
        click.echo(
            f"| `{curve}` | {products:,} | {reductions:,} | {floor / 1000:.0f} "
            f"| {pairing / 1000:.0f} | {pairing / floor:.2f} | {per_limb:.2f} |"
        )


if __name__ == "__main__":
    main()
