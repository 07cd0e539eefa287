"""A linked program, as it lies in flash."""

from collections.abc import Mapping
from dataclasses import dataclass

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

# The memory of Arm's MPS2 board with a Cortex-M4, so that QEMU can run these programs too.
FLASH = range(4 << 20)
RAM = range(0x2000_0000, 0x2000_0000 + (4 << 20))


@dataclass(frozen=True)
class Image:
    path: str
    segments: Mapping[int, bytes]
    """By the address at which each is stored, which for code in RAM is not where it runs."""
    symbols: Mapping[str, int]
    flash_bytes: int
    """Code, constants, and whatever start-up copies to RAM."""


def read_image(path: str) -> Image:
    with open(path, "rb") as file:
        elf = ELFFile(file)
        sections = list(elf.iter_sections())
        return Image(
            path=path,
            segments={
                segment["p_paddr"]: segment.data()
                for segment in elf.iter_segments("PT_LOAD")
                if segment["p_filesz"]
            },
            symbols={
                symbol.name: symbol["st_value"]
                for section in sections
                if isinstance(section, SymbolTableSection)
                for symbol in section.iter_symbols()
            },
            flash_bytes=sum(
                section["sh_size"]
                for section in sections
                if section["sh_flags"] & SH_FLAGS.SHF_ALLOC and section["sh_type"] != "SHT_NOBITS"
            ),
        )
