"""A misère quotient."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import display
from .outcomes import Verdict
from .values import Value

if TYPE_CHECKING:
    from ._native import WithSettings


@dataclass(frozen=True)
class Quotient(display.ShownAsText):
    """It is verified for every sum of the positions that it covers. Elements are written like `ab^2`."""

    order: int
    #: `proved`, or `unknown` if a limit made it cover less than was asked for.
    verdict: Verdict
    #: The size up to which the positions were taken.
    upto: int | None
    #: Whether it covers heaps of every size.
    all_heaps: bool
    #: Of the heaps' elements, if they are proved to repeat.
    preperiod: int | None
    period: int | None
    settings: dict[str, Value]
    generators: list[str]
    relations: list[tuple[str, str]] = field(repr=False)
    #: The elements of the misère P-positions.
    p_portion: list[str] = field(repr=False)
    #: By the position, as it is written.
    elements: dict[str, str] = field(repr=False)
    obstacle: str | None = field(repr=False)
    text: str = field(repr=False)
    #: One of the `results` that `mexcheck quotient --json` prints.
    json: str = field(repr=False)

    @classmethod
    def _of(cls, fields: WithSettings) -> Quotient:
        found = json.loads(fields["json"])
        return cls(
            order=found["order"],
            verdict=Verdict(found["verdict"]),
            upto=found.get("upto"),
            all_heaps=found["all_heaps"],
            preperiod=found["preperiod"],
            period=found["period"],
            generators=found["generators"],
            relations=[(left, right) for left, right in found["relations"]],
            p_portion=found["p_portion"],
            elements={own["position"]: own["element"] for own in found["heaps"]},
            obstacle=found.get("obstacle"),
            **fields,
        )

    def __str__(self) -> str:
        return self.text
