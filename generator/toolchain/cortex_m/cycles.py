"""What instructions would cost on a core whose memory has no wait states."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import capstone
from capstone import arm_const as arm

_ONE_WORD = {
    *(arm.ARM_INS_LDR, arm.ARM_INS_LDRB, arm.ARM_INS_LDRH, arm.ARM_INS_LDRSB, arm.ARM_INS_LDRSH),
    *(arm.ARM_INS_STR, arm.ARM_INS_STRB, arm.ARM_INS_STRH, arm.ARM_INS_VLDR, arm.ARM_INS_VSTR),
    *(arm.ARM_INS_TBB, arm.ARM_INS_TBH),
}
_TWO_WORDS = {arm.ARM_INS_LDRD, arm.ARM_INS_STRD}
_STACK_LISTS = {arm.ARM_INS_PUSH, arm.ARM_INS_POP, arm.ARM_INS_VPUSH, arm.ARM_INS_VPOP}
_BASED_LISTS = {
    *(arm.ARM_INS_LDM, arm.ARM_INS_LDMDB, arm.ARM_INS_STM, arm.ARM_INS_STMDB),
    *(arm.ARM_INS_VLDMIA, arm.ARM_INS_VLDMDB, arm.ARM_INS_VSTMIA, arm.ARM_INS_VSTMDB),
}


class Kind(Enum):
    SINGLE = auto()
    """A load or store of one register."""
    MULTIPLE = auto()
    """A load or store of several."""
    CALL = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Instruction:
    text: str
    kind: Kind
    words: int = 0
    """How many it moves to or from memory."""


Model = Callable[[Instruction, Instruction | None, bool], int]
"""The cycles of an instruction, given the one that ran before it and whether it branches."""


def decode(code: bytes, address: int) -> list[Instruction]:
    disassembler = capstone.Cs(
        capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
    )
    disassembler.syntax = capstone.CS_OPT_SYNTAX_NOREGNAME
    disassembler.detail = True
    return [_classify(each) for each in disassembler.disasm(code, address)]


def model_of(cpu: str) -> Model:
    return _baseline_cycles if cpu == "cortex-m0plus" else _mainline_cycles


def _classify(found: capstone.CsInsn) -> Instruction:
    text = f"{found.mnemonic} {found.op_str}"
    if found.id in _ONE_WORD:
        return Instruction(text, Kind.SINGLE, 1)
    if found.id in _TWO_WORDS:
        return Instruction(text, Kind.MULTIPLE, 2)
    if found.id in _STACK_LISTS | _BASED_LISTS:
        return Instruction(text, Kind.MULTIPLE, len(found.operands) - (found.id in _BASED_LISTS))
    return Instruction(text, Kind.CALL if found.id == arm.ARM_INS_BL else Kind.OTHER)


def _mainline_cycles(instruction: Instruction, previous: Instruction | None, taken: bool) -> int:
    """The M4 and M33, on which neighbouring single loads and stores share an address cycle."""
    if not instruction.words:
        return 3 if taken else 1
    in_run = (
        instruction.kind is Kind.SINGLE and previous is not None and previous.kind is Kind.SINGLE
    )
    return instruction.words + (0 if in_run else 1) + (3 if taken else 0)


def _baseline_cycles(instruction: Instruction, _previous: Instruction | None, taken: bool) -> int:
    """The M0+ with its single-cycle multiplier."""
    if instruction.words:
        return instruction.words + (3 if taken else 1)
    if instruction.kind is Kind.CALL:
        return 3
    return 2 if taken else 1
