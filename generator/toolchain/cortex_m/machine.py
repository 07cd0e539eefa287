"""A Cortex-M core with flash, RAM and semihosting, under Unicorn."""

import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import unicorn
from unicorn import arm_const

from ..build import StepFailed
from .image import FLASH, RAM, Image

# The M0+ runs the instructions of the M0.
_CORES = {
    "cortex-m0plus": arm_const.UC_CPU_ARM_CORTEX_M0,
    "cortex-m4": arm_const.UC_CPU_ARM_CORTEX_M4,
    "cortex-m33": arm_const.UC_CPU_ARM_CORTEX_M33,
}
_SYSTEM_CONTROL = range(0xE000_E000, 0xE000_F000)
"""Plain memory here, for start-up code to turn on a floating-point unit that is always on."""
_REGISTER_ARGUMENTS = 4
_THUMB = 1
_BREAKPOINT = 7
"""The emulator's number for the exception that BKPT raises."""
_WRITE_CHARACTER, _EXIT = 0x03, 0x18
_EXIT_SUCCESS = 0x20026

RETURN_ADDRESS = FLASH.stop - 4
CALLER_STACK = RAM.stop - 64
"""Where sp stands as a call begins. Its further arguments lie above."""


class Machine:
    """Boots an image, and can then call the functions in it."""

    def __init__(self, cpu: str, image: Image) -> None:
        self.cpu = cpu
        self.image = image
        self._printed = bytearray()
        self._succeeded: bool | None = None
        self._exception: int | None = None
        self._core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
        self._core.ctl_set_cpu_model(_CORES[cpu])
        self._core.mem_map(FLASH.start, len(FLASH), unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self._core.mem_map(RAM.start, len(RAM))
        self._core.mem_map(_SYSTEM_CONTROL.start, len(_SYSTEM_CONTROL))
        for address, content in image.segments.items():
            self.write(address, content)
        self._core.hook_add(unicorn.UC_HOOK_INTR, self._on_exception)

    @property
    def output(self) -> str:
        return self._printed.decode(errors="replace")

    def boot(self) -> bool:
        """Run from reset until the program exits, and say whether it did so with success."""
        stack, reset = self.read_words(FLASH.start, 2)
        self.set_register("sp", stack)
        self.set_register("pc", reset)
        self.resume()
        return bool(self._succeeded)

    def call(self, function: int, arguments: Sequence[int]) -> int:
        self.enter(function, arguments)
        self.resume()
        return self.register("r0")

    def enter(self, function: int, arguments: Sequence[int]) -> None:
        """Stand at the first instruction of a call."""
        for index, argument in enumerate(arguments[:_REGISTER_ARGUMENTS]):
            self.set_register(f"r{index}", argument)
        stacked = arguments[_REGISTER_ARGUMENTS:]
        self.write(CALLER_STACK, struct.pack(f"<{len(stacked)}I", *stacked))
        self.set_register("sp", CALLER_STACK)
        self.set_register("lr", RETURN_ADDRESS | _THUMB)
        self.set_register("pc", function | _THUMB)

    def resume(self, instructions: int = 0) -> bool:
        """Run that many instructions, or all for 0, and say whether the call has returned."""
        try:
            self._core.emu_start(self.register("pc") | _THUMB, RETURN_ADDRESS, count=instructions)
        except unicorn.UcError as error:
            raise self._fault(str(error)) from None
        if self._exception is not None:
            raise self._fault(f"exception {self._exception}")
        return self.register("pc") == RETURN_ADDRESS

    def register(self, name: str) -> int:
        return int(self._core.reg_read(_register_number(name)))

    def set_register(self, name: str, value: int) -> None:
        self._core.reg_write(_register_number(name), value)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._core.mem_read(address, size))

    def read_words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}I", self.read(address, 4 * count))

    def write(self, address: int, content: bytes) -> None:
        self._core.mem_write(address, content)

    @contextmanager
    def watching(self, events: int, callback: Callable[..., None]) -> Iterator[None]:
        """Have Unicorn call `callback` on `events`, a sum of its UC_HOOK constants."""
        hook = self._core.hook_add(events, callback)
        # Code that is translated already would not call it.
        self._core.ctl_flush_tb()
        try:
            yield
        finally:
            self._core.hook_del(hook)
            self._core.ctl_flush_tb()

    def _on_exception(self, _core: object, number: int, _data: object) -> None:
        request, argument = self.register("r0"), self.register("r1")
        if number == _BREAKPOINT and request == _WRITE_CHARACTER:
            self._printed += self.read(argument, 1)
            self.set_register("pc", (self.register("pc") + 2) | _THUMB)
            return
        if number == _BREAKPOINT and request == _EXIT:
            self._succeeded = argument == _EXIT_SUCCESS
        else:
            self._exception = number
        self._core.emu_stop()

    def _fault(self, what: str) -> StepFailed:
        pc = self.register("pc")
        earlier = [
            (address, name)
            for name, address in self.image.symbols.items()
            if name and not name.startswith("$") and address & ~_THUMB <= pc
        ]
        where = f"{pc:#x}, in {max(earlier)[1]}" if earlier else f"{pc:#x}"
        return StepFailed(f"the emulated {self.cpu} faulted at {where}: {what}", self.output)


def _register_number(name: str) -> int:
    return int(getattr(arm_const, f"UC_ARM_REG_{name.upper()}"))
