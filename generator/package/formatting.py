"""Lay out C with the pinned clang-format, whatever style files lie around."""

import json
import signal
import subprocess
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import clang_format

from ..errors import Refusal
from .jobs.pool import Jobs

COLUMNS = 100
# Found at import, because the search reads sysconfig, whose first use is not safe in threads.
_EXECUTABLE = clang_format.get_executable("clang-format")
_STYLE = {
    "BasedOnStyle": "LLVM",
    "ColumnLimit": COLUMNS,
    "IndentWidth": 4,
    "BreakBeforeBraces": "Linux",
    "AllowShortFunctionsOnASingleLine": "None",
    "StatementMacros": ["ROLLED", "UNROLLED", "UNROLLED_ROW"],
    "SortIncludes": "Never",
    "LineEnding": "LF",
    "InsertNewlineAtEOF": True,
}


def format_all(sources: Mapping[str, str], jobs: Jobs) -> dict[str, str]:
    """Format the files side by side. Threads suffice, since each only waits for a clang-format."""

    def formatted(name: str) -> str:
        return format_source(name, sources[name], jobs)

    longest_first = sorted(sources, key=lambda name: -len(sources[name]))
    with ThreadPoolExecutor(jobs.workers) as threads:
        texts = dict(zip(longest_first, threads.map(formatted, longest_first), strict=True))
    return dict(sorted(texts.items()))


def format_source(name: str, text: str, jobs: Jobs | None = None) -> str:
    """Format a .c or .h file. Any other file, assembly above all, is returned as it is.

    So is a file that turns the formatter off to its end, since that would only cost memory.
    """
    is_laid_out = "/* clang-format off */" in text and "/* clang-format on */" not in text
    if is_laid_out or not name.endswith((".c", ".h")):
        return text
    try:
        return (jobs or Jobs()).run(["format", text], str, partial(_formatted, text))
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refusal(
            name,
            f"clang-format {_failure(error)}, so nothing is written",
            "Check that memory is free, and that the Python package clang-format is intact.",
        ) from None


def _failure(error: OSError | subprocess.CalledProcessError) -> str:
    if isinstance(error, OSError):
        return f"cannot be run ({error.strerror or error})"
    if error.returncode < 0:
        return f"was ended by a signal ({signal.strsignal(-error.returncode)})"
    first_line = error.stderr.decode(errors="replace").strip().partition("\n")[0]
    failure = f"failed with status {error.returncode}"
    return f"{failure} ({first_line})" if first_line else failure


def _formatted(text: str) -> str:
    command = [
        _EXECUTABLE,
        f"--style={json.dumps(_STYLE)}",
        # Always this name: it guesses the language of a header, and obeys ignore files by name.
        "--assume-filename=/pairsmith.c",
    ]
    result = subprocess.run(command, input=text.encode(), capture_output=True, check=True)
    return result.stdout.decode()
