"""Under emulation: a call must run the same blocks and touch the same addresses for any secret."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random

from ...templates import render
from ..build import StepFailed
from ..calls import Call
from ..emulation.counting import operands, start_driver
from ..emulation.firmware import Firmware
from ..emulation.host import host_library
from ..emulation.machine import Machine
from .leaks import Leak

_WINDOW, _MOST_WINDOWS = 1 << 14, 1 << 18
_SHORT_TRACE, _MORE_DRAWS = 1 << 20, 16
"""A call with a trace below this length is tried on more secrets: its leak may need one bit."""


class _Event(ctypes.Structure):
    _fields_ = (("block", ctypes.c_uint64), ("access", ctypes.c_uint64))


class _Trace(ctypes.Structure):
    """As in toolchain/tracer.c.j2."""

    _fields_ = (
        *((name, ctypes.c_uint64) for name in ("digest", "count", "block", "watched")),
        ("events", _Event * _WINDOW),
        ("digests", ctypes.c_uint64 * _MOST_WINDOWS),
    )


@cache
def _hooks() -> ctypes.CDLL:
    """The emulator's hooks, compiled from C. In Python they would take minutes for one pairing."""
    source = render("toolchain/tracer.c.j2", window=_WINDOW, most_windows=_MOST_WINDOWS)
    return host_library("tracer", source, "--constant-time")


class _Tracer:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._trace = machine, _Trace()
        machine.trace(_hooks(), self._trace)

    def leak(self, call: Call, rng: Random) -> Leak | None:
        """The first place at which traces differ, with zeros, ones and random bytes as secrets."""
        extents = {source: self._extent(source) for source in call.sources}
        valid = {address: self._machine.read(address, size) for address, size in extents.values()}
        secrets = [extents[source] for source in call.secrets]

        def inputs(fill: Callable[[int], bytes]) -> dict[int, bytes]:
            return valid | {address: fill(size) for address, size in secrets}

        def others() -> Iterator[dict[int, bytes]]:
            yield inputs(rng.randbytes)
            if self._trace.count < _SHORT_TRACE:
                yield from (valid, inputs(lambda size: b"\xff" * size))
                yield from (inputs(rng.randbytes) for _ in range(_MORE_DRAWS))

        zeros = inputs(bytes)
        expected, found = self._digests(call, zeros), None
        for other in others():
            if (digests := self._digests(call, other)) != expected:
                found = self._locate(call, _first_difference(expected, digests), zeros, other)
                break
        self._load(valid)
        return found

    def _extent(self, source: str) -> tuple[int, ...]:
        return self._machine.read_words(self._machine.image.symbols[f"extent_{source}"], 2)

    def _load(self, inputs: dict[int, bytes]) -> None:
        for address, content in inputs.items():
            self._machine.write(address, content)

    def _digests(self, call: Call, inputs: dict[int, bytes], watched: int = -1) -> list[int]:
        trace = self._trace
        self._load(inputs)
        trace.digest, trace.count, trace.block, trace.watched = 0, 0, 0, watched
        function, arguments = operands(self._machine, call)
        if call.choice is not None:
            arguments[call.choice] = inputs[self._extent(call.secrets[0])[0]][0] & 1
        self._machine.call(function, arguments)
        if not trace.count:
            raise StepFailed("the emulator reported no trace")
        return [*trace.digests[: min(trace.count // _WINDOW, _MOST_WINDOWS)], trace.digest]

    def _locate(self, call: Call, window: int, *runs: dict[int, bytes]) -> Leak:
        events = []
        for inputs in runs:
            ctypes.memset(self._trace.events, 0, ctypes.sizeof(self._trace.events))
            self._digests(call, inputs, window)
            events.append([(event.block, event.access) for event in self._trace.events])
        index = _first_difference(*events)
        (block, access), (_, other_access) = (each[index] for each in events)
        _, culprit = self._machine.image.function_at(block)
        return Leak(call.name, "address" if access & other_access & 1 else "branch", culprit)


def _first_difference(one: Sequence[object], other: Sequence[object]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)) - 1)


def find_leaks(firmware: Firmware, calls: Sequence[Call]) -> list[Leak]:
    tracer, rng = _Tracer(start_driver(firmware, calls)), Random(0)
    return [leak for call in calls if (leak := tracer.leak(call, rng))]
