"""Instructions, modelled cycles, flash and stack of a package's public functions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import unicorn

from ..build import StepFailed
from ..calls import Call, public_calls
from .cycles import model_of
from .decoding import Instruction, decode
from .firmware import Firmware
from .machine import CALLER_STACK, Machine

_PAINT = b"\xc5"
_PAINTED_BYTES = 1 << 20

Block = tuple[int, int]
"""The address and size of instructions that run from first to last."""


@dataclass(frozen=True)
class Counts:
    instructions: int
    cycles: int | None
    """Only a microcontroller is simple enough to have a model."""
    flash: int
    stack: int


@dataclass(frozen=True)
class Profile:
    """What one call ran: how often each block followed each other."""

    blocks: Mapping[Block, Sequence[Instruction]]
    edges: Mapping[tuple[Block, Block], int]

    def instructions(self) -> int:
        return sum(len(self.blocks[block]) * times for (block, _), times in self.edges.items())

    def cycles(self, cpu: str) -> int:
        cost = model_of(cpu)
        total = 0
        for (block, successor), times in self.edges.items():
            code, taken = self.blocks[block], sum(block) != successor[0]
            before = [None, *code]
            cycles = sum(cost(step, before[index], False) for index, step in enumerate(code[:-1]))
            cycles += cost(code[-1], before[-2], taken)
            # The emulator may end a block in the middle of a run of loads.
            if not taken and (following := self.blocks.get(successor)):
                cycles += cost(following[0], code[-1], False) - cost(following[0], None, False)
            total += cycles * times
        return total


def count_calls(firmware: Firmware, calls: Sequence[Call]) -> Iterator[Counts]:
    machine, processor = start_driver(firmware, calls), firmware.processor
    for call in calls:
        _paint(machine)
        ran = profile(machine, *operands(machine, call))
        _check_status(machine, call)
        yield Counts(
            instructions=ran.instructions(),
            cycles=ran.cycles(processor.name) if processor.is_microcontroller else None,
            flash=firmware.function_alone(call.function).flash_bytes,
            stack=_depth(machine),
        )


def paint_stacks(firmware: Firmware, counts: Sequence[int]) -> dict[str, int]:
    """The most stack that each public function uses, with each of `counts` as its n and m."""
    depths: dict[str, int] = {}
    for count in counts:
        calls = public_calls(firmware.package, firmware.options.prefix, count, count)
        calls = [call for call in calls if call.pairs or call.name not in depths]
        for call, depth in zip(calls, paint_calls(firmware, calls), strict=True):
            depths[call.name] = max(depths.get(call.name, 0), depth)
    return depths


def paint_calls(firmware: Firmware, calls: Sequence[Call]) -> Iterator[int]:
    machine = start_driver(firmware, calls)
    for call in calls:
        _paint(machine)
        machine.call(*operands(machine, call))
        _check_status(machine, call)
        yield _depth(machine)


def start_driver(firmware: Firmware, calls: Sequence[Call]) -> Machine:
    """A machine whose memory holds the inputs of `calls`."""
    machine = Machine(firmware.processor, firmware.driver(calls))
    if not machine.boot():
        raise StepFailed("the library refused valid inputs", machine.output)
    return machine


def operands(machine: Machine, call: Call) -> tuple[int, list[int]]:
    """The address of the function, and its arguments."""
    listing = machine.image.symbols[f"call_{call.label}"]
    function, *arguments = machine.read_words(listing, 1 + len(call.arguments))
    return function, arguments


def profile(machine: Machine, function: int, arguments: Sequence[int]) -> Profile:
    """Make a call. Python sees only the start of each block, and decodes each block once."""
    edges: dict[tuple[Block, Block], int] = defaultdict(int)
    outside = previous = (machine.return_address, 0)

    def on_block(_core: object, address: int, size: int, _data: object) -> None:
        nonlocal previous
        block = (address, size)
        edges[previous, block] += 1
        previous = block

    with machine.watching(unicorn.UC_HOOK_BLOCK, on_block):
        machine.call(function, arguments)
    edges[previous, outside] += 1
    inside = {edge: times for edge, times in edges.items() if edge[0] != outside}
    blocks = {block for block, _ in inside}
    return Profile({block: decode_block(machine, block) for block in blocks}, inside)


def decode_block(machine: Machine, block: Block) -> list[Instruction]:
    address, _ = block
    start, _ = machine.image.function_at(address)
    is_thumb = machine.processor.is_microcontroller or (
        machine.architecture.has_thumb and start % 2 == 1
    )
    return decode(machine.architecture, machine.read(*block), address, is_thumb)


def _check_status(machine: Machine, call: Call) -> None:
    if call.must_succeed and (status := machine.register(machine.architecture.result) % (1 << 32)):
        raise StepFailed(f"{call.function} refused valid inputs, with status {status}", "")


def _paint(machine: Machine) -> None:
    machine.write(CALLER_STACK - _PAINTED_BYTES, _PAINT * _PAINTED_BYTES)


def _depth(machine: Machine) -> int:
    """In whole words, since a written word may begin with bytes of the paint."""
    stack = machine.read(CALLER_STACK - _PAINTED_BYTES, _PAINTED_BYTES)
    touched = len(stack.lstrip(_PAINT))
    return touched + -touched % machine.architecture.word_bytes
