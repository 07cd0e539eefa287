from ..cli.conftest import pairsmith  # noqa: F401
