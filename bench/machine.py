"""What the race needs to know about the processor that it runs on."""

import os
from functools import cache
from pathlib import Path


@cache
def _cpuinfo() -> dict[str, str]:
    first_core = Path("/proc/cpuinfo").read_text().split("\n\n")[0]
    rows = (line.partition(":") for line in first_core.splitlines())
    return {key.strip(): value.strip() for key, _, value in rows}


def processor() -> str:
    """Its name, with the family and model, since virtual machines shorten the name."""
    info = _cpuinfo()
    return f"{info['model name']} (family {info['cpu family']}, model {info['model']})"


def has(feature: str) -> bool:
    """Whether it has the feature of that name in /proc/cpuinfo."""
    return feature in _cpuinfo()["flags"].split()


def cores() -> list[int]:
    """The cores on which this process may run."""
    return sorted(os.sched_getaffinity(0))
