"""Lay out C with the pinned clang-format, whatever style files lie around."""

import json
import subprocess
from functools import lru_cache

import clang_format

_REMEMBERED_FILES = 1024
_STYLE = {
    "BasedOnStyle": "LLVM",
    "ColumnLimit": 100,
    "IndentWidth": 4,
    "BreakBeforeBraces": "Linux",
    "AllowShortFunctionsOnASingleLine": "None",
    "StatementMacros": ["ROLLED", "UNROLLED"],
    "SortIncludes": "Never",
    "LineEnding": "LF",
    "InsertNewlineAtEOF": True,
}


def format_source(name: str, text: str) -> str:
    """Format a .c or .h file. Any other file, assembly above all, is returned as it is."""
    return _formatted(text) if name.endswith((".c", ".h")) else text


@lru_cache(maxsize=_REMEMBERED_FILES)
def _formatted(text: str) -> str:
    command = [
        clang_format.get_executable("clang-format"),
        f"--style={json.dumps(_STYLE)}",
        # Always this name: it guesses the language of a header, and obeys ignore files by name.
        "--assume-filename=/pairsmith.c",
    ]
    result = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True)
    return result.stdout.decode()
