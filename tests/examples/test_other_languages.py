import platform
import shutil

import pytest
from py_ecc.bls import G2Basic

from pairsmith.package.folder.manifest import Sampling

pytestmark = pytest.mark.slow

HOST = {"x86_64": "x86_64", "aarch64": "aarch64"}.get(platform.machine(), "c64")


@pytest.fixture(scope="module")
def transcript():
    key = G2Basic.KeyGen(b"a real seed is 32 secret random bytes")
    return [
        f"key {G2Basic.SkToPk(key).hex()}",
        f"signature {G2Basic.Sign(key, b'two words').hex()}",
        "two words: valid",
        "two words!: invalid",
    ]


@pytest.mark.parametrize(("example", "tools"), [("rust", ["cargo"]), ("python", [])])
def test_it_signs_as_py_ecc_does(example, tools, transcript, package, make, need, tmp_path):
    need(*tools)
    # Both get the library that most tests use. The other examples test the rule that generates one.
    few = Sampling(count=1)
    shared = package("bls12_381", HOST, "curve", sampling=few, features=["bls", "eth"])
    shutil.copytree(shared, tmp_path / HOST)
    output = make(example, "run", f"HOST={HOST}", "MESSAGE=two words", "CFLAGS=-O0 -Wall")
    assert output.splitlines()[-4:] == transcript
