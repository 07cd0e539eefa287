"""Proves, from its text, the C that adds up the weights of an element."""

from math import prod

from ...ir.layout import Layout
from ...ir.residues.tables import Arrangement
from ...targets.assembly.meanings import Address
from ..c_interpreter import Interpreter, Source, Typed
from ..c_types import LIMB, Pointer
from ..failure import blamed_on, require
from ..identities import integer, is_multiple
from ..memory import Memory, Region
from ..terms import add_to, constant
from ..words import Trace, Value, terms_of


def prove_from_weights(text: str, name: str, arrangement: Arrangement, layout: Layout) -> None:
    """For the element X, it stores an integer below 2p that is X R / M modulo p."""
    bases, trace = arrangement.bases, Trace(layout.word_bits, layout.words + 2)
    offset, lanes = bases.largest_residue, arrangement.lanes
    weights = [trace.unknown(2 * offset) for _ in range((arrangement.vectors_in_base + 1) * lanes)]
    out, memory = Address(Region("out", layout.words)), Memory(1)

    class Remembering(Interpreter):
        def keep(self, word: Value) -> None:
            trace.remember(word)

    with blamed_on(name):
        source = Source([text], [], layout)
        given = Address(Region.holding("weights", weights, 1))
        arguments: list[Typed] = [(out, Pointer(source.types["fp"])), (given, Pointer(LIMB))]
        Remembering(source, memory).run(name, arguments)
        result = integer(trace, memory.load_all(out, layout.words))
        whole = prod(bases.second)
        change = layout.montgomery_r * pow(prod(bases.first), -1, layout.p)
        factors = zip(weights, [whole // n for n in bases.second], strict=False)
        difference = dict(result)
        for weight, factor in (*factors, (weights[-lanes], -whole)):
            add_to(difference, terms_of(weight), -factor * change)
            add_to(difference, constant(offset), factor * change)
        require(is_multiple(trace, difference, layout.p), "the sum is not shown to be the element")
        require(trace.is_between(result, 0, 2 * layout.p - 1), "the sum may exceed 2p")
