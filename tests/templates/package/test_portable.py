"""The portable C on WebAssembly and on big-endian machines."""

from importlib.resources import files

import pytest

from tests.support.builds import cases, require, run
from tests.support.packages import passing_paths

pytestmark = pytest.mark.slow

WASI = files("pairsmith") / "templates/package/run-wasi.mjs"


@pytest.mark.parametrize("target", cases(slow=["c64"], exhaustive=["c32"]))
def test_webassembly_under_node(target, whole, make, tmp_path):
    """tests/targets/wasm has 32-bit limbs there."""
    require("clang", "wasm-ld", "llvm-ar", "node")
    output = make(
        whole(target),
        "test",
        CC="clang --target=wasm32-wasi",
        AR="llvm-ar",
        LDFLAGS="-Wl,--stack-first,-z,stack-size=1048576",
        RUNNER=f"node --no-warnings --experimental-wasi-unstable-preview1 {WASI}",
    )
    assert passing_paths(output) == ["portable"]

    # A runtime's product of 128 bits need not take constant time.
    listing = "llvm-nm", "--undefined-only", "--just-symbol-name", tmp_path / "build/libbn158.a"
    needed = {name for name in run(*listing).stdout.split() if not name.startswith("bn158_")}
    assert needed - {"__stack_pointer", "__indirect_function_table"} <= {"memcpy", "memset"}


def test_64_bit_limbs_on_a_big_endian_machine(whole, make):
    """tests/templates/library has c32 on a 32-bit one."""
    require("powerpc64-linux-gnu-gcc", "qemu-ppc64")
    tools = {"CC": "powerpc64-linux-gnu-gcc", "AR": "powerpc64-linux-gnu-ar"}
    output = make(whole("c64"), "test", **tools, LDFLAGS="-static", RUNNER="qemu-ppc64")
    assert passing_paths(output) == ["portable"]
