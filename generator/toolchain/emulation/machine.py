"""A processor with flash, RAM and a way to print, under Unicorn."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from ..build import StepFailed
from .image import Image
from .processors import RAM, Processor, SystemCalls

_SYSTEM_CONTROL = range(0xE000_E000, 0xE000_F000)
"""Plain memory here, for a Cortex-M's start-up code to turn on a unit that is always on."""
_THUMB = 1
_THUMB_STATE = 1 << 5
_BREAKPOINT = 7
"""The emulator's number for the exception that BKPT raises."""
_WRITE_CHARACTER, _EXIT = 0x03, 0x18
_EXIT_SUCCESS = 0x20026

CALLER_STACK = RAM.stop - 128
"""Where the stack pointer stands before and after a call. Further arguments lie above."""


class Machine:
    """Boots an image, and can then call the functions in it."""

    def __init__(self, processor: Processor, image: Image) -> None:
        self.processor, self.architecture = processor, processor.architecture
        self.image = image
        self.return_address = processor.flash.stop - 4
        self._printed = bytearray()
        self._succeeded: bool | None = None
        self._exception: int | None = None
        family, mode = self.architecture.unicorn
        self._constants = getattr(unicorn, f"{family.lower()}_const")
        self._core = unicorn.Uc(
            getattr(unicorn, f"UC_ARCH_{family}"), getattr(unicorn, f"UC_MODE_{mode}")
        )
        self._core.ctl_set_cpu_model(getattr(self._constants, f"UC_CPU_{processor.model}"))
        flash = processor.flash
        self._core.mem_map(flash.start, len(flash), unicorn.UC_PROT_READ | unicorn.UC_PROT_EXEC)
        self._core.mem_map(RAM.start, len(RAM))
        if processor.is_microcontroller:
            self._core.mem_map(_SYSTEM_CONTROL.start, len(_SYSTEM_CONTROL))
        for address, content in image.segments.items():
            self.write(address, content)
        for name, value in processor.at_reset.items():
            self.set_register(name, value)
        self._core.hook_add(unicorn.UC_HOOK_INTR, self._on_exception)

    @property
    def output(self) -> str:
        return self._printed.decode(errors="replace")

    def boot(self) -> bool:
        """Run from reset until the program exits, and say whether it did so with success."""
        self.call(self.image.symbols["reset"], [])
        return bool(self._succeeded)

    def call(self, function: int, arguments: Sequence[int]) -> int:
        self.enter(function, arguments)
        self.resume()
        return self.register(self.architecture.result)

    def enter(self, function: int, arguments: Sequence[int]) -> None:
        """Stand at the first instruction of a call."""
        architecture, sp = self.architecture, CALLER_STACK
        for name, argument in zip(architecture.arguments, arguments, strict=False):
            self.set_register(name, argument)
        self._write_words(sp, arguments[len(architecture.arguments) :])
        if architecture.link_register:
            thumb = _THUMB * self.processor.is_microcontroller
            self.set_register(architecture.link_register, self.return_address | thumb)
        else:
            sp -= architecture.word_bytes
            self._write_words(sp, [self.return_address])
        self.set_register(architecture.sp, sp)
        self.set_register(architecture.pc, function)

    def resume(self, instructions: int = 0) -> bool:
        """Run that many instructions, or all for 0, and say whether the call has returned."""
        start = self.register(self.architecture.pc) | _THUMB * self._is_in_thumb_state()
        try:
            self._core.emu_start(start, self.return_address, count=instructions)
        except unicorn.UcError as error:
            raise self._fault(str(error)) from None
        if self._exception is not None:
            raise self._fault(f"exception {self._exception}")
        return self.register(self.architecture.pc) == self.return_address

    def register(self, name: str) -> int:
        return int(self._core.reg_read(self._register_number(name)))

    def set_register(self, name: str, value: int) -> None:
        self._core.reg_write(self._register_number(name), value)

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._core.mem_read(address, size))

    def read_words(self, address: int, count: int) -> tuple[int, ...]:
        size = self.architecture.word_bytes
        return tuple(
            int.from_bytes(self.read(address + size * i, size), "little") for i in range(count)
        )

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

    def add_native_hook(self, events: int, function: object, data: ctypes.Structure) -> None:
        """A function of a C library, for good. Unicorn's binding itself takes only Python's."""
        handle, everywhere = ctypes.byref(ctypes.c_size_t()), map(ctypes.c_uint64, (1, 0))
        arguments = handle, events, function, ctypes.byref(data), *everywhere
        if status := uclib.uc_hook_add(self._core._uch, *arguments):
            raise unicorn.UcError(status)
        self._core.ctl_flush_tb()

    def _write_words(self, address: int, words: Sequence[int]) -> None:
        size = self.architecture.word_bytes
        self.write(address, b"".join(word.to_bytes(size, "little") for word in words))

    def _register_number(self, name: str) -> int:
        family, _ = self.architecture.unicorn
        return int(getattr(self._constants, f"UC_{family}_REG_{name.upper()}"))

    def _is_in_thumb_state(self) -> bool:
        if self.processor.is_microcontroller:
            return True
        return self.architecture.has_thumb and bool(self.register("cpsr") & _THUMB_STATE)

    def _on_exception(self, _core: object, number: int, _data: object) -> None:
        calls = self.architecture.system_calls
        is_served = self._serve(calls, number) if calls else self._semihost(number)
        if not is_served:
            self._exception = number
        if not is_served or self._succeeded is not None:
            self._core.emu_stop()

    def _serve(self, calls: SystemCalls, exception: int) -> bool:
        request, first, text, length = map(self.register, calls.registers)
        if exception not in calls.exceptions or request not in (calls.write, calls.exit):
            return False
        if request == calls.write:
            self._printed += self.read(text, length)
        else:
            self._succeeded = first == 0
        return True

    def _semihost(self, exception: int) -> bool:
        request, argument = self.register("r0"), self.register("r1")
        if exception != _BREAKPOINT or request not in (_WRITE_CHARACTER, _EXIT):
            return False
        if request == _WRITE_CHARACTER:
            self._printed += self.read(argument, 1)
            self.set_register("pc", (self.register("pc") + 2) | _THUMB)
        else:
            self._succeeded = argument == _EXIT_SUCCESS
        return True

    def _fault(self, what: str) -> StepFailed:
        pc = self.register(self.architecture.pc)
        _, name = self.image.function_at(pc)
        where = f"{pc:#x}, in {name}" if name else f"{pc:#x}"
        detail = f"the emulated {self.processor.name} faulted at {where}: {what}"
        return StepFailed(detail, self.output)
