import json
import shutil
from dataclasses import dataclass

import pytest

from pairsmith.cli.main import run


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def pairsmith(capsys, tmp_path, monkeypatch):
    """Run a command line in an empty folder, in this process so that Sage loads only once."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return invoke


@pytest.fixture
def out(package, tmp_path):
    """A copy of a small package, for the test to change."""
    return shutil.copytree(package("bn158", "c64"), tmp_path / "out")


@pytest.fixture
def snapshot():
    """`snapshot(folder)` is the content of each file in it."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
