"""Why a call gave no answer. A false claim is an `Outcome`, and not an error."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """One error at one place. Lines and columns count from 1."""

    code: str
    message: str
    help: str | None
    file: str
    line: int
    column: int


class Error(Exception):
    """Its text is the program's own message. A flag that it names means the argument of that name."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = tuple(diagnostics)

    def _render_traceback_(self) -> list[str]:
        # In a notebook, the place in the rules says more than the frames of this package.
        return str(self).splitlines()


class InputError(Error, ValueError):
    """The rules or the request are wrong."""


class UndefinedError(Error):
    """A value that was asked for is undefined."""


class LimitError(Error):
    """The work, the memory or the time ran out."""


class InternalError(Error):
    """A fault of mexcheck."""


class RulesWarning(UserWarning):
    """Something in the rules is allowed, but probably not meant."""
