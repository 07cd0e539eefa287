"""Questions to an emulated package, for the tests of every target that has an emulator."""

import re
from array import array
from random import Random

import unicorn

from pairsmith.toolchain.calls import public_calls, select_calls
from pairsmith.toolchain.emulation.counting import operands, start_driver

SECRETS = {"fp12_in": 12, "g1_affine_in": 2, "g2_affine_in": 4, "noise": 2}
"""The inputs, and how many elements of Fp each has."""


def trace(machine, call, size, elements):
    """Of blocks and of accesses, when the inputs are made of what `elements` returns."""
    for symbol, count in SECRETS.items():
        limbs = b"".join(elements().to_bytes(size, "little") for _ in range(2 * count))
        machine.write(machine.image.symbols[symbol], limbs)
    seen = array("I")
    accesses = unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE
    with (
        machine.watching(unicorn.UC_HOOK_BLOCK, lambda _, address, *rest: seen.append(address)),
        machine.watching(accesses, lambda _, kind, address, *rest: seen.append(address)),
    ):
        machine.call(*operands(machine, call))
    return seen


def leaking_calls(built, p, names):
    """Zeros, which as points are the identity, against random limbs."""
    calls = select_calls(public_calls(built.package, built.options.prefix), names)
    machine = start_driver(built, calls)
    rng = Random(0)
    word_bits = built.options.target.word_bits
    size = -(-p.bit_length() // word_bits) * word_bits // 8
    leaks = []
    for call in calls:
        zeros = trace(machine, call, size, lambda: 0)
        assert zeros
        if zeros != trace(machine, call, size, lambda: rng.randrange(p)):
            leaks.append(call.name)
    return leaks


def promises(built):
    readme = (built.package / "README.md").read_text()
    rows = re.findall(rf"^\| `{built.options.prefix}_(\w+)` \| (\d+) \|$", readme, re.MULTILINE)
    return {name: int(size) for name, size in rows}


def beyond_the_readme(built, depths):
    promised = promises(built)
    assert promised.keys() == depths.keys()
    return {name: (used, promised[name]) for name, used in depths.items() if used > promised[name]}
