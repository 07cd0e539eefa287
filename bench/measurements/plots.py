"""A plot in the docs, which is drawn anew whenever its records change."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .measurement import Measurement


@dataclass(frozen=True)
class Plot:
    file: Path
    measurements: Sequence[Measurement]
    inches: tuple[float, float]
    draw: Callable[[Any], None]
    """It gets matplotlib's figure."""

    @property
    def is_current(self) -> bool:
        return self.file.exists() and self._fingerprint() in self.file.read_text(encoding="utf-8")

    def save(self) -> None:
        import matplotlib
        from matplotlib.figure import Figure

        matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": self.file.stem})
        figure = Figure(figsize=self.inches, layout="constrained")
        self.draw(figure)
        figure.savefig(self.file, metadata={"Date": None, "Description": self._fingerprint()})

    def _fingerprint(self) -> str:
        """The plot's description holds this, so that a test needs no matplotlib."""
        figures = repr([measurement.load().rows for measurement in self.measurements])
        digest = hashlib.sha256(figures.encode()).hexdigest()[:16]
        return f"Drawn from records with the hash {digest}"
