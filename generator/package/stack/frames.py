"""What each function of a package keeps on the stack, and whom it calls.

A procedure's frame comes from the IR. That of a hand-written function is read from its C.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pycparser import c_ast
from pycparser.c_ast import Node

from ... import c_reader
from ...c_reader import nodes_below
from ...ir.procedures.statements import Procedure
from ...targets import c_procedures
from .sizes import BASIC_BYTES, Definitions

_COMPILER = {
    "__clang__": "1",
    "__clang_major__": "99",
    "__OPTIMIZE__": "1",
    "__SIZEOF_INT128__": "16",
    "__attribute__(x)": "",
    "__extension__": "",
    # Together these empty a statement of assembly, whether or not it is volatile.
    "__asm__(...)": "",
    "volatile(...)": "",
}
"""The C is read as an optimising clang reads it, less the attributes and the inline assembly."""
_COVERED_BY, _SPILLS_HEAVILY = "COVERED_BY", "SPILLS_HEAVILY"
"""The marks that templates/library/stack.h.j2 defines."""


@dataclass(frozen=True)
class ProcedureFrame:
    """The locals and the callees of a procedure, as plain data that a job can give."""

    types: list[str]
    """That of each local, as C names it."""
    callees: list[str]


def procedure_frame(procedure: Procedure, symbols: Mapping[str, str]) -> ProcedureFrame:
    """`symbols` has the names in C of the operations that a path names for itself."""
    callees = [symbols.get(name, name) for name in c_procedures.callees(procedure)]
    return ProcedureFrame([local.shape.name for local in procedure.locals], callees)


@dataclass(frozen=True)
class Frame:
    variables: tuple[Node, ...]
    """The types of its automatic variables."""
    callees: frozenset[str]
    is_inline: bool = False
    constants: frozenset[str] = frozenset()
    """The names in the lengths of its arrays."""
    covered_by: str | None = None
    """The argument of its mark COVERED_BY, if it has one."""
    spills_heavily: bool = False


class Unit:
    """The hand-written C of a package, read as one translation unit."""

    def __init__(self, files: Mapping[str, str], macros: Mapping[str, str] | None = None) -> None:
        includes = "".join(f'#include "{name}"\n' for name in files if name.endswith(".c"))
        translation = c_reader.read(includes, BASIC_BYTES, files, {**_COMPILER, **(macros or {})})
        self.nodes, self._aliases = translation.nodes, translation.aliases
        self.definitions = Definitions(self.nodes)
        self.frames: dict[str, Frame] = {}
        self.public: list[str] = []
        """The functions that are not static."""
        for node in self.nodes:
            if isinstance(node, c_ast.FuncDef):
                assert node.decl.name not in self.frames, f"two files define {node.decl.name}"
                self.frames[node.decl.name] = _read_frame(node)
                if "static" not in node.decl.storage:
                    self.public.append(node.decl.name)

    def symbol(self, name: str) -> str:
        """What generated code means by a short name."""
        return self._aliases.get(name, name)

    def frames_with(self, procedures: Mapping[str, ProcedureFrame]) -> dict[str, Frame]:
        return self.frames | {
            name: Frame(
                tuple(c_ast.IdentifierType([each]) for each in procedure.types),
                frozenset(map(self.symbol, procedure.callees)),
            )
            for name, procedure in procedures.items()
        }


def called_by(call: Node) -> list[str]:
    """The functions that a call may reach. One through BEST names several."""
    if isinstance(call.name, c_ast.ID) and call.name.name in (_COVERED_BY, _SPILLS_HEAVILY):
        return []
    return list(_chosen(call.name))


def _chosen(function: Node) -> Iterator[str]:
    """What a choice of path may come to. The calls in its conditions are found as any others."""
    if isinstance(function, c_ast.TernaryOp):
        yield from (*_chosen(function.iftrue), *_chosen(function.iffalse))
    else:
        yield from (node.name for node in nodes_below(function) if isinstance(node, c_ast.ID))


def _read_frame(function: Node) -> Frame:
    nodes = list(nodes_below(function.body))
    declarations = (node for node in nodes if isinstance(node, c_ast.Decl) and node.name)
    variables = tuple(each.type for each in declarations if "static" not in each.storage)
    in_types = (node for variable in variables for node in nodes_below(variable))
    calls = [node for node in nodes if isinstance(node, c_ast.FuncCall)]
    arguments = {call.name.name: call.args for call in calls if isinstance(call.name, c_ast.ID)}
    return Frame(
        variables,
        frozenset(name for call in calls for name in called_by(call)),
        is_inline="inline" in function.decl.funcspec,
        constants=frozenset(node.name for node in in_types if isinstance(node, c_ast.ID)),
        covered_by=arguments[_COVERED_BY].exprs[0].name if _COVERED_BY in arguments else None,
        spills_heavily=_SPILLS_HEAVILY in arguments,
    )
