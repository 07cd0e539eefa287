"""What the spellings in assembly share."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from ...ir.residues.code import Call, Comment, Instruction, Loop, Routine, Statement
from .allocation import RegisterFile, allocate
from .spelling import Spelling, comment_lines


class Assembly(Spelling):
    """A routine keeps each pointer in a general register, which its loops move and move back."""

    registers: RegisterFile
    entry_arguments: Sequence[str]
    private_arguments: Sequence[str]
    """Where a routine that is no entry takes its pointers. It leaves the entry's own alone."""

    def prepared(self, routine: Routine) -> Routine:
        return allocate(routine, self.registers)

    def lines(self, routine: Routine, is_entry: bool) -> Iterator[str]:
        arguments = self.entry_arguments if is_entry else self.private_arguments
        pointers = dict(zip(routine.parameters, arguments[: len(routine.parameters)], strict=True))
        yield from comment_lines(", ".join(f"{name}: {each}" for name, each in pointers.items()))
        yield from self.prologue(routine, is_entry)
        yield from self._statements(routine.body, {**pointers, **self.other_pointers(is_entry)})
        yield from self.epilogue(routine, is_entry)

    def _statements(self, body: Sequence[Statement], pointers: Mapping[str, str]) -> Iterator[str]:
        for statement in body:
            match statement:
                case Instruction():
                    yield from self.instruction(statement, pointers)
                case Comment(text):
                    yield from comment_lines(text)
                case Call(routine, arguments):
                    for register, address in zip(self.private_arguments, arguments, strict=True):
                        yield from self.point(register, pointers[address.pointer], address.offset)
                    yield self.call(f"{self.name}_{routine}")
                case Loop(1, _, inner):
                    yield from self._statements(inner, pointers)
                case Loop(count, strides, inner):
                    moving = [(pointers[name], stride) for name, stride in strides.items()]
                    yield from self.begin_loop(count)
                    yield from self._statements(inner, pointers)
                    for register, stride in moving:
                        yield from self.point(register, register, stride)
                    yield from self.end_loop()
                    for register, stride in moving:
                        yield from self.point(register, register, -count * stride)

    @abstractmethod
    def other_pointers(self, is_entry: bool) -> Mapping[str, str]:
        """The registers of the pointers to the frame and to the tables, which `prologue` sets."""

    @abstractmethod
    def prologue(self, routine: Routine, is_entry: bool) -> Iterator[str]: ...

    @abstractmethod
    def epilogue(self, routine: Routine, is_entry: bool) -> Iterator[str]: ...

    @abstractmethod
    def instruction(
        self, instruction: Instruction, pointers: Mapping[str, str]
    ) -> Iterator[str]: ...

    @abstractmethod
    def point(self, register: str, base: str, offset: int) -> Iterator[str]:
        """register = base + offset."""

    @abstractmethod
    def call(self, symbol: str) -> str: ...

    @abstractmethod
    def begin_loop(self, count: int) -> Iterator[str]: ...

    @abstractmethod
    def end_loop(self) -> Iterator[str]: ...
