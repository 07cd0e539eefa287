"""Questions to an emulated package, for the tests of every target that has an emulator."""

import ctypes
import functools
import re
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from pairsmith.curves.reference.encodings import byte_length
from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.emulation.counting import operands, start_driver
from pairsmith.toolchain.emulation.machine import CALLER_STACK, Machine

ELEMENTS = {"fp12_in": 12, "gt_in": 12, "scalar_in": 1, "noise": 2}
ELEMENTS |= {"g1_affine_in": 2, "g2_affine_in": 4, "g1_in": 3, "g2_in": 6}
"""The driver's arrays of secret values, and how many elements of Fp each value has."""
OTHER_INPUTS = {"secret_keys", "messages", "message_in", "tag"}
OF_THE_PAIRING = [
    *(f"fp12_{verb}" for verb in ("add", "sub", "neg", "mul", "sqr", "inv", "equal", "to_bytes")),
    *("fp12_is_zero", "g?_affine_*", "g?_to_xy", "pairing_randomized"),
]
OF_THE_PROTOCOLS = [
    *(f"scalar_{verb}" for verb in ("add", "sub", "neg", "mul", "inv", "reduce", "to_bytes")),
    *("g?_add", "g?_equal", "g?_compress", "gt_pow"),
    *("bls_minsig_key_gen", "bls_*_sk_to_pk", "bls_minpk_sign", "bls_minsig_sign"),
]
"""Calls that run all the code for secrets. Signing has a hash and a multiplication in it."""
WIPING = ["bls_*_key_gen*", "bls_*_sk_to_pk", "bls_*_sign_final"]
"""The other signers end in sign_final, and leave what they know of their message."""
_STACK_BYTES = 1 << 16


def set_secrets(machine, curve, word_bits, below):
    """`below(n)` is a number below n. The first message also serves as keying material."""
    size = -(-curve.p.bit_length() // word_bits) * word_bits // 8
    contents = {
        symbol: b"".join(below(curve.p).to_bytes(size, "little") for _ in range(2 * count))
        for symbol, count in ELEMENTS.items()
    }
    contents["scalar_encoded"] = below(curve.r).to_bytes(byte_length(curve.r))
    contents["messages"] = below(1 << 256).to_bytes(32)
    for symbol in contents.keys() & machine.image.symbols.keys():
        machine.write(machine.image.symbols[symbol], contents[symbol])


@functools.cache
def _hooks():
    with TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("trace.c"), f"{folder}/trace.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(library)


def start_tracing(machine):
    """The word in which the machine now digests its trace. Unicorn's binding takes no hook in C."""
    digest, core = ctypes.c_uint64(), machine._core
    accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
    everywhere = 1, 0
    for events, hook in (
        (unicorn.UC_HOOK_BLOCK, _hooks().on_block),
        (accesses, _hooks().on_access),
    ):
        handle, data = ctypes.byref(ctypes.c_size_t()), ctypes.byref(digest)
        assert uclib.uc_hook_add(core._uch, handle, events, hook, data, *everywhere) == 0
    core.ctl_flush_tb()
    return digest


def leaking_calls(built, curve, names):
    """Random secrets against zeros, which are the identity, and a key that is refused."""
    calls = select_calls(public_calls(built.package, built.options.prefix), names)
    machine, rng = start_driver(built, calls), Random(0)
    digest = start_tracing(machine)

    def trace(call, below):
        assert {source for source, _ in call.needs} <= ELEMENTS.keys() | OTHER_INPUTS
        set_secrets(machine, curve, built.options.target.word_bits, below)
        digest.value = 0
        machine.call(*operands(machine, call))
        assert digest.value
        return digest.value

    return [call.name for call in calls if trace(call, lambda _: 0) != trace(call, rng.randrange)]


def calls_that_leave_a_secret(built, curve, names):
    """Those whose dead stack differs for two secrets, which finds a secret in any form."""
    calls = select_calls(public_calls(built.package, built.options.prefix), names)
    image, rng = built.driver(calls), Random(0)

    def dead_stack(call):
        # A new machine has nothing of the last secret in registers that a callee might save.
        machine = Machine(built.processor, image)
        assert machine.boot()
        set_secrets(machine, curve, built.options.target.word_bits, rng.randrange)
        machine.call(*operands(machine, call))
        return machine.read(CALLER_STACK - _STACK_BYTES, _STACK_BYTES)

    return [call.name for call in calls if dead_stack(call) != dead_stack(call)]


def promises(built):
    readme = (built.package / "README.md").read_text()
    rows = re.findall(rf"^\| `{built.options.prefix}_(\w+)` \| (\d+) \|$", readme, re.MULTILINE)
    return {name: int(size) for name, size in rows}


def beyond_the_readme(built, depths):
    promised = promises(built)
    assert promised.keys() == depths.keys()
    return {name: (used, promised[name]) for name, used in depths.items() if used > promised[name]}
