"""Learns how a package encodes the extension, by assembling its macros on all registers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ....targets.sparc.extension import ENCODINGS
from ....targets.sparc.printing import EXTENSION_FILE
from ...build import Build, StepFailed
from ..image import ATTACHMENT, Image

SECTION = f"{ATTACHMENT}extension"
REGISTERS = tuple(f"{letter}{number}" for letter in "goli" for number in range(8))

_WORD_BYTES = 4


@dataclass(frozen=True)
class Form:
    """An instruction with its registers, by the names of their fields."""

    mnemonic: str
    registers: dict[str, int]

    def __str__(self) -> str:
        return f"{self.mnemonic} {', '.join(f'%{REGISTERS[r]}' for r in self.registers.values())}"


def _forms() -> Iterator[Form]:
    for mnemonic, encoding in ENCODINGS.items():
        for numbers in product(range(len(REGISTERS)), repeat=len(encoding.operands)):
            yield Form(mnemonic, dict(zip(encoding.operands, numbers, strict=True)))


def assemble_all(build: Build, sources: Path) -> list[str]:
    """An object that carries every form into an image. Portable C has no macros, and gets none."""
    objects = []
    for macros in sources.glob(f"*_{EXTENSION_FILE}"):
        lines = [f'#include "{macros.name}"', f'.section {SECTION}, ""', *map(str, _forms())]
        lines.append('.section .note.GNU-stack, ""\n')
        objects += build.compile_text("extension.S", "\n".join(lines), f"-I{sources.absolute()}")
    return objects


def learn(image: Image) -> dict[int, Form]:
    """By their words."""
    code = image.attachments.get(SECTION)
    if code is None:
        return {}
    forms = list(_forms())
    if len(code) != len(forms) * _WORD_BYTES:
        raise StepFailed(f"each macro in the package's {EXTENSION_FILE} must make one word")
    learnt: dict[int, Form] = {}
    for start, form in zip(range(0, len(code), _WORD_BYTES), forms, strict=True):
        word = int.from_bytes(code[start : start + _WORD_BYTES])
        if learnt.setdefault(word, form) is not form:
            raise StepFailed(f"`{learnt[word]}` and `{form}` are both encoded as {word:#010x}")
    return learnt
