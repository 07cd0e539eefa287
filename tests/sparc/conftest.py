from ..cross.conftest import firmware, generated  # noqa: F401
