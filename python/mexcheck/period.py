"""How a sequence of values repeats."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import display
from .outcomes import Verdict
from .values import Value

if TYPE_CHECKING:
    from ._native import PeriodFields


@dataclass(frozen=True)
class Period(display.ShownAsText):
    """From the preperiod on, each period adds the saltus. All three are `None` if no period shows."""

    #: `proved`; `checked`, as far as `upto`; or `unknown`.
    verdict: Verdict
    period: int | None
    preperiod: int | None
    saltus: int | None
    upto: int | None
    settings: dict[str, Value]
    #: From n = 0 to the end of the first period. `None` is no position.
    values: list[Value | None] = field(repr=False)
    #: Each n before the preperiod whose value is not what the period would give.
    exceptions: list[int] = field(repr=False)
    obstacle: str | None = field(repr=False)
    text: str = field(repr=False)
    #: One of the `results` that `mexcheck period --json` prints.
    json: str = field(repr=False)

    @classmethod
    def _of(cls, fields: PeriodFields) -> Period:
        found = json.loads(fields["json"])
        return cls(
            verdict=Verdict(found["verdict"]),
            period=found["period"],
            preperiod=found["preperiod"],
            upto=found.get("upto"),
            exceptions=[own["heap"] for own in found.get("exceptions", [])],
            obstacle=found.get("obstacle"),
            **fields,
        )

    def __str__(self) -> str:
        return self.text
