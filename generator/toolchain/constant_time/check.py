"""Checks one path of a package, by whichever method its toolchain allows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ...errors import Refusal
from ...package.options import Options
from ...targets.target import Path as CodePath
from ..build import StepFailed
from ..calls import DEFAULT_PAIRS, Call, public_calls, select_calls
from ..compilers import Toolchain
from . import valgrind, wasm_traces
from .leaks import Leak


@dataclass(frozen=True)
class Report:
    backend: str
    status: Literal["passed", "failed"]
    method: str
    detail: str
    checked: list[str]
    leaks: list[Leak] = field(default_factory=list)
    output: str = ""


def needs_valgrind(toolchain: Toolchain) -> bool:
    return not (toolchain.processor or toolchain.is_sandboxed)


def obstacle(path: CodePath) -> str | None:
    """Why no tool can check a path, if none can."""
    if path.is_beyond_valgrind and not path.has_model:
        return f"valgrind cannot run {path.needs}"
    return None


def chosen_calls(folder: Path, options: Options, path: CodePath, only: Sequence[str]) -> list[Call]:
    """The calls to check. On a vector path, their lists fill the lanes and leave one pair over."""
    count = path.lanes.lanes + 1 if path.lanes else DEFAULT_PAIRS
    calls = public_calls(folder, count, count)
    for pattern in only:
        if not any(call.secrets for call in select_calls(calls, [pattern])):
            reason = "it names only functions that take no secret, or that cannot be checked"
            fix = "Leave it out. docs/security.md lists what is covered."
            raise Refusal(f"--only {pattern!r}", reason, fix)
    return [call for call in select_calls(calls, only) if call.secrets]


def check_path(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, only: Sequence[str] = ()
) -> Report:
    calls = chosen_calls(folder, options, path, only)
    names = [call.name for call in calls]
    method = "valgrind" if needs_valgrind(toolchain) else "traces"
    how = "under valgrind" if needs_valgrind(toolchain) else "by comparing traces"
    if path.has_model:
        how += ", on the lanes' C model and not their machine code"
    try:
        if toolchain.processor:
            from ..emulation.firmware import compile_firmware
            from . import traces

            selecting = toolchain.selecting(options.macro_that_selects(path))
            with compile_firmware(folder, options, selecting) as firmware:
                leaks = traces.find_leaks(firmware, calls)
        elif toolchain.is_sandboxed:
            leaks = wasm_traces.find_leaks(folder, options, path, toolchain, calls)
        else:
            leaks = valgrind.find_leaks(folder, options, path, toolchain, calls)
    except StepFailed as failure:
        return Report(path.name, "failed", method, failure.detail, [], output=failure.output)
    noun = "function" if len(calls) == 1 else "functions"
    verdict = "a secret leaks" if leaks else f"no leak in {len(calls)} {noun}"
    status: Literal["passed", "failed"] = "failed" if leaks else "passed"
    output = "\n".join(map(str, leaks))
    return Report(path.name, status, method, f"{verdict}, {how}", names, leaks, output)
