"""Values of the language in Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

#: An `int`, `bool`, `Fraction`, `list` or `tuple`, or the text of a symbol, a position or an irrational number.
#: The rule file decides which, so no narrower type would let a script use one.
Value: TypeAlias = Any


def written(value: object) -> str:
    """As a rule file has it. A string stands for itself, so it may be a symbol or an expression."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple):
        return f"({', '.join(map(written, value))})"
    if isinstance(value, Iterable) and not isinstance(value, str):
        return f"[{', '.join(map(written, value))}]"
    return str(value)


def assignments(named: Mapping[str, Value]) -> str:
    """As in `heaps = positive, k = 2`."""
    return ", ".join(f"{name} = {written(value)}" for name, value in named.items())
