"""What a user's script or C program may rely on, in a form that can be kept."""

import re

import click

from pairsmith.cli.group import pairsmith


def command_line():
    """Each command's arguments and options, by every spelling."""
    return {
        name: {
            spelling: _usage(parameter)
            for parameter in command.params
            for spelling in _spellings(parameter, command)
        }
        for name, command in pairsmith.commands.items()
    }


def _spellings(parameter, command):
    if isinstance(parameter, click.Option):
        return [*parameter.opts, *parameter.secondary_opts]
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    return [f"argument {arguments.index(parameter) + 1}"]


def _usage(parameter):
    # Most options list their choices only in the help, and leave the refusal to the generator.
    listed = re.fullmatch(r"\[(.+\|.+)\]", parameter.metavar or "")
    choices = listed[1].split("|") if listed else getattr(parameter.type, "choices", ())
    return {
        "required": parameter.required,
        "flag": getattr(parameter, "is_flag", False),
        "choices": list(choices),
    }


def program_using(header):
    """C that compiles only while the header keeps these functions, types and constants."""
    prefix = header.stem
    text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.DOTALL)
    numbers = re.findall(r"^#define (\w+_BYTES) (\w+) *$", text, re.MULTILINE)
    numbers += re.findall(r"^ +(\w+) = (\w+),? *$", text, re.MULTILINE)
    strings = re.findall(r'^#define (\w+)[\s\\]+"', text, re.MULTILINE)
    code = re.sub(rf"^#.*|{prefix.upper()}_MUST_CHECK", "", text, flags=re.MULTILINE)
    types = re.findall(rf"^(?:}}|typedef \w+) ({prefix}_\w+);", code, re.MULTILINE)
    functions = re.findall(rf"([\w\s*]+?)\b({prefix}_\w+)\(([^()]*)\);", code)
    lines = [
        f'#include "{header.name}"',
        *(f'_Static_assert({name} == {value}, "");' for name, value in numbers),
        *(f"const char use_{name}[] = {name};" for name in strings),
        *(f"{name} use_{name};" for name in types),
        *(f"{result} (*use_{name})({takes}) = {name};" for result, name, takes in functions),
    ]
    return "".join(" ".join(line.split()) + "\n" for line in lines)
