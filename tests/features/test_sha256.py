"""SHA-256 on the processor's instructions, in plain C and on an engine of the user's."""

import copy
import ctypes
import hashlib
import struct
from pathlib import Path
from random import Random

import gmpy2
import pytest

from tests.support.builds import PROGRAMS, cases, run
from tests.support.library import Library
from tests.support.matrix import SMALL, SMALL_FOR_SIZE
from tests.support.protocols import Protocols

ON_X86_64 = SMALL[0]
DATA = Random(1).randbytes(1100)
WORD = 2**32 - 1
ROUND_CONSTANTS = [int(gmpy2.iroot(p << 96, 3)[0]) & WORD for p in range(312) if gmpy2.is_prime(p)]
ENGINE = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_uint32), ctypes.c_void_p, ctypes.c_size_t)


def source_of(built):
    return built.package / f"src/{built.prefix}_sha256.c"


@pytest.fixture
def recompiled(build, reference_of):
    """The package, with its SHA-256 alone compiled again under more flags."""

    def load(variant, *extras):
        built = copy.copy(build(variant))
        source = source_of(built)
        built.objects = [source, *(each for each in built.objects if source.name not in each.name)]
        return Protocols(Library(built, reference_of(variant.curve), *extras))

    return load


def check_digests(protocols, lengths):
    """Each message lies at an odd address, and also arrives in three pieces."""
    library, rng = protocols.library, Random(2)
    held = library.buffer(b"\0" + DATA)
    for length in lengths:
        wanted = hashlib.sha256(DATA[:length]).digest()
        assert protocols.written("sha256", 32, ctypes.byref(held, 1), length) == wanted, length
        state, done = library.result("sha256_state", "sha256_init"), 0
        for end in (*sorted(rng.choices(range(length + 1), k=2)), length):
            library.call("sha256_update", state, ctypes.byref(held, 1 + done), end - done)
            done = end
        assert protocols.written("sha256_final", 32, state) == wanted, length


@pytest.mark.parametrize("flag", cases(["-O2", "NO_SHA"], ["-masm=intel", "-msha"]))
def test_the_instructions_and_the_plain_version_agree_with_hashlib(flag, build, recompiled):
    built, is_plain = build(ON_X86_64), flag == "NO_SHA"
    if not is_plain and "sha_ni" not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip("this processor lacks sha_ni")
    flag = f"-D{built.prefix.upper()}_{flag}" if is_plain else flag
    code = run(*built.command, flag, "-E", source_of(built)).stdout
    assert ("sha256rnds2" not in code) == is_plain
    check_digests(recompiled(ON_X86_64, flag), [*range(330), 1023, 1024, len(DATA)])


def compress(chain, block):
    """The compression function of FIPS 180-4, section 6.2.2."""

    def rotations(x, *counts):
        total = 0
        for count in counts:
            total ^= x >> count | x << 32 - count & WORD
        return total

    w = list(struct.unpack(">16I", block))
    while len(w) < len(ROUND_CONSTANTS):
        early, late = rotations(w[-15], 7, 18) ^ w[-15] >> 3, rotations(w[-2], 17, 19) ^ w[-2] >> 10
        w.append(w[-16] + early + w[-7] + late & WORD)
    a, b, c, d, e, f, g, h = chain
    for word, constant in zip(w, ROUND_CONSTANTS, strict=True):
        first = h + rotations(e, 6, 11, 25) + (e & f ^ ~e & g) + constant + word
        second = rotations(a, 2, 13, 22) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = first + second & WORD, a, b, c, d + first & WORD, e, f, g
    return [x + y & WORD for x, y in zip(chain, (a, b, c, d, e, f, g, h), strict=True)]


@pytest.mark.parametrize("variant", cases([ON_X86_64], [SMALL[-1], *SMALL_FOR_SIZE]))
def test_an_engine_of_the_users_takes_every_block(variant, build, recompiled):
    hook = f"-D{build(variant).prefix.upper()}_SHA256_BLOCKS=run_engine"
    protocols, counts = recompiled(variant, hook, PROGRAMS / "sha256_engine.c"), []

    @ENGINE
    def engine(chain, blocks, count):
        counts.append(count)
        for k in range(count):
            for i, word in enumerate(compress(chain[:8], ctypes.string_at(blocks + 64 * k, 64))):
                chain[i] = word

    protocols.library.call("set_engine", engine)
    lengths = [0, 1, 55, 56, 63, 64, 65, 119, 120, 128, 200, len(DATA)]
    check_digests(protocols, lengths)
    assert sum(counts) == 2 * sum((length + 8) // 64 + 1 for length in lengths)
    assert (min(counts), max(counts)) == (1, len(DATA) // 64)
