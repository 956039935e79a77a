"""A rule file, and all that can be asked of it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, TypedDict

from . import _native
from .errors import InputError, RulesWarning
from .guesses import Guesses
from .outcomes import Outcome, Outcomes
from .period import Period
from .plot import Plot
from .quotient import Quotient
from .table import Table
from .values import Value, written

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Resources(TypedDict, total=False):
    """What a call may spend. Every method that computes takes these as keywords."""

    #: Multiplies the default amounts of work.
    effort: float | None
    #: Seconds, after which the call ends with what has been established.
    timeout: float | None
    #: What one claim, or one call of another kind, may fill.
    memory_bytes: int | None
    #: How many threads to use. The default is one for each core.
    jobs: int | None


def load(path: str | PathLike[str]) -> Rules:
    """Read a `.game` file."""
    native = _native.Rules.load(path)
    _warn(native.warnings())
    return Rules(native, {}, os.getcwd())


def parse(text: str, name: str = "<rules>") -> Rules:
    """Read rules from text. `name` stands in messages, and imports and tables are found relative to it."""
    native = _native.Rules.parse(name, text)
    _warn(native.warnings())
    return Rules(native, {}, os.getcwd())


def octal(code: str) -> Rules:
    """The game `G` of a take-and-break code, such as `"0.77"`."""
    return Rules(_native.Rules.of_code(code), {}, os.getcwd())


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, RulesWarning, stacklevel=3)


class Rules:
    """A rule file with all that it imports. It never changes, so threads may share it.

    The methods that compute release the GIL, and Ctrl-C stops them. `game` may be left out where there is
    only one. `value` is a valuation such as `"P"` or `"misere"`, or a `value` of the file. `check` runs over
    every value of a setting that is not fixed, `guess` may too, and the others take its first.
    """

    def __init__(self, native: _native.Rules, fixed: Mapping[str, str], folder: str) -> None:
        self._native = native
        self._fixed = fixed
        #: The one that the name is relative to.
        self._folder = folder

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def text(self) -> str:
        return self._native.texts()[0]

    @property
    def games(self) -> list[str]:
        return self._native.games()

    @property
    def claims(self) -> list[str]:
        return self._native.claims()

    def with_settings(self, /, **settings: object) -> Rules:
        """The same rules with conventions or params fixed, as in `with_settings(heaps="positive", k=3)`."""
        texts = {name: written(value) for name, value in settings.items()}
        native = self._native
        for name, text in texts.items():
            native = native.with_setting(name, text)
        return Rules(native, {**self._fixed, **texts}, self._folder)

    def extended(self, text: str) -> Rules:
        """The same rules and settings, with more declarations or claims after them."""
        own, *inputs = self._native.texts()
        extended = _read_again(self._folder, self.name, f"{own}\n{text}", inputs, self._fixed)
        _warn(extended._native.warnings())
        return extended

    def check(
        self,
        claims: str | Iterable[str] | None = None,
        *,
        upto: int | None = None,
        strategies: bool = False,
        **resources: Unpack[Resources],
    ) -> Outcomes:
        """Check the claims that are named, or all. `strategies` looks for each induction's winning moves."""
        names = [claims] if isinstance(claims, str) else list(claims or ())
        if claims is not None and not names:
            raise InputError("no claim is named; to check all, leave the argument out")
        found, messages = self._native.check(names, strategies, _native.Options(upto=upto, **resources))
        _warn(messages)
        return Outcomes(map(Outcome._of, found))

    def evaluate(self, expression: str, **resources: Unpack[Resources]) -> Value:
        """The value of an expression, such as `"grundy(2, 3)"`."""
        return self._native.evaluate(expression, _native.Options(**resources))

    def guess(self, value: str = "grundy", *, game: str | None = None, **resources: Unpack[Resources]) -> Guesses:
        """Look for a formula, and try to prove it."""
        return Guesses._of(self._native.guess(game, value, _native.Options(**resources)))

    def repair(self, claim: str, **resources: Unpack[Resources]) -> Guesses:
        """The nearest claims to a refuted one that survive."""
        return Guesses._of(self._native.repair(claim, _native.Options(**resources)))

    def table(
        self, value: str = "grundy", *, game: str | None = None, upto: int = 15, **resources: Unpack[Resources]
    ) -> Table:
        """The value of each position whose coordinates have at most this size."""
        return Table(**self._native.table(game, value, _native.Options(upto=upto, **resources)))

    def period(
        self,
        value: str = "grundy",
        *,
        game: str | None = None,
        upto: int | None = None,
        row: int | None = None,
        column: int | None = None,
        diagonal: int | None = None,
        **resources: Unpack[Resources],
    ) -> Period:
        """The period of a one-heap game, or of a two-heap game along (row, n), (n, column) or (n, n + diagonal)."""
        given = {"row": row, "column": column, "diagonal": diagonal}
        lines = [(kind, number) for kind, number in given.items() if number is not None]
        if len(lines) > 1 or any(number < 0 for _, number in lines):
            raise InputError("give at most one of row, column and diagonal, as a natural number")
        options = _native.Options(upto=upto, **resources)
        return Period._of(self._native.period(game, value, lines[0] if lines else None, options))

    def quotient(self, *, game: str | None = None, upto: int | None = None, **resources: Unpack[Resources]) -> Quotient:
        """The misère quotient of the positions up to a size, or of as many as the budget allows."""
        return Quotient._of(self._native.quotient(game, _native.Options(upto=upto, **resources)))

    def plot(
        self,
        value: str = "grundy",
        *,
        game: str | None = None,
        upto: int | None = None,
        claim: str | None = None,
        **resources: Unpack[Resources],
    ) -> Plot:
        """Draw the values, and mark where a claim fails if one is named."""
        return Plot(*self._native.plot(game, value, claim, _native.Options(upto=upto, **resources)))

    def __reduce__(self) -> tuple[object, ...]:
        # For `multiprocessing` and Sage's `@parallel`.
        own, *inputs = self._native.texts()
        return _read_again, (self._folder, self.name, own, inputs, self._fixed)

    def __repr__(self) -> str:
        return f"<mexcheck.Rules {self.name!r}: games {self.games}, claims {self.claims}>"


def _read_again(folder: str, name: str, text: str, inputs: list[str], fixed: Mapping[str, str]) -> Rules:
    """The imports and tables come from the disk, and must still have the texts in `inputs`."""
    native = _native.Rules.parse(name if folder == os.getcwd() else os.path.join(folder, name), text)
    if not set(inputs) <= set(native.texts()):
        raise InputError(f"an import or a table of `{name}` has changed since it was read; read the rules again")
    return Rules(native, {}, os.getcwd()).with_settings(**fixed)
