"""What the header and the reference say of a declaration. Names go without the prefix."""

from collections.abc import Iterator

from .functions import Function, Overlap, Parameter, Timing
from .kinds import Bytes, Declaration, Macro, Struct

_OVERLAPS = {
    Overlap.NONE: "The output must not overlap an input.",
    Overlap.ANY: "The output may overlap the input in any way.",
}


def description(declaration: Declaration) -> list[str]:
    """Its doc, and then each thing that the model knows beyond the rules for every function."""
    return [text for text in (declaration.doc, *_notes(declaration)) if text]


def _notes(declaration: Declaration) -> Iterator[str]:
    if isinstance(declaration, Struct):
        yield f"Zeroed, it is {declaration.zeroed}."
    if isinstance(declaration, Function):
        yield from (size for each in declaration.parameters if (size := _size(each)))
        if declaration.overlap in _OVERLAPS:
            yield _OVERLAPS[declaration.overlap]
        if declaration.timing is Timing.VARIABLE:
            yield "Variable time: for public inputs only."


def _size(parameter: Parameter) -> str | None:
    """Such as "out has FP_BYTES.", for bytes of a fixed size."""
    if not isinstance(parameter.kind, Bytes) or (size := parameter.kind.size) is None:
        return None
    text = size.name if isinstance(size, Macro) else str(size)
    if parameter.length:
        return f"{parameter.length} must be {text}."
    if parameter.set_sizes:
        return f"{parameter.name} has {text} for each item of each set."
    if parameter.count:
        return f"{parameter.name} has {parameter.count} times {text}."
    return f"{parameter.name} has {text}."
