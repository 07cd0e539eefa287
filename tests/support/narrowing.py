"""Rewrites assembly for AVX-512 F as assembly for AVX2, so that a processor without it runs it.

Each register of 512 bits becomes 64 bytes of static memory, and each instruction becomes the same
one on both halves. Debian 12's Bochs is no help here: it computes these doubles wrongly.
"""

import re

NO_CLEARING = '__asm__(".macro vpxord operands:vararg\\n.endm");\n'
"""C that makes the assembler drop the only AVX-512 instruction in the path's C."""
_NARROW_NAMES = {"vpandq": "vpand", "vporq": "vpor"}
_RESULTS = ("%ymm4", "%ymm5")


def narrowed(source):
    lines = []
    for line in source.splitlines():
        lines += _halves(line) if "%zmm" in line else [line]
    return "\n".join([*lines, ".lcomm wide_registers, 32 * 64", ""])


def _halves(line):
    mnemonic, text = line.split(None, 1)
    *sources, result = (operand.strip() for operand in text.split(","))
    for half, register in enumerate(_RESULTS):
        if mnemonic == "vbroadcastsd":
            yield f"vbroadcastsd {sources[0]}, {register}"
        elif mnemonic == "vshuff64x2":
            assert sources == ["$0x4e", sources[1], sources[1]], "only a swap of the halves"
            yield f"vmovupd {_half(sources[1], 1 - half)}, {register}"
        else:
            yield f"vmovupd {_half(result, half)}, {register}"
            operands = [x if x.startswith("$") else f"%ymm{n}" for n, x in enumerate(sources)]
            for source, operand in zip(sources, operands, strict=True):
                if source.endswith("{1to8}"):
                    yield f"vbroadcastsd {source.removesuffix('{1to8}')}, {operand}"
                elif source != operand:
                    yield f"vmovupd {_half(source, half)}, {operand}"
            yield f"{_NARROW_NAMES.get(mnemonic, mnemonic)} {', '.join(operands)}, {register}"
    for half, register in enumerate(_RESULTS):
        yield f"vmovupd {register}, {_half(result, half)}"


def _half(operand, half):
    if found := re.fullmatch(r"%zmm(\d+)", operand):
        return f"wide_registers + {64 * int(found[1]) + 32 * half}(%rip)"
    return f"{32 * half} + 0{operand}" if operand[0] == "(" else f"{32 * half} + {operand}"


def in_plain_c(scalar_lists):
    """The lists of scalars of avx512f, with products in C that any processor runs."""
    product = "((a) & 0xffffffff) * ((b) & 0xffffffff)"
    for name, definition in (
        ("ON_LANES", " static"),
        ("PRODUCT", f"(a, b) ({product})"),
        ("PLUS_PRODUCT", f"(sum, a, b) ((sum) + {product})"),
    ):
        line = f"#define AVX512F_{name}"
        scalar_lists, count = re.subn(f"{line} .*", line + definition, scalar_lists)
        assert count == 1, name
    return scalar_lists
