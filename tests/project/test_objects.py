"""The tests' store of object files never gives one that is out of date."""

import shutil
from pathlib import Path

import pytest

from pairsmith.toolchain.build import temporary_build

FILES = {
    "src/a.c": '#include "near.h"\nint value = NEAR + FAR + FLAG;\n',
    "src/near.h": "#include <far.h>\n#define NEAR 1\n",
    "include/far.h": "#define FAR 1\n",
}


@pytest.fixture
def folder(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "package" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "package" / name).write_text(text)
    return tmp_path / "package"


def compiled(folder, flag="-DFLAG=1"):
    """The object's bytes, and whether it came from the store."""
    with temporary_build(["cc"], folder) as build:
        [made] = map(Path, build.compile([folder / "src/a.c"], flag))
        return made.read_bytes(), made.parent != build.folder


def test_a_copy_is_not_compiled_again(folder, tmp_path):
    first, _ = compiled(folder)
    assert compiled(shutil.copytree(folder, tmp_path / "copy")) == (first, True)
    assert compiled(folder, "-DFLAG=2")[0] != first


@pytest.mark.parametrize("name", FILES)
def test_a_change_of_any_file_that_it_reads_is_seen(folder, name):
    first, _ = compiled(folder)
    (folder / name).write_text(FILES[name].replace("1", "5").replace("+", "-"))
    assert compiled(folder)[0] != first


def test_so_is_one_of_a_header_that_a_macro_names(folder):
    (folder / "src/near.h").write_text("#define NAME <far.h>\n#include NAME\n#define NEAR 1\n")
    first, _ = compiled(folder)
    (folder / "include/far.h").write_text("#define FAR 5\n")
    assert compiled(folder)[0] != first
