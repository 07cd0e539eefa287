"""What compilers and emulators must be told of each processor. Nothing else here knows one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

UNICORN, SIMULATOR = "unicorn", "simulator"
"""The emulators that need no other program, as --runner names them. The second is for SPARC."""

_MEMORY_BYTES = 4 << 20
RAM = range(0x2000_0000, 0x2000_0000 + _MEMORY_BYTES)


@dataclass(frozen=True)
class SystemCalls:
    """How a program prints and exits: as on Linux, so that QEMU's user mode can run it too."""

    instruction: str
    registers: tuple[str, ...]
    """That of the call's number, then those of three arguments."""
    write: int
    exit: int
    exceptions: tuple[int, ...]
    """The emulator's numbers for the exception that the instruction raises."""


@dataclass(frozen=True)
class Architecture:
    """An instruction set with its C convention. Constants of the libraries go by their names."""

    word_bytes: int
    gcc_machines: tuple[str, ...]
    """How the answer of a suitable GCC to -dumpmachine may begin."""
    arguments: tuple[str, ...]
    result: str
    link_register: str | None
    """Without one, a call pushes the return address."""
    system_calls: SystemCalls | None
    """Without them it is a microcontroller: it boots from a vector table, and semihosts."""
    unicorn: tuple[str, ...] = ()
    """Its architecture and mode, if Unicorn is to run it."""
    capstone: tuple[str, ...] = ()
    """Its architecture, then its modes."""
    byte_order: Literal["little", "big"] = "little"
    link_offset: int = 0
    """What the link register holds, less the address at which the caller goes on."""
    further_arguments: int = 0
    """How far above the caller's stack pointer they begin."""
    sp: str = "sp"
    pc: str = "pc"
    has_thumb: bool = False
    """The lowest bit of a function's address says that it is Thumb code."""

    @property
    def emulator(self) -> str:
        return UNICORN if self.unicorn else SIMULATOR


@dataclass(frozen=True)
class Processor:
    """The least processor of a target."""

    name: str
    architecture: Architecture
    gcc_triples: tuple[str, ...]
    """GCC for it is `<triple>-gcc`, for the first of these that is installed."""
    clang_triple: str
    flags: tuple[str, ...]
    """For GCC and clang."""
    zig: tuple[str, str] | None
    """Its target and processor, unless LLVM's linker cannot link for it."""
    model: str = ""
    """Unicorn's."""
    qemu: tuple[str, ...] = ()
    """The user-mode emulator, which is faster than Unicorn but counts nothing."""
    at_reset: Mapping[str, int] = field(default_factory=dict)
    """Registers that an operating system would have set, to turn on floating point."""
    has_cycle_model: bool = False
    has_extension: bool = False
    """It has the LEON-2's five instructions, encoded as the package's macros say."""

    @property
    def is_microcontroller(self) -> bool:
        return self.architecture.system_calls is None

    @property
    def flash(self) -> range:
        """With RAM, that of Arm's MPS2 board, or else what Linux lets a program map."""
        start = 0 if self.is_microcontroller else 0x1_0000
        return range(start, start + _MEMORY_BYTES)


def _numbered(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for number in range(count))


_ARM = Architecture(
    word_bytes=4,
    unicorn=("ARM", "ARM"),
    capstone=("ARM", "ARM"),
    gcc_machines=("arm", "thumb"),
    arguments=_numbered("r", 4),
    result="r0",
    link_register="lr",
    system_calls=SystemCalls("svc 0", ("r7", "r0", "r1", "r2"), 4, 1, exceptions=(2,)),
    has_thumb=True,
)
_CORTEX_M = replace(
    _ARM,
    unicorn=("ARM", "THUMB"),
    capstone=("ARM", "MCLASS", "V8"),
    system_calls=None,
    link_offset=1,
)
_AARCH64 = Architecture(
    word_bytes=8,
    unicorn=("ARM64", "ARM"),
    capstone=("ARM64", "ARM"),
    gcc_machines=("aarch64",),
    arguments=_numbered("x", 8),
    result="x0",
    link_register="lr",
    system_calls=SystemCalls("svc 0", ("x8", "x0", "x1", "x2"), 64, 93, exceptions=(2,)),
)
_X86 = Architecture(
    word_bytes=4,
    unicorn=("X86", "32"),
    capstone=("X86", "32"),
    gcc_machines=("i386", "i486", "i586", "i686", "x86_64"),
    arguments=(),
    result="eax",
    link_register=None,
    system_calls=SystemCalls("int $0x80", ("eax", "ebx", "ecx", "edx"), 4, 1, exceptions=(0x80,)),
    sp="esp",
    pc="eip",
)
_SPARC = Architecture(
    word_bytes=4,
    gcc_machines=("sparc",),
    arguments=_numbered("o", 6),
    result="o0",
    link_register="o7",
    system_calls=SystemCalls("ta 0x10", ("g1", "o0", "o1", "o2"), 4, 1, exceptions=(0x10,)),
    byte_order="big",
    link_offset=-8,
    further_arguments=92,
)


def _cortex_m(name: str, model: str, zig_cpu: str) -> Processor:
    return Processor(
        name=name,
        architecture=_CORTEX_M,
        model=model,
        gcc_triples=("arm-none-eabi",),
        clang_triple="arm-none-eabi",
        flags=(f"-mcpu={name}", "-mthumb"),
        zig=("thumb-freestanding-eabi", zig_cpu),
        has_cycle_model=True,
    )


def _sparc(name: str, qemu: tuple[str, ...] = (), has_extension: bool = False) -> Processor:
    """A LEON may have no floating-point unit, whose registers GCC would use for integers too."""
    return Processor(
        name=name,
        architecture=_SPARC,
        gcc_triples=("sparc64-linux-gnu", "sparc-linux-gnu", "sparc-gaisler-elf", "sparc-elf"),
        clang_triple="sparc64-linux-gnu",
        flags=("-m32", "-mcpu=v8", "-msoft-float", "-fno-pic"),
        zig=None,
        qemu=qemu,
        has_cycle_model=True,
        has_extension=has_extension,
    )


def _riscv(bits: int, abi: str) -> Processor:
    name = f"riscv{bits}"
    return Processor(
        name=name,
        architecture=Architecture(
            word_bytes=bits // 8,
            unicorn=("RISCV", name.upper()),
            capstone=("RISCV", name.upper(), "RISCVC"),
            gcc_machines=("riscv",),
            arguments=_numbered("a", 8),
            result="a0",
            link_register="ra",
            system_calls=SystemCalls("ecall", ("a7", "a0", "a1", "a2"), 64, 93, exceptions=(8, 11)),
        ),
        model=f"{name.upper()}_ANY",
        gcc_triples=(f"{name}-linux-gnu", "riscv64-linux-gnu", "riscv64-unknown-elf"),
        clang_triple=f"{name}-unknown-elf",
        flags=(f"-march=rv{bits}im", f"-mabi={abi}", "-mno-relax"),
        zig=(f"{name}-freestanding-none", f"generic_rv{bits}+m"),
        qemu=(f"qemu-{name}",),
        at_reset={"mstatus": 1 << 13},
    )


PROCESSORS = {
    processor.name: processor
    for processor in (
        Processor(
            name="x86",
            architecture=_X86,
            model="X86_QEMU32",
            gcc_triples=("i686-linux-gnu", "x86_64-linux-gnu"),
            clang_triple="i686-linux-gnu",
            flags=("-m32", "-march=i686"),
            zig=("x86-freestanding-none", "i686"),
            qemu=("qemu-i386",),
        ),
        Processor(
            name="aarch64",
            architecture=_AARCH64,
            model="ARM64_A53",
            gcc_triples=("aarch64-linux-gnu", "aarch64-none-elf"),
            clang_triple="aarch64-linux-gnu",
            flags=("-march=armv8-a",),
            zig=("aarch64-freestanding-none", "generic"),
            qemu=("qemu-aarch64", "-cpu", "cortex-a53"),
            at_reset={"cpacr_el1": 3 << 20},
        ),
        Processor(
            name="armv7a",
            architecture=_ARM,
            model="ARM_CORTEX_A9",
            gcc_triples=("arm-linux-gnueabihf", "arm-linux-gnueabi", "arm-none-eabi"),
            clang_triple="arm-none-eabi",
            flags=("-march=armv7-a", "-mfpu=vfpv3-d16"),
            zig=("arm-freestanding-eabi", "generic+v7a-neon"),
            qemu=("qemu-arm", "-cpu", "cortex-a9"),
            at_reset={"c1_c0_2": 0xF << 20, "fpexc": 1 << 30},
        ),
        Processor(
            name="armv5",
            architecture=_ARM,
            model="ARM_926",
            gcc_triples=("arm-linux-gnueabi", "arm-none-eabi"),
            clang_triple="arm-none-eabi",
            flags=("-march=armv5te",),
            zig=("arm-freestanding-eabi", "arm926ej_s"),
            qemu=("qemu-arm", "-cpu", "arm926"),
        ),
        # The M0+ runs the instructions of the M0. The M33's DSP is optional, and only zig asks.
        _cortex_m("cortex-m0plus", "ARM_CORTEX_M0", "cortex_m0plus"),
        _cortex_m("cortex-m4", "ARM_CORTEX_M4", "cortex_m4"),
        _cortex_m("cortex-m33", "ARM_CORTEX_M33", "cortex_m33+dsp"),
        _riscv(32, "ilp32"),
        _riscv(64, "lp64"),
        _sparc("sparcv8", qemu=("qemu-sparc", "-cpu", "LEON2")),
        _sparc("leon2-ise", has_extension=True),
    )
}
"""By the name of the target."""
