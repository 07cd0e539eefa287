"""The standards that a parameter file can declare for its curve, as the facts that they fix."""

from dataclasses import dataclass
from fractions import Fraction

from .families import BLS12, BN, Family

Element = tuple[int, ...]


@dataclass(frozen=True)
class StandardCurve:
    """The curve and the twist that a standard is written for."""

    family: Family
    u: int
    b: int
    beta: int
    xi: tuple[int, int]
    twist: str


@dataclass(frozen=True)
class Sswu:
    """The simplified SWU map to y^2 = x^3 + a x + b, and the isogeny from there to the curve."""

    a: Element
    b: Element
    z: Element
    degree: int
    scale: Fraction
    """Velu's isogeny is followed by (x, y) -> (scale^2 x, scale^3 y)."""


@dataclass(frozen=True)
class HashSuite:
    name: str
    title: str
    curve: StandardCurve
    curve_id: str
    g1: Sswu
    g2: Sswu


@dataclass(frozen=True)
class Precompiles:
    name: str
    title: str
    curve: StandardCurve
    calls: tuple[str, ...]
    element_bytes: int
    c1_first: bool
    is_lenient: bool
    """A short input is padded with zeros, a long one is cut, and an empty list is valid."""
    maps: HashSuite | None = None


Suite = HashSuite | Precompiles

_BLS12_381 = StandardCurve(BLS12, -0xD201000000010000, b=4, beta=-1, xi=(1, 1), twist="M")
_ALT_BN128 = StandardCurve(BN, 0x44E992B44A6909F1, b=3, beta=-1, xi=(9, 1), twist="D")

_RFC_9380 = HashSuite(
    "rfc9380",
    "RFC 9380",
    _BLS12_381,
    curve_id="BLS12381",
    g1=Sswu(
        a=(
            0x144698A3B8E9433D693A02C96D4982B0EA985383EE66A8D8E8981AEFD881AC98936F8DA0E0F97F5CF428082D584C1D,
        ),
        b=(
            0x12E2908D11688030018B12E8753EEE3B2016C1F0F24F4070A0B9C14FCEF35EF55A23215A316CEAA5D1CC48E98E172BE0,
        ),
        z=(11,),
        degree=11,
        scale=Fraction(1, 11),
    ),
    g2=Sswu(a=(0, 240), b=(1012, 1012), z=(-2, -1), degree=3, scale=Fraction(-1, 3)),
)
_EIP_196_197 = Precompiles(
    "eip196_197",
    "EIP-196 and EIP-197",
    _ALT_BN128,
    calls=("g1_add", "g1_mul", "pairing"),
    element_bytes=32,
    c1_first=True,
    is_lenient=True,
)
_EIP_2537 = Precompiles(
    "eip2537",
    "EIP-2537",
    _BLS12_381,
    calls=("g1_add", "g2_add", "g1_msm", "g2_msm", "pairing", "map_to_g1", "map_to_g2"),
    element_bytes=64,
    c1_first=False,
    is_lenient=False,
    maps=_RFC_9380,
)

SUITES: dict[str, Suite] = {suite.name: suite for suite in (_RFC_9380, _EIP_196_197, _EIP_2537)}


def hash_suite(suites: tuple[Suite, ...]) -> HashSuite | None:
    return next((suite for suite in suites if isinstance(suite, HashSuite)), None)


def precompiles(suites: tuple[Suite, ...]) -> Precompiles | None:
    return next((suite for suite in suites if isinstance(suite, Precompiles)), None)
