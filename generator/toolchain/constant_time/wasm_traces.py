"""In WebAssembly: a call must take the same branches and touch the same addresses for any secret.

The linked module is rewritten, so that each function folds what decides its branches into one
digest, and its addresses into another. That checks the very instructions that an engine gets, and
not what the engine makes of them.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ...package.options import Options
from ...targets.target import Path as CodePath
from ...templates import render
from ..build import StepFailed, path_build, run, sources_in
from ..calls import Call, driver_source
from ..compilers import Toolchain
from .leaks import Kind, Leak
from .wasm_module import Instruction, Module, signed, unsigned

_DIGESTS_AT, _MOST_FUNCTIONS = 1024, 1 << 13
"""They lie at the far end of the stack, which comes first in memory and never gets that deep."""
_KINDS: tuple[Kind, ...] = ("branch", "address")
_MULTIPLIER = 0x2545F4914F6CDD1D

_I32, _I64, _F32, _F64, _V128 = 0x7F, 0x7E, 0x7D, 0x7C, 0x7B
_SPARE_TYPES = (_I32, _I32, _I32, _I64, _F32, _F64, _V128)
"""The locals that each function gains, to hold an instruction's operands while one is traced."""
_LOCAL_GET, _LOCAL_SET, _LOCAL_TEE, _I32_CONST, _I64_CONST = 0x20, 0x21, 0x22, 0x41, 0x42
_I64_LOAD, _I64_STORE = bytes([0x29, 3, 0]), bytes([0x37, 3, 0])
_I32_EQZ, _I64_ADD, _I64_MUL, _I64_ROTL, _I64_EXTEND = 0x45, 0x7C, 0x7E, 0x89, 0xAD

_CONDITIONS = {(0x04,), (0x0D,), (0x1B,), (0x1C,)}
"""if, br_if, and select, which an engine may turn into a branch."""
_JUMPS = {(0x0E,), (0x11,)}
"""br_table and call_indirect."""
_LOADS = {(code,) for code in range(0x28, 0x36)} | {(0xFD, n) for n in (*range(11), 92, 93)}
_WITH_A_VALUE: dict[tuple[int, ...], int] = {
    **dict.fromkeys([(0x36,), (0x3A,), (0x3B,)], _I32),
    **dict.fromkeys([(0x37,), (0x3C,), (0x3D,), (0x3E,)], _I64),
    (0x38,): _F32,
    (0x39,): _F64,
    **{(0xFD, n): _V128 for n in (11, *range(84, 92))},
}
"""The stores, and the loads into a lane, with the type of the operand above their address."""
_MEMORY_COPY, _MEMORY_FILL = (0xFC, 10), (0xFC, 11)


def find_leaks(
    folder: Path, options: Options, path: CodePath, toolchain: Toolchain, calls: Sequence[Call]
) -> list[Leak]:
    with path_build(folder, options, path, toolchain) as build:
        objects = build.compile(sources_in(folder / "src"))
        values = {"digests_at": _DIGESTS_AT, "digests": _MOST_FUNCTIONS * len(_KINDS)}
        text = driver_source("toolchain/inputs.h.j2", folder, calls)
        text += render("toolchain/wasm_secrets.c.j2", calls=calls, **values)
        driver = build.compile_text("secrets.c", text, "-fno-lto")
        program = Path(build.link("secrets", objects + driver))
        module = Module(program.read_bytes())
        if module.function_count > _MOST_FUNCTIONS:
            raise StepFailed(f"the program has more than {_MOST_FUNCTIONS} functions")
        program.write_bytes(module.rewritten(_SPARE_TYPES, _traced))
        output = run([*toolchain.runner, str(program)], "the traced program failed")
    return list(_leaks(output, module))


def _leaks(output: str, module: Module) -> Iterator[Leak]:
    """A branch that differs changes all below it, so addresses count only where no branch does."""
    for call, *numbers in map(str.split, output.splitlines()):
        differing = [divmod(int(number), len(_KINDS)) for number in numbers]
        if differing:
            kind = min(kind for _, kind in differing)
            names = [module.name_of(function) for function, each in differing if each == kind]
            more = f" or {len(names) - 3} more" * (len(names) > 3)
            yield Leak(call, _KINDS[kind], " or ".join(names[:3]) + more)


def _traced(instruction: Instruction, function: int, spare: int) -> bytes:
    """What is to run before an instruction. `spare` is the number of the first added local."""

    def local(op: int, number: int) -> bytes:
        return bytes([op]) + unsigned(spare + number)

    def fold(kind: Kind, number: int, is_condition: bool = False) -> bytes:
        """digest = rotl((digest + that local) * multiplier, 29)"""
        slot = function * len(_KINDS) + _KINDS.index(kind)
        place = bytes([_I32_CONST]) + signed(_DIGESTS_AT + 8 * slot)
        value = local(_LOCAL_GET, number) + bytes([_I32_EQZ] * is_condition + [_I64_EXTEND])
        # The constant keeps a run of zeros from leaving no mark.
        added = value + bytes([_I64_ADD, _I64_CONST, 1, _I64_ADD])
        mixed = bytes([_I64_CONST, *signed(_MULTIPLIER), _I64_MUL, _I64_CONST, 29, _I64_ROTL])
        return place + place + _I64_LOAD + added + mixed + _I64_STORE

    code = instruction.opcode
    if code in _CONDITIONS or code in _JUMPS:
        return local(_LOCAL_TEE, 0) + fold("branch", 0, code in _CONDITIONS)
    if code in _LOADS:
        return local(_LOCAL_TEE, 0) + fold("address", 0)
    if code in _WITH_A_VALUE:
        value = _SPARE_TYPES.index(_WITH_A_VALUE[code], 1)
        address = local(_LOCAL_TEE, 0) + fold("address", 0)
        return local(_LOCAL_SET, value) + address + local(_LOCAL_GET, value)
    if code in (_MEMORY_COPY, _MEMORY_FILL):
        taken = local(_LOCAL_SET, 2) + local(_LOCAL_SET, 1) + local(_LOCAL_TEE, 0)
        traced = (0, 1, 2) if code == _MEMORY_COPY else (0, 2)
        folded = b"".join(fold("address", number) for number in traced)
        return taken + folded + local(_LOCAL_GET, 1) + local(_LOCAL_GET, 2)
    return b""
