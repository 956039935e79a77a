"""A picture of a game's values."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from .errors import InputError


@dataclass(frozen=True)
class Plot:
    """It draws itself in a notebook."""

    svg: str = field(repr=False)
    png: bytes = field(repr=False)
    #: In the units of the SVG. The PNG has at least two pixels for each.
    width: float

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file whose name ends in `.png` or `.svg`."""
        file = Path(path)
        ending = file.suffix.lower()
        if ending not in (".png", ".svg"):
            raise InputError(f"cannot tell the format of `{file}`: end its name in .png or .svg")
        file.write_bytes(self.png if ending == ".png" else self.svg.encode())

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.png, {"width": round(self.width)}
