"""Every file of a package, finished, and the manifest that describes them. This loads Sage."""

from collections.abc import Mapping
from importlib.metadata import version

from .. import __version__
from ..curves.curve import Curve
from ..curves.parameters import to_mapping
from ..errors import Refusal
from .constants import check_names_are_free, constant_sources
from .formatting import format_source
from .known_answers import test_sources
from .library import library_sources
from .manifest import Manifest, Sampling, digest
from .options import Options
from .provenance import with_head
from .scaffolding import scaffolding_sources

_TOOLS = ("clang-format", "Jinja2", "networkx", "passagemath-pari", "passagemath-schemes")
_DEFAULT_SAMPLING = Sampling()


def package_files(
    curve: Curve, options: Options, sampling: Sampling = _DEFAULT_SAMPLING
) -> dict[str, str]:
    """The text of every file but the manifest, by its path in the package."""
    constants = constant_sources(curve, options)
    code = library_sources(curve, options)
    check_names_are_free(options, code)
    code |= constants
    code |= test_sources(curve, options, sampling.seed, sampling.count)
    _check_header_is_not_hidden(code, options)
    return _finish(curve, code | scaffolding_sources(curve, options, sorted(code)))


def known_answer_files(curve: Curve, options: Options, sampling: Sampling) -> dict[str, str]:
    """The part of `package_files` under tests/."""
    return _finish(curve, test_sources(curve, options, sampling.seed, sampling.count))


def make_manifest(
    curve: Curve,
    options: Options,
    sampling: Sampling,
    files: Mapping[str, str],
    kept: Mapping[str, str] | None = None,
) -> Manifest:
    """Describe `files`, beside the digests of any that are `kept` from an earlier run."""
    return Manifest(
        version=__version__,
        tools={tool: version(tool) for tool in _TOOLS},
        parameters=to_mapping(curve),
        options=options,
        sampling=sampling,
        files={**(kept or {}), **{name: digest(text.encode()) for name, text in files.items()}},
    )


def _finish(curve: Curve, sources: Mapping[str, str]) -> dict[str, str]:
    return {
        name: with_head(name, format_source(name, sources[name]), curve.name)
        for name in sorted(sources)
    }


def _check_header_is_not_hidden(code: Mapping[str, str], options: Options) -> None:
    header = f"{options.prefix.lower()}.h"
    for name in (f"src/{header}", f"tests/{header}"):
        if name in code:
            raise Refusal(
                f"prefix {options.prefix!r}",
                f"the package's own {name} would hide the public header",
                "Give another with --prefix, such as my_curve.",
            )
