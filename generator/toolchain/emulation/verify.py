"""Run a package's known answers on an emulated processor."""

from pathlib import Path

from ...package.options import Options
from ..build import StepFailed, run
from ..compilers import Toolchain
from .emulators import new_machine
from .firmware import compile_firmware

_FAILED = "the known answers failed"
_FAILED_OR_TRAPPED = f"{_FAILED}, or --runner lacks the extension's instructions"


def run_known_answers(folder: Path, options: Options, toolchain: Toolchain) -> str:
    """What the tests print, if they pass."""
    with compile_firmware(folder, options, toolchain) as firmware:
        image = firmware.known_answers()
        if toolchain.runner:
            # A hardware team's own emulator may have them, so no runner is refused beforehand.
            failure = _FAILED_OR_TRAPPED if firmware.processor.has_extension else _FAILED
            return run([*toolchain.runner, image.path], failure)
    machine = new_machine(firmware.processor, image)
    if not machine.boot():
        raise StepFailed(_FAILED, machine.output)
    return machine.output
