"""Object files that the commands compile, kept so that no test compiles the same one again.

Many tests run `verify` or `bench` on a copy of one package, with one file changed or none.
"""

import functools
import hashlib
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

_INCLUDE = re.compile(rb"^[ \t]*#[ \t]*include[ \t]*(?:[\"<]([^\">]+)|\w)", re.MULTILINE)
_NAMES_A_FILE = re.compile(r"-I$|-i|@|--?specs|-B")
"""Flags that bring in files which the key would lack."""


def remembering(compile_sources, store):
    """`Compilation.compile`, with its objects kept under the folder `store`."""

    def compile_the_new_ones(build, sources, *flags):
        keys = _keys([*build.command, *flags], sources)
        found = {
            source: next((store / key).iterdir())
            for source, key in keys.items()
            if (store / key).is_dir()
        }
        new = [source for source in sources if source not in found]
        for source, made in zip(new, compile_sources(build, new, *flags), strict=True):
            found[source] = made
            if source in keys:
                _keep(made, store / keys[source])
        return [str(found[source]) for source in sources]

    return compile_the_new_ones


def _keys(command, sources):
    """For each source, a hash of the command, its text and its headers, wherever they lie."""
    program = shutil.which(command[0])
    if not program or any(map(_NAMES_A_FILE.match, command)):
        return {}
    folders = [Path(word[2:]) for word in command if word.startswith("-I")]
    words = [Path(program).resolve(), *(word for word in command if not word.startswith("-I"))]

    @functools.cache
    def read(file):
        text = file.read_bytes()
        return (file.name, hashlib.sha256(text).digest()), _INCLUDE.findall(text)

    keys = {}
    for source in sources:
        files = [source.resolve()]
        for file in files:
            for name in read(file)[1]:
                places = (folder / name.decode() for folder in (file.parent, *folders))
                headers = (place.resolve() for place in places if place.is_file())
                files += (header for header in headers if header not in files)
        # A header that a macro names cannot be followed.
        if all(all(read(file)[1]) for file in files):
            described = repr([words, [read(file)[0] for file in files]])
            keys[source] = hashlib.sha256(described.encode()).hexdigest()
    return keys


def _keep(made, entry):
    """Another worker sees the whole entry or none, since a rename is atomic."""
    draft = Path(tempfile.mkdtemp(dir=entry.parent))
    with suppress(OSError):
        shutil.copy(made, draft)
        draft.rename(entry)
