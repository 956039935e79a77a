"""Proves, checks or refutes conjectures about impartial games.

Start from `load`, `parse` or `octal`, which give `Rules`.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from ._native import VERSION as __version__
from .errors import Diagnostic, Error, InputError, InternalError, LimitError, RulesWarning, UndefinedError
from .guesses import Automaton, Guess, Guesses
from .outcomes import Outcome, Outcomes, Strategy, Verdict
from .period import Period
from .plot import Plot
from .quotient import Quotient
from .rules import Resources, Rules, load, octal, parse
from .table import Table
from .values import Value

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell

__all__ = [
    "Automaton",
    "Diagnostic",
    "Error",
    "Guess",
    "Guesses",
    "InputError",
    "InternalError",
    "LimitError",
    "Outcome",
    "Outcomes",
    "Period",
    "Plot",
    "Quotient",
    "Resources",
    "Rules",
    "RulesWarning",
    "Strategy",
    "Table",
    "UndefinedError",
    "Value",
    "Verdict",
    "__version__",
    "load",
    "octal",
    "parse",
]


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Add `%%mexcheck` to a notebook. Importing the package there does the same."""
    from .magic import register

    register(shell)


if "IPython" in sys.modules and (_shell := sys.modules["IPython"].get_ipython()) is not None:
    load_ipython_extension(_shell)
