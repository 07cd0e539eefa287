"""The curves that come with pairsmith, and the choice between a preset and a file."""

import difflib
import os
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

from ..errors import Refusal
from . import kinds
from .curve import Security
from .eta.parameters import EtaParameters
from .kinds import AnyParameters
from .parameters import Parameters
from .wording import shorten


@dataclass(frozen=True)
class Preset:
    """A parameter file that comes with pairsmith. It always states b, the twist and the tower."""

    parameters: Parameters
    u_text: str
    """u as the file writes it."""
    aliases: tuple[str, ...]
    """Other names, each followed by who uses it, in parentheses."""
    security: Security

    @property
    def name(self) -> str:
        return self.parameters.name

    @property
    def p_bits(self) -> int:
        return self.parameters.family.p(self.parameters.u).bit_length()

    @property
    def r_bits(self) -> int:
        return self.parameters.family.r(self.parameters.u).bit_length()


@dataclass(frozen=True)
class EtaPreset:
    """One in characteristic 2 or 3. It always states b, the polynomial and r."""

    parameters: EtaParameters
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.parameters.name

    @property
    def p_bits(self) -> int:
        """Of the field's order."""
        return int(self.parameters.family.p**self.parameters.m - 1).bit_length()

    @property
    def r_bits(self) -> int:
        return (self.parameters.r or 0).bit_length()


def catalogue() -> list[Preset]:
    """Every preset over a prime field, by family and then by size."""
    return [preset for preset in _presets() if isinstance(preset, Preset)]


def eta_catalogue() -> list[EtaPreset]:
    return [preset for preset in _presets() if isinstance(preset, EtaPreset)]


def load(text: str) -> AnyParameters:
    """The preset that `text` names, or else the file at that path."""
    by_name = {_spelling(preset.name): preset for preset in _presets()}
    preset = by_name.get(_spelling(text))
    if preset and (text == preset.name or not os.path.isfile(text)):
        return preset.parameters
    is_bare_name = re.fullmatch(r"[\w\s-]*", text)
    if is_bare_name and not os.path.isfile(text):
        raise _unknown(text)
    return kinds.read(Path(text))


@cache
def _presets() -> tuple[Preset | EtaPreset, ...]:
    folder = resources.files(f"{__name__.partition('.')[0]}.params")
    files = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    presets = [_preset(file.read_text(encoding="utf-8")) for file in files]
    presets.sort(key=lambda preset: (preset.parameters.family.name, preset.p_bits, preset.name))
    return tuple(presets)


def _preset(text: str) -> Preset | EtaPreset:
    tables = tomllib.loads(text)
    parameters = kinds.from_mapping(tables)
    if isinstance(parameters, EtaParameters):
        return EtaPreset(parameters)
    about = tables["about"]
    return Preset(
        parameters=parameters,
        u_text=str(tables["u"]),
        aliases=tuple(about.get("aliases", ())),
        security=Security(about["security_bits"], about["security_source"]),
    )


def _spelling(name: str) -> str:
    """What BLS12-381, bls12_381 and BLS12381 have in common."""
    return re.sub(r"[\s_-]", "", name).lower()


def _aliases(preset: Preset | EtaPreset) -> dict[str, str]:
    """Each alias of a preset, with its spelling."""
    return {alias: _spelling(alias.partition("(")[0]) for alias in preset.aliases}


def _unknown(text: str) -> Refusal:
    subject, spelling = shorten(text) or '""', _spelling(text)
    if sum(spelling in _aliases(preset).values() for preset in _presets()) > 1:
        lines = ["Name the one that you mean:"]
        for preset in catalogue():
            users = [alias for alias, known in _aliases(preset).items() if spelling in known]
            if users:
                lines += [f"  {preset.name}: u = {preset.u_text}", f"    {', '.join(users)}"]
        return Refusal(subject, "means different curves to different people", "\n".join(lines))
    names = {
        known: preset.name
        for preset in reversed(_presets())
        for known in (*_aliases(preset).values(), _spelling(preset.name))
    }
    close = [spelling] if spelling in names else difflib.get_close_matches(spelling[:40], names)
    guesses = list(dict.fromkeys(names[known] for known in close))
    if os.path.isfile(f"{text}.toml"):
        guesses = [f"{text}.toml"]
    question = f"Did you mean {' or '.join(guesses)}? " if guesses else ""
    return Refusal(
        subject,
        "is neither a preset nor a file",
        f"{question}`pairsmith curves` lists the presets.",
    )
