"""What checking claims gives."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, NoReturn

from . import display
from .values import Value, assignments

if TYPE_CHECKING:
    from ._native import OutcomeFields


class Verdict(str, Enum):
    """What is known of a claim. Each equals its name in the JSON, such as `"proved"`."""

    PROVED = "proved"
    PROVED_BELOW = "proved_below"
    CHECKED = "checked"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    ERROR = "error"
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Strategy:
    """The winning moves of one lemma, as pairs of a condition and what to do then."""

    of: str
    #: `None` if no short table was found.
    cases: tuple[tuple[str, str], ...] | None


@dataclass(frozen=True)
class Outcome(display.ShownAsText):
    """The result for one claim under one combination of settings."""

    claim: str
    citation: str | None
    settings: dict[str, Value]
    verdict: Verdict
    #: Whether the verdict meets the claim's `expect`, which by default is that it holds.
    as_expected: bool
    #: Whether it falls short of that only by being `unknown`, or by being cut short.
    unsettled: bool
    #: For `checked`: true in every case of at most this size.
    upto: int | None
    #: For `proved_below`: true wherever the open variables are all below 2 to this power.
    bits: int | None
    counterexample: dict[str, Value] | None
    #: Whether neither search nor a proof reached the bound that was asked for.
    cut_short: bool
    #: What stood in the way of a stronger verdict.
    obstacle: str | None = field(repr=False)
    #: The proof, in words.
    argument: str | None = field(repr=False)
    strategies: tuple[Strategy, ...] = field(repr=False)
    #: The verdict, and under it the counterexample explained or the obstacle.
    text: str = field(repr=False)
    #: One of the `results` that `mexcheck check --json --explain` prints.
    json: str = field(repr=False)

    @classmethod
    def _of(cls, fields: OutcomeFields) -> Outcome:
        result = json.loads(fields["json"])
        paragraphs = ["\n  ".join(lines) for lines in result.get("argument", [])]
        strategies = [
            Strategy(own["of"], own["cases"] and tuple((case["when"], case["action"]) for case in own["cases"]))
            for own in result.get("strategies", [])
        ]
        return cls(
            claim=result["claim"],
            citation=result.get("citation"),
            verdict=Verdict(result["verdict"]),
            as_expected=result["expected"],
            unsettled=result.get("unsettled", False),
            upto=int(result["upto"]) if result["verdict"] == "checked" else None,
            bits=result.get("bits"),
            cut_short=result.get("cut_short", False),
            obstacle=result.get("obstacle"),
            argument="\n".join(paragraphs) or None,
            strategies=tuple(strategies),
            **fields,
        )

    def __bool__(self) -> NoReturn:
        raise TypeError("an outcome is neither true nor false; use its `verdict` or `as_expected`")

    def __str__(self) -> str:
        settings = f" [{assignments(self.settings)}]" if self.settings else ""
        headline, details = self._headline_and_details()
        return f"{self.claim}{settings}: {headline}\n{textwrap.indent(details, '    ')}".rstrip()

    def _has_failed(self) -> bool:
        return not (self.as_expected or self.unsettled)

    def _headline_and_details(self) -> tuple[str, str]:
        verdict, _, details = self.text.partition("\n")
        remarks = ["cut short"] * self.cut_short + ["not as expected"] * self._has_failed()
        return "; ".join([verdict, *remarks]), details

    def _html_row(self) -> str:
        headline, details = self._headline_and_details()
        colours = {Verdict.PROVED: "#1a8a3c", Verdict.PROVED_BELOW: "#2878c8", Verdict.CHECKED: "#2878c8"}
        colour = "#d42a32" if self._has_failed() else colours.get(self.verdict, "#a87000")
        verdict = f'<b style="color: {colour}">{display.verbatim(headline)}</b>'
        if details:
            verdict += display.preformatted(details)
        if self.argument:
            # Whoever asked for the strategies wants to read them.
            state = " open" if self.strategies else ""
            verdict += f"<details{state}><summary>The argument</summary>{display.preformatted(self.argument)}</details>"
        name = self.claim if self.citation is None else f"{self.claim} ({self.citation})"
        cells = [display.verbatim(name), display.verbatim(assignments(self.settings)), verdict]
        return display.row(cells, headings=1, style=display.LEFT)

    def _repr_html_(self) -> str:
        return Outcomes([self])._repr_html_()


class Outcomes(tuple[Outcome, ...]):
    """An outcome for each claim under each combination of its settings, in file order."""

    @property
    def as_expected(self) -> bool:
        """Whether every claim met its expectation, which is when the program exits with 0."""
        return all(outcome.as_expected for outcome in self)

    def __bool__(self) -> NoReturn:
        # Otherwise `assert rules.check()` would pass on a refuted claim.
        raise TypeError("outcomes are neither true nor false; use `as_expected`, or `len`")

    def __str__(self) -> str:
        return "\n".join([*map(str, self), self._summary()])

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        # IPython's way with tuples would otherwise come first.
        printer.text(str(self))

    def _summary(self) -> str:
        if len(self) == 0:
            return "no claims to check"
        counts = Counter(outcome.verdict for outcome in self)
        words = {Verdict.PROVED_BELOW: "proved below a bound", Verdict.ERROR: "undefined"}
        verdicts = ", ".join(f"{counts[own]} {words.get(own, own)}" for own in Verdict if own in counts)
        if failed := sum(outcome._has_failed() for outcome in self):
            return f"{verdicts}: {failed} not as expected"
        return f"{verdicts}: {'all as expected' if self.as_expected else 'none failed, but not all are settled'}"

    def _repr_html_(self) -> str:
        return display.table((outcome._html_row() for outcome in self), self._summary())
