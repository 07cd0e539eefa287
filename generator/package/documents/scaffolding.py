"""The files around a package's code: its build files, README and licence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ... import __version__
from ...api.c import Spelling
from ...api.model import Api
from ...api.reference import Reference
from ...curves.curve import Curve
from ...templates import exists, render
from ..flash import TOLERANCE_PERCENT
from ..folder.layout import SCAFFOLDING, TESTS
from ..folder.manifest import MANIFEST_NAME
from ..library import Library
from ..options import Options
from ..options.prefixes import system_clash
from .description import readme_description

_EXPORTS = "exports.def"
_CMAKE_BUILD_TYPES = {"-O2": "RelWithDebInfo", "-Os": "MinSizeRel"}


@dataclass(frozen=True)
class _PathBuild:
    """How to build the library so that it takes one path."""

    name: str
    needs: str
    macro: str | None
    slower: list[str]
    """The paths that it may fall back on."""


_LIBRARY = _PathBuild("library", "", None, [])
"""The build without any macro, where the tests of the fastest path need one."""


@dataclass(frozen=True)
class Documentation:
    """What the README and pkg-config say of the curve."""

    summary: str
    template: str
    values: Mapping[str, object]


def document(curve: Curve, options: Options) -> Documentation:
    values = readme_description(curve, options.features)
    return Documentation(f"The optimal ate pairing on {curve.name}", "package/README.md.j2", values)


def _with_macros(text: str, prefix: str) -> str:
    """A target's advice, with each compiler option as this package spells it."""
    return re.sub(r"-D<PREFIX>(\w+)", rf"`-D{prefix.upper()}\1`", text)


def _fragments(options: Options, build_file: str) -> dict[str, str]:
    """For each feature that adds to that build file, the template of its part."""
    templates = {name: f"library/{name}/{build_file}.j2" for name in options.features}
    return {name: template for name, template in templates.items() if exists(template)}


def scaffold(
    library: Library, api: Api, options: Options, code: Sequence[str], readme: Documentation
) -> dict[str, str]:
    """`code` names the package's other files. They are listed, so that a user's are left out."""
    paths = [path for path in options.target.paths if path.name in library.paths]
    compiled = [name for name in code if name.endswith((".c", ".S"))]
    assembly = [name for name in compiled if name.endswith(".S")]
    cross, sandbox = options.target.cross, options.target.sandbox
    has_windows = not sandbox and not (assembly and options.target.is_elf_only)
    own_files = [*SCAFFOLDING, _EXPORTS] if has_windows else [*SCAFFOLDING]
    builds = [
        _PathBuild(
            name=path.name,
            needs=path.needs,
            macro=options.macro_that_selects(path) if index or path.runs_everywhere else None,
            slower=[other.name for other in paths[index + 1 :]],
        )
        for index, path in enumerate(paths)
    ]
    scripts = [sandbox.script] if sandbox else []
    values = {
        "api": api,
        "sizes": api.sizes,
        "reference": Reference(Spelling(options.prefix)),
        "stack_bytes": library.stack_bytes,
        "foreign_stack_bytes": library.foreign_stack_bytes,
        "flash_bytes": library.flash_bytes,
        "joint_flash_bytes": library.joint_flash_bytes,
        "joint_stack_bytes": max(library.stack_bytes[name] for name in library.flash_bytes),
        "for_size": library.for_size,
        "flash_tolerance": TOLERANCE_PERCENT,
        "other_files": [*own_files, *scripts, MANIFEST_NAME],
        "options": options,
        "prefix": options.prefix,
        "PREFIX": options.prefix.upper(),
        "sources": [name for name in compiled if not name.startswith(TESTS)],
        "test_sources": [name for name in compiled if name.startswith(TESTS)],
        "headers": [name for name in code if name not in compiled and not name.startswith(TESTS)],
        "test_headers": [name for name in code if name not in compiled and name.startswith(TESTS)],
        "vector_paths": [path for path in paths if path.is_vector],
        "system_clash": system_clash(options.prefix),
        "caution": _with_macros(options.target.caution, options.prefix),
        "assumptions": [path.assume for path in paths]
        if options.target.probe and paths[1:]
        else [],
        "version": __version__,
        "cross": cross,
        "sandbox": sandbox,
        "lacks_libc": cross is not None and cross.is_freestanding,
        "is_bare_metal": options.target.is_bare_metal,
        "optimization_flag": options.optimization_flag,
        "cmake_build_type": _CMAKE_BUILD_TYPES[options.optimization_flag],
        "has_assembly": bool(assembly),
        "assembly": assembly,
        "has_windows": has_windows,
        "pkg_config": [
            f"Name: {options.prefix}",
            f"Description: {readme.summary}",
            f"Version: {__version__}",
            "Cflags: -I${includedir}",
            f"Libs: -L${{libdir}} -l{options.prefix}",
        ],
        "make_fragments": _fragments(options, "Makefile"),
        "cmake_fragments": _fragments(options, "CMakeLists.txt"),
        "paths": builds,
        "library_build": _LIBRARY if builds[0].macro else builds[0],
    }
    templates = {name: f"package/{name}.j2" for name in own_files}
    templates |= {name: f"package/{name}" for name in scripts}
    templates["README.md"] = readme.template
    return {name: render(each, **values, **readme.values) for name, each in templates.items()}
