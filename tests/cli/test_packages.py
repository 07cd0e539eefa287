"""generate, regenerate and kat, on a real package."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest

SMALL = ["generate", "bn158", "--target", "c64", "--features", "pairing", "--allow-insecure"]
COMMAND = [sys.executable, "-m", "pairsmith"]
HEADER = "include/bn158.h"


def append(path, text):
    path.write_text(path.read_text() + text)


def edit_manifest(folder, change):
    path = folder / "pairsmith.json"
    document = json.loads(path.read_text())
    change(document)
    path.write_text(json.dumps(document))


@pytest.mark.slow
def test_another_process_folder_and_locale_give_the_same_bytes(out, tmp_path, snapshot):
    other = tmp_path / "a folder" / "é"
    environment = os.environ | {"PYTHONHASHSEED": "123", "LC_ALL": "C", "TZ": "Asia/Tokyo"}
    result = subprocess.run(
        [*COMMAND, *SMALL, "-qo", other], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert snapshot(other) == snapshot(out)
    # --quiet leaves only the warning.
    assert result.stderr.startswith("warning: bn158") and result.stderr.count("\n") == 1


def test_every_file_says_where_it_came_from(out, snapshot):
    files = snapshot(out)
    manifest = json.loads(files.pop("pairsmith.json"))
    assert manifest["files"].keys() == files.keys()
    assert manifest["format"] == 2
    assert {"clang-format", "passagemath-schemes"} <= manifest["tools"].keys()
    version = manifest["generator"]["version"]
    for name, content in files.items():
        head = content.decode()[:300]
        for words in (version, "bn158", "SPDX-License-Identifier: MIT", "pairsmith regenerate"):
            assert words in head, name


def test_new_options_replace_the_old_package(pairsmith, out):
    (out / "src/mine.c").write_text("mine")
    existing_values = [
        "--features",
        "pairing",
        "--optimize",
        "speed",
        "--coordinates",
        "projective",
    ]
    changes = ["--prefix", "Other", "--final-exponent", "exact"]
    result = pairsmith(*SMALL, "-o", out, *existing_values, *changes, "--json")
    assert HEADER in result.json["removed"]
    assert os.listdir(out / "include") == ["Other.h"]
    assert (out / "src/mine.c").read_text() == "mine"
    assert json.loads((out / "pairsmith.json").read_text())["options"]["final_exponent"] == "exact"


def test_the_options_for_firmware_reach_the_package(pairsmith, tmp_path):
    firmware = "--target", "cortex-m4", "--optimize", "size", "--ram-section", ".text.fast"
    limits = "--max-stack", 8000, "--coordinates", "affine"
    assert pairsmith(*SMALL, "-o", "out", *firmware, *limits).status == 0
    options = json.loads((tmp_path / "out/pairsmith.json").read_text())["options"]
    assert (options["max_stack"], options["coordinates"]) == (8000, "affine")
    assert '".text.fast"' in (tmp_path / "out/src/bn158_kernels.S").read_text()


@pytest.mark.usefixtures("shared_cache")
def test_a_hand_edit_is_shown_kept_and_then_discarded(pairsmith, out, tmp_path, snapshot):
    pristine = snapshot(out)
    append(out / HEADER, "/* my patch */\n")
    (out / "Makefile").write_bytes(pristine["Makefile"].replace(b"\n", b"\r\n"))
    patched = snapshot(out)

    check = pairsmith("regenerate", out, "--check")
    assert check.status == 1
    assert f"{HEADER}: edited by hand" in check.out
    assert "-/* my patch */" in check.out
    assert f"--- {HEADER} (in the folder)\n    +++ {HEADER} (regenerated)" in check.out
    assert '"Regenerating" in the package\'s README.md' in check.out
    assert "Makefile" not in check.out

    assert pairsmith("regenerate", out).status == 2
    copied = pairsmith("regenerate", out, "-o", "fresh")
    assert copied.status == 0 and "no pristine copy" not in copied.err
    assert snapshot(tmp_path / "fresh") == pristine
    assert snapshot(out) == patched

    assert pairsmith("regenerate", out, "--force").status == 0
    assert snapshot(out) == pristine


@pytest.mark.usefixtures("shared_cache")
def test_a_copy_by_another_build_of_the_same_version_draws_a_warning(pairsmith, out, monkeypatch):
    monkeypatch.setattr("pairsmith.package.documents.scaffolding.TOLERANCE_PERCENT", 999)
    monkeypatch.setattr("pairsmith.package.contents.source_hash", lambda: "sha256:" + "ab" * 32)
    result = pairsmith("regenerate", out, "-o", "fresh", "--json")
    assert result.status == 0 and result.json
    assert "warning: fresh is no pristine copy" in result.err and "another build" in result.err
    assert "and not abababababab" in result.err


def test_kat_changes_only_the_tests_and_records_its_seed(pairsmith, out, snapshot):
    append(out / HEADER, "/* my patch */\n")
    before = snapshot(out)
    assert pairsmith("kat", out, "--seed", 99, "--count", 2).status == 0
    after = snapshot(out)
    changed = {name.partition("/")[0] for name in before if after[name] != before[name]}
    assert changed == {"tests", "pairsmith.json"}
    assert json.loads(after["pairsmith.json"])["tests"] == {"seed": 99, "count": 2}

    drift = pairsmith("regenerate", out, "--check", "--json").json["drift"]
    assert [(each["path"], each["cause"]) for each in drift] == [(HEADER, "edited")]


def test_kat_exports_json_and_changes_nothing_else(pairsmith, out, tmp_path, snapshot):
    before, file = snapshot(out), tmp_path / "new/vectors.json"
    export = "kat", out, "--seed", 5, "--count", 1, "--export"
    assert pairsmith(*export, file).status == 0
    assert pairsmith(*export, "-").out == file.read_text()
    assert json.loads(file.read_text())["tests"] == {"seed": 5, "count": 1}

    file.write_text("mine")
    for name in (file, file / "below.json", tmp_path, ""):
        assert pairsmith(*export, name).status == 2
    assert file.read_text() == "mine" and snapshot(out) == before


def test_kat_does_not_mix_two_versions(pairsmith, out, monkeypatch):
    monkeypatch.setattr("pairsmith.cli.shared.__version__", "99.0")
    result = pairsmith("kat", out)
    assert result.status == 2
    assert "pairsmith regenerate" in result.err


@pytest.mark.slow
@pytest.mark.usefixtures("shared_cache")
def test_an_option_edited_in_the_manifest_is_applied(pairsmith, out):
    edit_manifest(out, lambda manifest: manifest["options"].update(prefix="renamed"))
    assert pairsmith("regenerate", out).status == 0
    assert os.listdir(out / "include") == ["renamed.h"]
    assert pairsmith("regenerate", out, "--check").status == 0


def test_the_manifests_parameters_are_proved_again(pairsmith, out, snapshot):
    edit_manifest(out, lambda manifest: manifest["parameters"].update(twist="M"))
    before = snapshot(out)
    result = pairsmith("regenerate", out, "--force")
    assert result.status == 2
    assert "pairsmith.json" in result.err and "twist" in result.err
    assert snapshot(out) == before


@pytest.mark.parametrize("stage", [b"Loading Sage", b"Lowering"])
def test_a_terminal_shows_progress_and_ctrl_c_is_quiet(out, snapshot, stage):
    before = snapshot(out)
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*COMMAND, "generate", "bls12_638", "-o", out],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    shown, interrupted = b"", False
    try:
        while chunk := os.read(screen, 4096):
            shown += chunk
            if not interrupted and shown.count(stage) > 2:
                process.send_signal(signal.SIGINT)
                interrupted = True
    except OSError:  # Linux's way to say that the terminal was closed.
        pass
    os.close(screen)
    assert process.wait() == 130
    assert b"Interrupted" in shown and b"Traceback" not in shown
    assert snapshot(out) == before


SWALLOWS_CTRL_C = """
import os, signal, sys, time

class Importer:
    def find_spec(self, name, path, target=None):
        if name == "sage.rings.integer":
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(0.2)
            except KeyboardInterrupt:
                pass

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Importer())
from pairsmith.cli.main import main
main()
"""


def test_no_module_of_sage_can_swallow_a_ctrl_c():
    command = [sys.executable, "-c", SWALLOWS_CTRL_C, "validate", "bn158"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (130, "")
