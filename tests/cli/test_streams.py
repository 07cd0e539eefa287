"""The exit status is true whatever becomes of standard output and error."""

import os
import subprocess
import sys

import pytest

from pairsmith.package.folder.manifest import read_manifest

FULL, CLOSED = ">/dev/full", ">&-"


def shell(arguments, redirection="", **keywords):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "pairsmith"]
    keywords.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run([*command, *arguments], stderr=subprocess.PIPE, text=True, **keywords)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@pytest.fixture
def unread_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.fixture(autouse=True)
def needs_a_full_device():
    if not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")


@pytest.mark.parametrize(
    ("arguments", "redirection", "cause"),
    [
        (["curves"], CLOSED, "Bad file descriptor"),
        (["targets", "--json"], FULL, "No space left"),
        (["--help"], FULL, "No space left"),
    ],
)
def test_a_listing_that_is_lost_has_failed(arguments, redirection, cause):
    done = shell(arguments, redirection)
    assert done.returncode == 2
    assert done.stderr.startswith(f"error: standard output: {cause}")


def test_a_reader_may_leave_early(unread_pipe):
    done = shell(["curves"], stdout=unread_pipe)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("redirection", [f"2{FULL}", f"2{CLOSED}", f"<&- 2{CLOSED}"])
def test_a_refusal_needs_no_standard_error(redirection):
    done = shell(["validate", "no_such_curve"], redirection)
    assert (done.returncode, done.stdout) == (2, "")


def test_a_failed_check_stays_one(out):
    (out / "src/a.c").write_text("#error planted\n")
    done = shell(["verify", out], FULL)
    assert done.returncode == 1 and "The report is lost" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("redirection", [f"{FULL} 2{FULL}", f"<&- {CLOSED} 2{CLOSED}", "2>&1"])
@pytest.mark.usefixtures("shared_cache")
def test_a_command_that_wrote_its_files_has_succeeded(out, redirection, unread_pipe):
    done = shell(["kat", out, "--seed=5", "--count=1"], redirection, stdout=unread_pipe)
    assert (done.returncode, read_manifest(out).sampling.seed) == (0, 5)


def test_a_path_outside_the_encoding_is_escaped(out):
    folder = out.rename(out.with_name("\N{SNOWMAN}"))
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    done = shell(["bench", folder, "--only=fp_add", "--cflags=-O0"], env=environment)
    assert done.returncode == 0 and r"\u2603" in done.stdout
