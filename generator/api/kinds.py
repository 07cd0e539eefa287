"""What the parameters of public functions hold. No name here has the package's prefix."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

FIRST_RELEASE = "0.1.0"


@dataclass(frozen=True)
class Declaration:
    """A name that the header declares."""

    name: str
    doc: str
    """Plain text. A blank line ends a paragraph, and an indented paragraph is kept as it is."""
    _: KW_ONLY
    since: str = FIRST_RELEASE
    """The first release that had it. `bench` and `verify` also run on older packages."""


@dataclass(frozen=True)
class Macro(Declaration):
    """A number, a string, or another name for a macro."""

    value: int | str | Macro

    @property
    def resolved(self) -> int | str:
        return self.value.resolved if isinstance(self.value, Macro) else self.value


@dataclass(frozen=True)
class CountMacro(Declaration):
    """A constant expression in a count n. The compiler writes it, for the target's paths."""


@dataclass(frozen=True)
class Member:
    name: str
    type: Struct | str
    """A string is a type of standard C."""
    length: int | None = None


@dataclass(frozen=True)
class Struct(Declaration):
    """A type of fixed size, whose insides are private."""

    _: KW_ONLY
    zeroed: str = "invalid"
    """What a struct of zeros stands for."""
    members: tuple[Member, ...] = ()
    """Empty where the compiler lays the struct out, for the target's words."""
    same_as: Struct | None = None
    """The type for which this is another name."""
    is_key: bool = False
    """Whether a function that takes or makes one must wipe its stack."""
    holds_length: bool = False
    """Whether it holds a public length beside its secrets, so that no check can mark it whole."""


@dataclass(frozen=True)
class Bytes:
    """A string of bytes with one meaning, such as a compressed point of G1."""

    name: str
    size: Macro | int | None = None
    """Its length, if that is fixed."""
    _: KW_ONLY
    is_public: bool = False
    is_key: bool = False
    """Whether a function that takes or makes one must wipe its stack."""
    is_untyped: bool = False
    """Whether it is any memory, which C passes as void *."""


class Integer(Enum):
    """A number that C passes by value, unless it is one of a list. Only a choice is secret."""

    COUNT = auto()
    """Of the items in a list."""
    LENGTH = auto()
    """Of a string, in bytes."""
    INDEX = auto()
    """Any number of 32 bits."""
    NUMBER = auto()
    """Any number of 64 bits."""
    CHOICE = auto()
    """A truth value."""


Kind = Struct | Bytes | Integer


@dataclass(frozen=True)
class Object(Declaration):
    """A constant that the library defines, or an array of them."""

    type: Struct
    length: int | None = None


@dataclass(frozen=True)
class Status:
    name: str
    meaning: str


STATUSES = (
    Status("OK", "Success."),
    Status("INVALID", "A verification failed, or what was asked for does not exist."),
    Status("BAD_LENGTH", "The input has the wrong number of bytes."),
    Status("BAD_ENCODING", "The input's flag bits are wrong."),
    Status("OUT_OF_RANGE", "A number is not below its modulus."),
    Status("NOT_ON_CURVE", "The coordinates do not satisfy the curve's equation."),
    Status("NOT_IN_SUBGROUP", "The value's order does not divide r."),
)
"""The value of each is its position here, so a new one goes last."""

STATUS = Struct("status", "")
"""The kind of a parameter that holds statuses. Every header declares that type before its API."""
