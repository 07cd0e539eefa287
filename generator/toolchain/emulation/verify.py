"""Run a package's known answers on an emulated processor."""

from pathlib import Path

from ...package.options import Options
from ..build import StepFailed, run
from ..compilers import Toolchain
from .emulators import new_machine
from .firmware import compile_firmware

_FAILED = "the known answers failed"


def run_known_answers(folder: Path, options: Options, toolchain: Toolchain) -> str:
    """What the tests print, if they pass."""
    with compile_firmware(folder, options, toolchain) as firmware:
        image = firmware.known_answers()
        if toolchain.runner:
            return run([*toolchain.runner, image.path], _FAILED)
    machine = new_machine(firmware.processor, image)
    if not machine.boot():
        raise StepFailed(_FAILED, machine.output)
    return machine.output
