"""Prove in Sage that parameters describe a pairing-friendly curve, and derive its constants."""

from dataclasses import dataclass

from ..errors import Refusal
from . import constants, derivation, security, subgroups, wording
from .algebra import is_prime, is_probable_prime
from .curve import Curve
from .families import Family
from .parameters import Parameters
from .reference import Reference
from .suites import SUITES, Precompiles, StandardCurve, Suite

MAX_P_BITS = 1024
_EMBEDDING_DEGREE = 12
_DERIVABLE = ("b", "twist", "beta", "xi", "g1", "g2")
_NEIGHBOURS = 2000
"""How far from a bad u we look for a good one to suggest."""


@dataclass(frozen=True)
class Proof:
    """A curve, and how we know that it is one."""

    curve: Curve
    claims: tuple[str, ...]
    """What was proved, one line each."""
    derived: tuple[str, ...]
    """The keys that were left out."""


def prove(parameters: Parameters) -> Proof:
    """Prove the parameters, or refuse the first that is at fault."""
    family, u = parameters.family, parameters.u
    p, r = _prove_u(family, u)
    model = derivation.complete(parameters)
    h1, h2 = model.curve.order // r, model.twisted.order // r
    if h1 * h2 % r == 0:
        raise _bad_u(family, u, "r divides a cofactor, so the subgroup of order r is not unique")
    g1_test, phi_eigenvalue = subgroups.g1_test(family, u)
    curve = Curve(
        name=parameters.name,
        family=family,
        u=u,
        p=p,
        r=r,
        b=model.b,
        beta=model.beta,
        xi=model.xi,
        twist=model.twist,
        twist_b=constants.pair(model.twisted.b),
        h1=h1,
        h2=h2,
        g1=constants.pair(model.g1),
        g2=(constants.pair(model.g2[:2]), constants.pair(model.g2[2:])),
        final_exponent=parameters.final_exponent,
        security=security.level(family, u),
        frobenius=constants.frobenius(model),
        phi=constants.phi(model, phi_eigenvalue),
        psi=constants.psi(model),
        g1_test=g1_test,
        g2_test=subgroups.g2_test(family, u, model.twisted.order),
        cheap_model=constants.cheap_model(model),
        suites=parameters.suites,
    )
    _check_suites(curve)
    reference = Reference(curve)
    if reference.pairing(model.g1, model.g2, "fast") == reference.fp12.one:
        raise _bad_u(family, u, "the optimal ate pairing is degenerate")
    derived = tuple(key for key in _DERIVABLE if getattr(parameters, key) is None)
    return Proof(curve, _claims(curve), derived)


def _prove_u(family: Family, u: int) -> tuple[int, int]:
    p, r = family.p(u), family.r(u)
    if p.bit_length() > MAX_P_BITS:
        raise Refusal(
            "u",
            f"u = {wording.number(u)} is too large: p would have {p.bit_length():,} bits",
            f"Choose a u that keeps p within {MAX_P_BITS:,} bits.",
        )
    residue, modulus = family.u_class
    if u % modulus != residue:
        raise _bad_u(family, u, f"p is no integer: {family.name} needs u = {residue} mod {modulus}")
    for name, value in (("p", p), ("r", r)):
        if not is_prime(value):
            kind = "composite, not prime" if value > 1 else "not prime"
            raise _bad_u(family, u, f"{name} = {wording.number(value)} is {kind}")
    degree = next((k for k in range(1, _EMBEDDING_DEGREE + 1) if pow(p, k, r) == 1), None)
    if degree != _EMBEDDING_DEGREE:
        raise _bad_u(family, u, f"the embedding degree is not {_EMBEDDING_DEGREE}")
    return p, r


def _difference(curve: Curve, standard: StandardCurve) -> str | None:
    """The first parameter in which the curve is not the standard's, with the standard's value."""
    p = curve.p
    agreements = {
        f"family = {standard.family.name}": curve.family is standard.family,
        f"u = {wording.number(standard.u)}": curve.u == standard.u,
        f"b = {standard.b}": (curve.b - standard.b) % p == 0,
        f"beta = {standard.beta}": (curve.beta - standard.beta) % p == 0,
        f"xi = {wording.fp2(standard.xi)}": (curve.xi[0] % p, curve.xi[1] % p) == standard.xi,
        f"twist = {standard.twist}": curve.twist == standard.twist,
    }
    return next((wanted for wanted, agrees in agreements.items() if not agrees), None)


def undeclared_suites(curve: Curve) -> list[Suite]:
    """The standards that are written for this very curve, and that its file leaves out."""
    others = (suite for suite in SUITES.values() if suite not in curve.suites)
    return [suite for suite in others if not _difference(curve, suite.curve)]


def _check_suites(curve: Curve) -> None:
    for suite in curve.suites:
        if wanted := _difference(curve, suite.curve):
            raise Refusal(
                "suites",
                f'"{suite.name}" is for the curve with {wanted}, which this is not',
                f'Remove "{suite.name}", or use the parameters of {suite.title}.',
            )
        if isinstance(suite, Precompiles) and suite.maps and suite.maps not in curve.suites:
            raise Refusal(
                "suites",
                f'"{suite.name}" uses the maps of {suite.maps.title}',
                f'Add "{suite.maps.name}" to the list.',
            )


def _is_promising(family: Family, u: int) -> bool:
    residue, modulus = family.u_class
    return (
        u % modulus == residue
        and family.p(u).bit_length() <= MAX_P_BITS
        and is_probable_prime(family.r(u))
        and is_probable_prime(family.p(u))
    )


def _bad_u(family: Family, u: int, reason: str) -> Refusal:
    fix = "Check u, its sign and the family against their source."
    steps = (step for size in range(1, _NEIGHBOURS) for step in (size, -size))
    if _is_promising(family, -u) and u:
        fix = "Change the sign of u: its negative gives a prime p and a prime r."
    elif step := next((step for step in steps if _is_promising(family, u + step)), None):
        fix += f" The nearest that makes p and r prime is u {'+-'[step < 0]} {abs(step)}."
    return Refusal("u", f"with u = {wording.number(u)}, {reason}", fix)


def _claims(curve: Curve) -> tuple[str, ...]:
    twist_b = "b/xi" if curve.twist == "D" else "b*xi"
    g1_test = f"the kernel of {wording.subgroup_test(curve.g1_test, 'phi')} on the curve"
    return (
        f"p is prime ({curve.p.bit_length()} bits)",
        f"r is prime ({curve.r.bit_length()} bits)",
        f"the embedding degree is {_EMBEDDING_DEGREE}",
        f"the curve with b = {wording.number(curve.b)} has order h1*r, and r does not divide h1",
        f"beta = {wording.number(curve.beta)} is no square in Fp, so i^2 - beta is irreducible",
        f"xi = {wording.fp2(curve.xi)} is no square and no cube in Fp2, so w^6 - xi is irreducible",
        f"the {curve.twist} twist, b' = {twist_b}, has order h2*r, and r does not divide h2",
        "the generator g1 is on the curve and has order r",
        "the generator g2 is on the twist and has order r",
        f"G1 is {g1_test if curve.g1_test else 'the whole curve'}",
        f"G2 is the kernel of {wording.subgroup_test(curve.g2_test, 'psi')} on the twist",
        "the pairing of g1 and g2 is not 1",
    )
