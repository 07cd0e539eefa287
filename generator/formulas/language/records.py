"""Points, lines and the other values with named members, as formulas see them.

While a procedure is recorded, a handle with the same attributes stands in for each. `shapes` says
which field the members lie in, and what they mean.
"""

from dataclasses import dataclass
from types import SimpleNamespace

from .elements import Mask, Value


@dataclass(init=False, repr=False, eq=False)
class Record(SimpleNamespace):
    """A value with named members. `vars` gives them in order."""


@dataclass
class Affine(Record):
    x: Value
    y: Value


@dataclass
class Projective(Record):
    x: Value
    y: Value
    z: Value


@dataclass
class Slope(Record):
    rise: Value
    run: Value


@dataclass
class Line(Record):
    y: Value
    x: Value
    constant: Value


@dataclass
class NormalLine(Record):
    slope: Value
    constant: Value


@dataclass
class NormalArgument(Record):
    x: Value
    y: Value
    y_inverse: Value


@dataclass
class LineProduct(Record):
    c0: Value
    c1: Value
    c2: Value
    c3: Value
    c4: Value


@dataclass
class Compressed(Record):
    w1: Value
    w4: Value
    w2: Value
    w5: Value


@dataclass
class Torus(Record):
    c1: Value
    c2: Value


@dataclass
class Prepared(Record):
    lines: dict[int, NormalLine]
    is_identity: Mask
    is_prepared: Mask


@dataclass
class FreshPair(Record):
    p: Affine
    q: Affine
    t: Projective


@dataclass
class PreparedPair(Record):
    p: NormalArgument
    q: Prepared


@dataclass
class AffinePair(Record):
    p: NormalArgument
    q: Affine
    t: Affine
    through: NormalLine
    f: Value
