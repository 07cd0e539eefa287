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
from . import valgrind
from .secrets import Leak, checkable


@dataclass(frozen=True)
class Report:
    backend: str
    status: Literal["passed", "failed"]
    method: str
    detail: str
    checked: list[str]
    leaks: list[Leak] = field(default_factory=list)
    output: str = ""


def chosen_calls(folder: Path, options: Options, path: CodePath, only: Sequence[str]) -> list[Call]:
    """On lanes, the lists are long enough for one full batch and one pair that is spread."""
    count = path.lanes.lanes + 1 if path.lanes else DEFAULT_PAIRS
    calls = checkable(select_calls(public_calls(folder, options.prefix, count, count), only))
    if not calls:
        reason = "those functions take no secret, or branch on a status that is public"
        raise Refusal(f"--only {' '.join(only)!r}", reason, "Name others, such as pairing.")
    return calls


def check_path(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, only: Sequence[str] = ()
) -> Report:
    calls = chosen_calls(folder, options, path, only)
    names = [call.name for call in calls]
    method = "traces" if toolchain.processor else "valgrind"
    how = "by comparing traces" if toolchain.processor else "under valgrind"
    how += ", on the lanes' C model" * bool(path.lanes)
    try:
        if toolchain.processor:
            from ..emulation.firmware import compile_firmware
            from . import traces

            with compile_firmware(folder, options, toolchain) as firmware:
                leaks = traces.find_leaks(firmware, calls)
        else:
            leaks = valgrind.find_leaks(folder, options, path, toolchain, calls)
    except StepFailed as failure:
        return Report(path.name, "failed", method, failure.detail, [], output=failure.output)
    verdict = "not constant time" if leaks else f"{len(calls)} functions are constant time"
    status: Literal["passed", "failed"] = "failed" if leaks else "passed"
    output = "\n".join(map(str, leaks))
    return Report(path.name, status, method, f"{verdict}, {how}", names, leaks, output)
