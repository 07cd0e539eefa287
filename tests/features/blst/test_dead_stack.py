"""blst's functions on keys leave nothing of them on the stack."""

from pathlib import Path

import pytest

from tests.support.builds import PROGRAMS, run

CALLS = Path(__file__).parent / "programs" / "dead_stack_calls.h"


@pytest.mark.slow
def test_no_trace_of_a_key_stays_on_the_stack(blst_package, blst_archive, tmp_path):
    names = "-DHEADER=<bls12_381.h>", "-DPREFIX=bls12_381", "-DMACRO_PREFIX=BLS12_381"
    options = "-O1", f"-I{blst_package}/include", f'-DFURTHER_CALLS="{CALLS}"', *names
    run("cc", *options, PROGRAMS / "dead_stack.c", blst_archive, "-o", tmp_path / "dead_stack")
    lines = map(str.split, run(tmp_path / "dead_stack").stdout.splitlines())
    report = {name: (int(differences), int(pieces)) for name, differences, pieces in lines}
    assert min(report["planted"]) > 0
    own = {name: found for name, found in report.items() if name.startswith("blst_")}
    assert "blst_sign_pk_in_g1" in own
    assert {name: found for name, found in own.items() if found != (0, 0)} == {}
