"""A linked program, as it lies in flash."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

ATTACHMENT = ".emulator."
"""How the name of a section begins that is meant for the emulator."""


@dataclass(frozen=True)
class Image:
    path: str
    segments: Mapping[int, bytes]
    """By the address at which each is stored, which for code in RAM is not where it runs."""
    symbols: Mapping[str, int]
    functions: Sequence[tuple[int, str]]
    """Their addresses and names, in order."""
    flash_bytes: int
    """Code, constants, and whatever start-up copies to RAM."""
    attachments: Mapping[str, bytes]
    """Such sections, which are not loaded, by their names."""

    def function_at(self, address: int) -> tuple[int, str]:
        """The last that starts at or before `address`. That of a Thumb function is odd."""
        index = bisect_right(self.functions, address | 1, key=lambda function: function[0])
        return self.functions[index - 1] if index else (0, "")


def read_image(path: str) -> Image:
    with open(path, "rb") as file:
        elf = ELFFile(file)
        sections = list(elf.iter_sections())
        symbols = [
            symbol
            for section in sections
            if isinstance(section, SymbolTableSection)
            for symbol in section.iter_symbols()
        ]
        return Image(
            path=path,
            segments={
                segment["p_paddr"]: segment.data()
                for segment in elf.iter_segments("PT_LOAD")
                if segment["p_filesz"]
            },
            symbols={symbol.name: symbol["st_value"] for symbol in symbols},
            functions=sorted(
                (symbol["st_value"], symbol.name)
                for symbol in symbols
                if symbol["st_info"]["type"] == "STT_FUNC"
            ),
            attachments={
                section.name: section.data()
                for section in sections
                if section.name.startswith(ATTACHMENT)
            },
            flash_bytes=sum(
                section["sh_size"]
                for section in sections
                if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] != "SHT_NOBITS"
            ),
        )
