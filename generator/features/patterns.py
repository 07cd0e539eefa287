"""The forms of function that recur in the features' APIs."""

from dataclasses import replace
from typing import TypeVar

from ..api.functions import Function, Parameter, Result, Timing, output, with_length
from ..api.kinds import Bytes, Declaration, Integer, Struct

_D = TypeVar("_D", bound=Declaration)

_FORMULAS = {
    "add": "a + b",
    "sub": "a - b",
    "mul": "a b",
    "neg": "-a",
    "sqr": "a^2",
    "inv": "1 / a",
    "double": "2 a",
}
_BINARY = ("add", "sub", "mul")


def since(release: str, *declarations: _D) -> list[_D]:
    """Declarations that this release was the first to have."""
    return [replace(each, since=release) for each in declarations]


def arithmetic(kind: Struct, *verbs: str) -> list[Function]:
    """Functions such as fp_add(out, a, b) and fp_neg(out, a)."""
    out, a, b = output(kind), Parameter("a", kind), Parameter("b", kind)
    return [
        Function(
            f"{kind.name}_{verb}",
            f"out = {_FORMULAS[verb]}.",
            (out, a, b) if verb in _BINARY else (out, a),
        )
        for verb in verbs
    ]


def unary(name: str, doc: str, kind: Struct, result: Result = Result.NOTHING) -> Function:
    return Function(name, doc, (output(kind), Parameter("a", kind)), result)


def predicate(kind: Struct, verb: str, value: str, operand: str = "a") -> Function:
    """Such as fp_is_zero(a)."""
    doc = f"Whether {operand} is {value}."
    return Function(f"{kind.name}_{verb}", doc, (Parameter(operand, kind),), Result.BOOL)


def equality(kind: Struct) -> Function:
    operands = Parameter("a", kind), Parameter("b", kind)
    return Function(f"{kind.name}_equal", "Whether a = b.", operands, Result.BOOL)


def selection(kind: Struct) -> Function:
    operands = Parameter("choice", Integer.CHOICE), Parameter("a", kind), Parameter("b", kind)
    doc = "out = a if choice is true, and b if it is false. The choice may be secret."
    return Function(f"{kind.name}_select", doc, (output(kind), *operands))


def encoder(name: str, doc: str, kind: Struct, encoding: Bytes, operand: str = "a") -> Function:
    return Function(name, doc, (output(encoding), Parameter(operand, kind)))


def decoder(name: str, doc: str, kind: Struct, encoding: Bytes) -> Function:
    """It returns as soon as one of its checks fails."""
    parameters = output(kind), *with_length("in", encoding, "len")
    return Function(name, doc, parameters, Result.STATUS, timing=Timing.REVEALS_STATUS)
