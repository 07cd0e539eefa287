"""The prover accepts the arithmetic on vectors of scalars for any r, unless it is spoiled."""

from random import Random
from types import SimpleNamespace

import gmpy2
import pytest

from pairsmith.ir.layout import Layout
from pairsmith.ir.scalar_lanes import ScalarLanes
from pairsmith.package.paths.vectors.scalars import template_values
from pairsmith.prover.failure import Unproved
from pairsmith.prover.scalar_lanes import prove_scalar_lanes
from pairsmith.templates import render

from tests.support.builds import cases

SPOILED = {
    "a carry is dropped": ("carry += columns[i];", "carry = columns[i];"),
    "the wrong number is kept": ("(out[i] & keeps) | (less[i] & ~keeps)", "less[i]"),
    "a difference is one short": ("differences[0] += 1;", ""),
    "a row uses one digit twice": ("a[i], factor[j]", "a[i], factor[0]"),
    "a butterfly adds": ("twice_r[i] - product[i]", "twice_r[i] + product[i]"),
    "a butterfly may borrow": ("lanes_twice_r[i] -", "lanes_r[i] -"),
    "a quotient is halved": (">> 48;", ">> 49;"),
    "a quotient is doubled": (">> 48;", ">> 47;"),
}


def form_and_text(bits):
    r = int(gmpy2.next_prime(Random(bits).randrange(1 << bits - 1, 1 << bits)))
    form = ScalarLanes(Layout(r, 64, may_exceed_p=False, symbol="r"), 4)
    values = template_values(form) | {"path": SimpleNamespace(name="lanes")}
    return form, render("library/scalar_lanes/arithmetic.h.j2", **values)


@pytest.mark.parametrize("bits", cases([129, 255], [190, 377], range(129, 447)))
def test_the_arithmetic_is_proved(bits):
    form, text = form_and_text(bits)
    # Only an r that fills its words leaves no room for a product.
    assert form.is_useful or bits % 64 == 0
    if form.is_useful:
        prove_scalar_lanes(text, "lanes", form)


@pytest.mark.parametrize("fault", SPOILED)
def test_spoiled_arithmetic_is_refused(fault):
    form, text = form_and_text(158)
    assert SPOILED[fault][0] in text
    with pytest.raises(Unproved):
        prove_scalar_lanes(text.replace(*SPOILED[fault]), "lanes", form)
