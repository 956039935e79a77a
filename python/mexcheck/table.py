"""A value for each position up to a size."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import display
from .errors import InputError
from .values import Value, assignments, written

if TYPE_CHECKING:
    from numpy.typing import NDArray

MOST_CELLS = 20_000_000
#: What a notebook shows, along each side of a grid or of a list of positions.
MOST_SHOWN = 32


@dataclass(frozen=True)
class Table(display.ShownAsText):
    """`table[x, y]` is one value, and iterating gives each position's coordinates and then its value."""

    game: str
    #: The name of the valuation.
    value: str
    settings: dict[str, Value]
    upto: int
    #: Whether each position is listed once, with its coordinates ascending.
    unordered: bool
    #: A column for each coordinate. Numbers go in dictionary order, and lists in order of size.
    coordinates: dict[str, list[Value]] = field(repr=False)
    values: list[Value] = field(repr=False)

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[tuple[Value, ...]]:
        return zip(*self.coordinates.values(), self.values)

    def __reversed__(self) -> Iterator[tuple[Value, ...]]:
        return reversed(list(self))

    def __getitem__(self, position: object) -> Value:
        coordinates = position if isinstance(position, tuple) else (position,)
        value = self._by_position.get(self._key(coordinates))
        if value is None:
            raise KeyError(position)
        return value

    def to_list(self) -> list[Any]:
        """Nested lists, as in `grid[x][y]`, with `None` where the coordinates make no position."""
        self._require_grid()
        sizes = range(self.upto + 1)

        def part(outer: tuple[int, ...]) -> list[Any]:
            if len(outer) + 1 < len(self.coordinates):
                return [part((*outer, own)) for own in sizes]
            return [self._by_position.get(self._key((*outer, own))) for own in sizes]

        return part(())

    def to_numpy(self) -> NDArray[Any]:
        """An array, as in `array[x, y]`. It is masked if some coordinates make no position.

        Its type is `int64` or `bool` where the values allow, and otherwise `object`.
        """
        import numpy as np

        self._require_grid()
        shape = (self.upto + 1,) * len(self.coordinates)
        places = tuple(np.array(column, dtype=np.intp) for column in self.coordinates.values())
        array = np.zeros(shape, dtype=self._cell_type())
        array[places] = np.fromiter(self.values, dtype=array.dtype, count=len(self))
        is_missing = np.ones(shape, dtype=bool)
        is_missing[places] = False
        if self.unordered:
            ascending = tuple(np.sort(np.indices(shape, dtype=np.min_scalar_type(self.upto)), axis=0))
            array, is_missing = array[ascending], is_missing[ascending]
        return np.ma.masked_array(array, mask=is_missing) if is_missing.any() else array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        array = self.to_numpy()
        # NumPy would drop the mask, and a missing position would pass for a value of 0.
        if np.ma.is_masked(array):
            raise InputError("some coordinates make no position; `to_numpy()` gives a masked array")
        return np.asarray(array, dtype=dtype)

    def _cell_type(self) -> str:
        if all(type(value) is int and -(2**63) <= value < 2**63 for value in self.values):
            return "int64"
        return "bool" if all(type(value) is bool for value in self.values) else "object"

    def _is_on_numbers(self) -> bool:
        return not any(isinstance(cell, list) for column in self.coordinates.values() for cell in column[:1])

    def _require_grid(self) -> None:
        if not self._is_on_numbers():
            raise InputError(f"a grid needs a game on numbers, and `{self.game}` has a list; iterate over the table")
        if (self.upto + 1) ** len(self.coordinates) > MOST_CELLS:
            raise InputError(f"the grid passes the limit of {MOST_CELLS:,} cells; iterate over the table")

    def _key(self, coordinates: Sequence[Any]) -> tuple[object, ...]:
        if self.unordered:
            return tuple(sorted(coordinates))
        return tuple(tuple(own) if isinstance(own, list) else own for own in coordinates)

    @cached_property
    def _by_position(self) -> dict[tuple[object, ...], Value]:
        return dict(zip(map(self._key, zip(*self.coordinates.values())), self.values))

    def _caption(self, is_whole: bool) -> str:
        settings = f" with {assignments(self.settings)}" if self.settings else ""
        return f"{self.value} of {self.game}{settings}, up to {self.upto}" + ("" if is_whole else ", in part")

    def _shown(self) -> tuple[list[list[str]], int, str]:
        """The first cells under their headings, how many columns are headings, and a caption."""
        names = list(self.coordinates)
        if len(names) != 2 or not self._is_on_numbers():
            rows = [list(map(written, row)) for row in itertools.islice(self, MOST_SHOWN)]
            return [[*names, self.value], *rows], len(names), self._caption(len(self) <= MOST_SHOWN)
        sizes = range(min(self.upto + 1, MOST_SHOWN))
        cells = {(x, y): written(value) for x, y, value in self if x in sizes and y in sizes}
        rows = [[str(x), *(cells.get((x, y), "·") for y in sizes)] for x in sizes]
        return [[" \\ ".join(names), *map(str, sizes)], *rows], 1, self._caption(self.upto < MOST_SHOWN)

    def __str__(self) -> str:
        rows, _, caption = self._shown()
        widths = [max(map(len, column)) for column in zip(*rows)]
        return "\n".join([*(" ".join(map(str.rjust, row, widths)) for row in rows), caption])

    def _repr_html_(self) -> str:
        rows, headings, caption = self._shown()
        drawn = (
            display.row(map(display.verbatim, row), headings=headings if index else len(row), style="padding: 2px 6px")
            for index, row in enumerate(rows)
        )
        return display.table(drawn, caption)
