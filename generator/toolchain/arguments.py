"""Valid arguments for a public function, from the kinds and samples that its description gives."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ..api.functions import Direction, Function, Parameter, Sample, Take
from ..api.kinds import Bytes, Integer, Macro, Struct


@dataclass(frozen=True)
class Argument:
    expression: str
    """A constant expression of C."""
    array: str | None = None
    """The array of toolchain/inputs.h.j2 that it reads."""
    reach: int = 0
    """How many elements of that array must have been made."""
    length: str | None = None
    """For bytes, a constant expression for how many there are."""


def arguments_of(function: Function, counts: Mapping[str, int], n: int) -> dict[str, Argument]:
    """By parameter. `counts` has the function's own counts, and `n` sizes a list that has none."""
    taken = Counter[str]()
    arguments = {name: Argument(str(count)) for name, count in counts.items()}
    for parameter in function.parameters:
        if parameter.is_by_value:
            arguments.setdefault(parameter.name, Argument(str(parameter.example)))
            continue
        sample = sample_of(parameter)
        if parameter.count or sample.take is Take.FIRST_N:
            first, count = 0, counts.get(parameter.count or "", n)
        elif sample.take is Take.NTH:
            first, count = max(n - 1, 0), 1
        else:
            # Two operands differ, but strings of bytes are all alike.
            first, count = taken[sample.array], 1
            taken[sample.array] += isinstance(parameter.kind, Struct)
        argument = arguments[parameter.name] = _argument(parameter, sample, first, count)
        if parameter.length and not parameter.count and argument.length:
            arguments[parameter.length] = Argument(argument.length)
    return {parameter.name: arguments[parameter.name] for parameter in function.parameters}


def sample_of(parameter: Parameter) -> Sample:
    """Without a sample of its own, a parameter takes an array that is named after its kind."""
    kind = parameter.kind
    if parameter.sample:
        return parameter.sample
    assert not isinstance(kind, Integer), f"the list {parameter.name} needs a sample"
    if isinstance(kind, Bytes):
        return Sample("bytes_out" if parameter.direction is Direction.OUT else kind.name)
    if parameter.is_indirect:
        return Sample(f"{kind.name}_list")
    ending = {Direction.IN: "in", Direction.OUT: "out", Direction.IN_OUT: "open"}
    return Sample(f"{kind.name}_{ending[parameter.direction]}")


def _argument(parameter: Parameter, sample: Sample, first: int, count: int) -> Argument:
    array, kind = sample.array, parameter.kind
    if parameter.direction is Direction.OUT:
        return Argument(array, length=str(sample.length))
    if not isinstance(kind, Bytes):
        return Argument(f"{array} + {first}", array, first + count)
    if kind.is_untyped:
        return Argument(array, array, count, f"sizeof {array}")
    size = kind.size.resolved if isinstance(kind.size, Macro) else kind.size
    length = sample.length or size or f"{count} * sizeof *{array}"
    return Argument(f"(const uint8_t *)({array} + {first})", array, first + count, str(length))
