from ..cli.conftest import pairsmith  # noqa: F401
from ..cross.conftest import firmware, generated  # noqa: F401
