"""A picture of a game's values."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from . import _native


class Plot:
    """It draws itself in a notebook."""

    def __init__(self, native: _native.Plot) -> None:
        self._native = native

    def to_svg(self) -> str:
        return self._native.svg()

    def to_png(self) -> bytes:
        return self._native.png()

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file whose name ends in `.png` or `.svg`."""
        file = Path(path)
        ending = file.suffix.lower()
        if ending not in (".png", ".svg"):
            raise ValueError(f"cannot tell the format of `{file}`: end its name in .png or .svg")
        file.write_bytes(self.to_png() if ending == ".png" else self.to_svg().encode())

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        width, _ = self._native.size()
        return self.to_png(), {"width": round(width)}

    def __repr__(self) -> str:
        return "<mexcheck.Plot>"
