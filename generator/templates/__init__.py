"""The text of a package. Templates lay out finished values and decide nothing."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

FOLDER = Path(__file__).parent
_ENVIRONMENT = Environment(
    loader=FileSystemLoader(FOLDER),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def render(name: str, /, **values: object) -> str:
    """Fill in the template at `name`, a path below this folder."""
    return _ENVIRONMENT.get_template(name).render(values)


def exists(name: str) -> bool:
    """Whether there is a template at `name`, a path below this folder."""
    return (FOLDER / name).is_file()
