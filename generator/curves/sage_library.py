"""The one place that imports Sage."""

import signal

# Under PYTHONFAULTHANDLER or `python -X dev` these signals have handlers that Python cannot name,
# and Sage's import fails when it tries to save and restore them. It installs its own anyway.
for _number in (signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGSEGV):
    if signal.getsignal(_number) is None:
        signal.signal(_number, signal.SIG_DFL)

from cysignals import init_cysignals  # noqa: E402
from sage.all__sagemath_schemes import (  # noqa: E402
    GF,
    ZZ,
    AlarmInterrupt,
    EllipticCurve,
    PolynomialRing,
    alarm,
    cancel_alarm,
    pari,
)

__all__ = [
    "GF",
    "ZZ",
    "AlarmInterrupt",
    "EllipticCurve",
    "PolynomialRing",
    "alarm",
    "cancel_alarm",
    "pari",
]


def adopt_signal_mask() -> None:
    """After an alarm, Sage restores the signal mask of its import. Make that the present one."""
    init_cysignals()
