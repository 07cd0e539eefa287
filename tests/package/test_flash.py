"""The README's modelled flash, against what GCC and its linker make of each call."""

import re

import pytest

from pairsmith.cli.building import toolchain_for
from pairsmith.package.folder.manifest import Sampling, read_manifest
from pairsmith.targets import TARGETS
from pairsmith.toolchain.build import sources_in, temporary_build
from pairsmith.toolchain.emulation.firmware import compile_firmware

from tests.support.builds import run

slow, exhaustive = pytest.mark.slow, pytest.mark.exhaustive
FEW = {"sampling": Sampling(count=1)}
PACKAGES = [
    pytest.param("bn158", "c64", {}),
    pytest.param("bls12_381", "cortex-m4", FEW, marks=slow),
    pytest.param(
        "bls12_381",
        "cortex-m33",
        FEW | {"optimize": "size", "features": ("bls", "eth")},
        marks=slow,
    ),
    pytest.param("bn158", "x86_64", {}, marks=slow),
    pytest.param("eta3_97", "c32", FEW | {"features": ("groups",)}, marks=slow),
    pytest.param("eta2_233", "leon2-ise", FEW | {"features": ("groups",)}, marks=exhaustive),
    *(
        pytest.param(
            "bn190", target, FEW | {"optimize": profile, "features": ("bls",)}, marks=exhaustive
        )
        for target in TARGETS
        for profile in ("speed", "size")
    ),
]


def linked_under_emulation(folder, options, programs):
    emulated = "cortex-m4" if options.target.is_portable else options.target.name
    toolchain = toolchain_for(options, None, None, emulate=emulated)
    with compile_firmware(folder, options, toolchain) as firmware:
        return [firmware.function_alone(*calls).flash_bytes for calls in programs]


def linked_on_x86_64(folder, options, programs):
    flags = (options.optimization_flag, f"-D{options.prefix.upper()}_NO_AVX2")
    with temporary_build(["gcc", *flags], folder) as build:
        sources = sources_in(folder / "src")
        objects = build.compile(sources, "-ffunction-sections", "-fdata-sections")
        for calls in programs:
            roots = [f"-Wl,-e,{calls[0]}", *(f"-Wl,-u,{call}" for call in calls)]
            bare = ("-static", "-nostdlib", "-Wl,--gc-sections,--unresolved-symbols=ignore-all")
            sizes = run("size", "-A", build.link("program", [*bare, *roots, *objects])).stdout
            yield sum(map(int, re.findall(r"^\.(?:text|rodata) +(\d+)", sizes, re.MULTILINE)))


@pytest.mark.parametrize(("curve", "target", "choices"), PACKAGES)
def test_each_figure_is_as_near_as_the_readme_says(package, need, curve, target, choices):
    is_native = target in ("c64", "x86_64")
    cross = TARGETS[target].cross or TARGETS["cortex-m4"].cross
    need("gcc" if is_native else f"{cross.triple}-gcc", x86_64=is_native)
    folder = package(curve, target, **choices)
    readme = (folder / "README.md").read_text()
    rows = re.findall(r"^\| (?:`(\w+)`|All of these.*?) \| (\d+) \| \d+ \|$", readme, re.MULTILINE)
    calls = [name for name, _ in rows[:-1]]
    assert f"{curve}_pairing" in calls

    link = linked_on_x86_64 if is_native else linked_under_emulation
    linked = link(folder, read_manifest(folder).options, [*([name] for name in calls), calls])
    errors = {
        name: round(100 * (int(modelled) / real - 1))
        for (name, modelled), real in zip(rows, linked, strict=True)
    }
    print(curve, target, choices.get("optimize"), min(errors.values()), max(errors.values()))
    assert max(map(abs, errors.values())) <= int(re.search(r"within (\d+)%", readme)[1]), errors
