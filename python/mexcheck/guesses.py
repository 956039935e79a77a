"""What a search for a formula or a repair gives."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

from . import display
from .outcomes import Verdict

if TYPE_CHECKING:
    from ._native import Described


@dataclass(frozen=True)
class Guess:
    """A claim that survived its check."""

    #: The text to add to the rules.
    claim: str
    #: The weakest over its settings.
    verdict: Verdict
    upto: int | None
    bits: int | None
    #: For a repair, how it differs from the refuted claim.
    change: str | None
    obstacle: str | None


@dataclass(frozen=True)
class Automaton:
    """Gives the values from the digits of a position, where no formula does."""

    verdict: Verdict
    #: The numeration that it reads.
    digits: str
    #: An output of this stands for all values from it on.
    cap: int | None
    #: By state. The first is the start.
    outputs: list[int] = field(repr=False)
    #: By state and letter.
    transitions: list[list[int]] = field(repr=False)


@dataclass(frozen=True)
class Guesses(display.ShownAsText, Sequence[Guess]):
    """The claims that were found, the best first. There may be none."""

    claims: tuple[Guess, ...]
    automaton: Automaton | None
    #: As the program prints it, with what was tried if nothing was found.
    text: str = field(repr=False)
    #: What `mexcheck guess --json` prints.
    json: str = field(repr=False)

    @classmethod
    def _of(cls, fields: Described) -> Guesses:
        found = json.loads(fields["json"])
        claims = [
            Guess(
                claim=own["claim"],
                verdict=Verdict(own["verdict"]),
                upto=int(own["upto"]) if own["verdict"] == "checked" else None,
                bits=own.get("bits"),
                change=own.get("change"),
                obstacle=own.get("obstacle"),
            )
            for own in found["guesses"]
        ]
        automaton = None
        if own := found.get("automaton"):
            verdict = Verdict(own["verdict"])
            automaton = Automaton(verdict, own["digits"], own.get("cap"), own["outputs"], own["transitions"])
        return cls(tuple(claims), automaton, **fields)

    @overload
    def __getitem__(self, index: int) -> Guess: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Guess, ...]: ...
    def __getitem__(self, index: int | slice) -> Guess | tuple[Guess, ...]:
        return self.claims[index]

    def __len__(self) -> int:
        return len(self.claims)

    def __str__(self) -> str:
        return self.text
