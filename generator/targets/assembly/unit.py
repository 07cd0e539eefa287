"""Compiles kernels to one file of assembly: which routines are shared, and how they are called."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from ...ir.costs import price
from ...ir.layout import Costs, Layout
from ...ir.places import FP_WIDE, Place, Role, Variable
from ...ir.routines import Call, Routine
from .. import c_syntax, descriptions, multiplication
from ..descriptions import Callee
from . import primitives
from .allocation import Allocation, allocate
from .code import Memory, Register, Symbol, Word, check_flags
from .machine import Constants, Machine


@dataclass(frozen=True)
class Compiled:
    name: str
    contract: Sequence[str]
    arguments: Mapping[str, str]
    """The register of each parameter, by name."""
    allocation: Allocation
    is_entry: bool = False
    """C calls it. All others are private: they may destroy every register."""


class Unit:
    """The routines of one path, callees first.

    Code that fits the instruction cache beats inlined code, so each shape is emitted once. Only
    primitives that cost at most `inline_limit` are repeated, and only inside shared routines.
    """

    def __init__(
        self,
        kernels: Sequence[Routine],
        layout: Layout,
        machine: type[Machine],
        costs: Costs,
        inline_limit: int,
    ) -> None:
        self.layout, self.costs, self.inline_limit = layout, costs, inline_limit
        self.constants = Constants()
        self.routines: list[Compiled] = []
        self._new_machine = partial(machine, layout, self.constants)
        self._names = descriptions.name_all(kernels)
        self._constant_names = c_syntax.name_constants(kernels)
        self._private: dict[Callee, Compiled] = {}
        for kernel in kernels:
            self._compile(kernel, is_entry=True)

    def _finish(
        self,
        machine: Machine,
        name: str,
        contract: Sequence[str],
        arguments: Mapping[str, tuple[Register, str]],
        results: Sequence[Register] = (),
        is_entry: bool = False,
    ) -> Compiled:
        incoming = dict(arguments.values())
        allocation = allocate(machine.code, machine.FILE, incoming, results, machine.frame_bytes)
        check_flags(allocation.code)
        registers = {parameter: register for parameter, (_, register) in arguments.items()}
        self.routines.append(Compiled(name, contract, registers, allocation, is_entry))
        return self.routines[-1]

    def _compile(self, callee: Callee, *, is_entry: bool) -> Compiled:
        machine = self._new_machine()
        parameters = descriptions.parameters(callee)
        registers = machine.C_ARGUMENTS if is_entry else machine.POINTER_ARGUMENTS
        arguments = {v.name: (Register(), registers[i]) for i, v in enumerate(parameters)}
        pointers = [Memory(register) for register, _ in arguments.values()]
        self._expand(machine, callee, pointers, is_entry)
        contract = descriptions.contract(callee)
        if is_entry and isinstance(callee, Routine):
            contract = descriptions.kernel_contract(callee, self.layout)
        return self._finish(machine, self._names[callee], contract, arguments, is_entry=is_entry)

    def _expand(
        self, machine: Machine, callee: Callee, arguments: Sequence[Memory], is_entry: bool
    ) -> None:
        """Emit the callee's own code."""
        if not isinstance(callee, Routine):
            primitives.emit(machine, callee, arguments, partial(self._rounds, machine))
            return
        homes = dict(zip(callee.parameters, arguments, strict=True))
        for local in callee.locals:
            homes[local] = machine.reserve(local.shape.size * self._element_words(Place(local)))
        for call in callee.body:
            addresses = [self._locate(machine, place, homes) for place in call.arguments]
            if self._is_inlined(call.callee, is_entry):
                self._expand(machine, call.callee, addresses, is_entry)
            else:
                self._call(machine, call.callee, addresses)
            if call.note:
                machine.annotate(self._describe(call))

    def _is_inlined(self, callee: Callee, in_entry: bool) -> bool:
        if not isinstance(callee, Routine):
            return not in_entry and price(callee, self.layout, self.costs) <= self.inline_limit
        # A routine that would only forward its pointers is not worth a call.
        inlines_any = any(self._is_inlined(call.callee, in_entry=False) for call in callee.body)
        return not callee.locals and not inlines_any

    def _call(self, machine: Machine, callee: Callee, addresses: Sequence[Memory]) -> None:
        if callee not in self._private:
            self._private[callee] = self._compile(callee, is_entry=False)
        _invoke(machine, self._private[callee], list(map(machine.address, addresses)))

    def _element_words(self, place: Place) -> int:
        return self.layout.wide_words if place.parts()[0].shape is FP_WIDE else self.layout.words

    def _locate(self, machine: Machine, place: Place, homes: Mapping[Variable, Memory]) -> Memory:
        root = place.root
        if root.role is Role.CONSTANT:
            words = [word for integer in root.integers for word in self.layout.encode(integer)]
            start = self.constants.address(self._constant_names[root].name, words)
        else:
            start = homes[root]
        return start + place.offset * self._element_words(place) * machine.FILE.word_bytes

    def _describe(self, call: Call) -> str:
        out, *operands = map(descriptions.dotted, call.arguments)
        return f"{out} from {', '.join(operands) or 'nothing'}: {call.note}"

    # Montgomery's rounds

    def _passes_words_in_registers(self, machine: Machine) -> bool:
        return self.layout.words <= len(machine.WORD_ARGUMENTS)

    @cached_property
    def _shared_rounds(self) -> Compiled:
        machine, layout = self._new_machine(), self.layout
        low: list[Word]
        if in_registers := self._passes_words_in_registers(machine):
            names = machine.WORD_ARGUMENTS[: layout.words]
            arguments = {f"x{i}": (Register(), name) for i, name in enumerate(names)}
            low = [register for register, _ in arguments.values()]
        else:
            arguments = {"x": (Register(), machine.POINTER_ARGUMENTS[0])}
            low = machine.words_at(Memory(arguments["x"][0]), layout.words)
        words = multiplication.montgomery_rounds(machine, low, layout)
        if not in_registers:
            for destination, word in zip(low, words, strict=True):
                machine.store(destination, word)
        results = list(map(machine.in_register, words)) if in_registers else []
        contract = ["x = x / R modulo p, below 1.001p: the part of a reduction that all share."]
        return self._finish(machine, "montgomery_rounds", contract, arguments, results)

    def _rounds(self, machine: Machine, low: list[Word]) -> list[Word]:
        if self._passes_words_in_registers(machine):
            return _invoke(machine, self._shared_rounds, list(map(machine.in_register, low)))
        start = machine.reserve(len(low))
        buffer = machine.words_at(start, len(low))
        for destination, word in zip(buffer, low, strict=True):
            machine.store(destination, word)
        _invoke(machine, self._shared_rounds, [machine.address(start)])
        return buffer


def _invoke(machine: Machine, routine: Compiled, arguments: Sequence[Register]) -> list[Word]:
    allocation = routine.allocation
    placed = dict(zip(routine.arguments.values(), arguments, strict=True))
    return machine.call(Symbol(routine.name), placed, allocation.results, allocation.written)
