"""Natively: valgrind takes the secrets for undefined, and reports what depends on them."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from ...errors import Refusal
from ...package.options import Options
from ...targets.target import Path as CodePath
from ...templates import render
from ..build import StepFailed, path_build, run, sources_in
from ..calls import Call, driver_source
from ..compilers import Toolchain
from .leaks import Kind, Leak

_LINE_NUMBERS = "-gdwarf-4"
"""Debug information changes no instruction. Older valgrinds cannot read clang's DWARF 5."""
_CHECK = "check_"
"""The start of the name of the driver's function for each call."""
_KINDS: dict[str, Kind] = {"UninitCondition": "branch", "UninitValue": "address"}


def require_valgrind(toolchain: Toolchain) -> None:
    if toolchain.runner:
        reason, fix = "valgrind runs only this machine's own programs", "Use a native compiler."
    elif not shutil.which("valgrind"):
        reason, fix = "valgrind is not installed", "Install it, with its headers."
    else:
        return
    raise Refusal("--constant-time", reason, f"{fix} Or compare traces, with --emulate TARGET.")


def find_leaks(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, calls: Sequence[Call]
) -> list[Leak]:
    model = [f"-D{options.prefix.upper()}_LANE_MODEL"] if path.has_model else []
    with path_build(folder, options, path, toolchain, _LINE_NUMBERS, *model) as build:
        sources = sources_in(folder / "src")
        # Valgrind runs instructions that its CPUID denies, so the choice of path is replaced.
        chooser = folder.absolute() / "src" / f"{options.prefix}_cpu.c"
        objects = build.compile([source for source in sources if source != chooser])
        answers = {
            question: each == path or not each.is_beyond_valgrind
            for each in options.target.paths[:-1]
            for question in (each.name, *each.other_questions)
        }
        # Valgrind lacks the instructions for SHA-256 of x86, so the plain C stands in for them.
        answers |= {"sha": False} if options.target.sha256 else {}
        text = driver_source("toolchain/inputs.h.j2", folder, calls) + render(
            "toolchain/secrets.c.j2",
            prefix=options.prefix,
            checks={_CHECK + call.name: call for call in calls},
            answers=answers if chooser in sources else {},
        )
        program = build.link("secrets", objects + build.compile_text("secrets.c", text, "-O0"))
        report = build.folder / "report.xml"
        flags = "--error-limit=no", "--num-callers=64", "--leak-check=no", "--xml=yes"
        try:
            run(["valgrind", *flags, f"--xml-file={report}", program], "valgrind's run failed")
        except StepFailed as failure:
            if "unhandled instruction" not in failure.output:
                raise
            raise Refusal(
                f"--cflags {shlex.join(toolchain.flags)!r}",
                "the build holds an instruction that valgrind lacks, such as one of AVX-512",
                "Leave out -march=native, or add -mno-avx512f.",
            ) from None
        return _leaks(ElementTree.parse(report).getroot())


def _leaks(report: ElementTree.Element) -> list[Leak]:
    """The leaks in the report. Valgrind merges equal stacks, so a later call may go unnamed."""
    leaks = []
    for error in report.iter("error"):
        frames = error.findall("stack[1]/frame")
        names = [frame.findtext("fn", "?") for frame in frames]
        call = next((name for name in reversed(names) if name.startswith(_CHECK)), "")
        kind = _KINDS.get(error.findtext("kind", ""))
        if kind is None:
            what = error.findtext("what", "")
            raise StepFailed(f"valgrind found another fault in {names[0]}", what)
        file, line = frames[0].findtext("file"), frames[0].findtext("line")
        culprit = f"{names[0]} ({file}:{line})" if file else names[0]
        leaks.append(Leak(call.removeprefix(_CHECK) or "?", kind, culprit))
    return list(dict.fromkeys(leaks))
