"""As much of WebAssembly's binary format as it takes to put code before each instruction.

The format is that of chapter 5 of the WebAssembly Core Specification, release 2.0.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..build import StepFailed

_HEADER_BYTES = 8
_CUSTOM, _TYPES, _IMPORTS, _FUNCTIONS, _CODE = 0, 1, 2, 3, 10
_FUNCTION_NAMES = 1

_NUMBERS_AFTER: dict[tuple[int, ...], int] = {
    **{(code,): 0 for code in (0x00, 0x01, 0x05, 0x0B, 0x0F, 0x1A, 0x1B, *range(0x45, 0xC5))},
    **{(code,): 1 for code in (2, 3, 4, 0x0C, 0x0D, 0x10, *range(0x20, 0x25), *range(0x3F, 0x43))},
    **{(code,): 2 for code in (0x11, 0x1C, *range(0x28, 0x3F))},
    **{(0xFC, code): 0 for code in range(8)},
    (0xFC, 10): 2,
    (0xFC, 11): 1,
    **{(0xFD, code): 0 for code in range(256)},
    **{(0xFD, code): 1 for code in range(21, 35)},
    **{(0xFD, code): 2 for code in (*range(12), 92, 93)},
    **{(0xFD, code): 3 for code in range(84, 92)},
}
"""For each opcode, how many numbers in LEB128 follow it."""
_BYTES_AFTER = {(0x43,): 4, (0x44,): 8, (0xFD, 12): 16, (0xFD, 13): 16}
_BR_TABLE, _PREFIXES = (0x0E,), (0xFC, 0xFD)


class Instruction(NamedTuple):
    opcode: tuple[int, ...]
    encoding: bytes


def unsigned(number: int) -> bytes:
    """In LEB128."""
    rest, low = divmod(number, 0x80)
    return bytes([low | 0x80]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    """In signed LEB128, for a number that is not negative."""
    rest, low = divmod(number, 0x80)
    return bytes([low | 0x80]) + signed(rest) if rest or low & 0x40 else bytes([low])


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.position = data, 0

    def __bool__(self) -> bool:
        return self.position < len(self.data)

    def take(self, count: int) -> bytes:
        self.position += count
        return self.data[self.position - count : self.position]

    def byte(self) -> int:
        return self.take(1)[0]

    def number(self) -> int:
        low = self.byte()
        return low if low < 0x80 else low - 0x80 + (self.number() << 7)

    def sized(self) -> bytes:
        return self.take(self.number())

    def items(self) -> range:
        return range(self.number())

    def sections(self) -> Iterator[tuple[int, bytes]]:
        while self:
            yield self.byte(), self.sized()

    def instructions(self) -> Iterator[Instruction]:
        while self:
            start, first = self.position, self.byte()
            opcode = (first, self.number()) if first in _PREFIXES else (first,)
            if opcode in _BYTES_AFTER:
                self.take(_BYTES_AFTER[opcode])
            elif opcode == _BR_TABLE or opcode in _NUMBERS_AFTER:
                for _ in range(
                    self.number() + 1 if opcode == _BR_TABLE else _NUMBERS_AFTER[opcode]
                ):
                    self.number()
            else:
                raise StepFailed(f"the module holds the opcode {opcode}, which cannot be traced")
            yield Instruction(opcode, self.data[start : self.position])


class Module:
    def __init__(self, data: bytes) -> None:
        self._header = data[:_HEADER_BYTES]
        self._sections = list(_Reader(data[_HEADER_BYTES:]).sections())
        reader = self._section(_TYPES)
        types = [(reader.byte(), reader.sized(), reader.sized()) for _ in reader.items()]
        reader = self._section(_FUNCTIONS)
        self._parameters = [len(types[reader.number()][1]) for _ in reader.items()]
        # A program for WASI imports nothing but functions.
        self._imported = self._section(_IMPORTS).number()
        self.function_count = len(self._parameters)
        self._names = dict(self._function_names())

    def name_of(self, function: int) -> str:
        """Functions count from the first that the module defines."""
        return self._names.get(self._imported + function, f"function {self._imported + function}")

    def rewritten(
        self, spare: Sequence[int], before: Callable[[Instruction, int, int], bytes]
    ) -> bytes:
        """Each function gains locals of the `spare` types.

        `before` gets an instruction, the number of its function and that of the first new local.
        """
        reader, code = self._section(_CODE), unsigned(self.function_count)
        for function in reader.items():
            body = _Reader(reader.sized())
            groups = [(body.number(), body.byte()) for _ in body.items()]
            first = self._parameters[function] + sum(count for count, _ in groups)
            groups += ((1, kind) for kind in spare)
            parts = [unsigned(len(groups)), *(unsigned(n) + bytes([kind]) for n, kind in groups)]
            parts += (before(each, function, first) + each.encoding for each in body.instructions())
            code += _sized(b"".join(parts))
        kept = ((kind, code if kind == _CODE else data) for kind, data in self._sections)
        return self._header + b"".join(bytes([kind]) + _sized(data) for kind, data in kept)

    def _section(self, wanted: int) -> _Reader:
        return _Reader(next(data for kind, data in self._sections if kind == wanted))

    def _function_names(self) -> Iterator[tuple[int, str]]:
        customs = (_Reader(data) for kind, data in self._sections if kind == _CUSTOM)
        for section in (each for each in customs if each.sized() == b"name"):
            for reader in (
                _Reader(data) for kind, data in section.sections() if kind == _FUNCTION_NAMES
            ):
                yield from ((reader.number(), reader.sized().decode()) for _ in reader.items())


def _sized(data: bytes) -> bytes:
    return unsigned(len(data)) + data
