"""The `%%mexcheck` cell."""

from __future__ import annotations

import argparse
import shlex
from typing import TYPE_CHECKING, NoReturn

from .errors import InputError
from .outcomes import Outcomes
from .rules import Rules, parse

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\n{self.format_usage()}")


def _parser() -> Parser:
    parser = Parser(prog="%%mexcheck", add_help=False, description="Check the cell's claims.")
    parser.add_argument("variable", nargs="?", help="keep the rules in this variable")
    parser.add_argument("--after", metavar="VARIABLE", help="add the cell to these rules, and check only its claims")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="fix a setting")
    parser.add_argument("--upto", type=int, metavar="N", help="search every claim up to this size")
    parser.add_argument("--effort", type=float, metavar="FACTOR", help="multiply the amounts of work")
    parser.add_argument("--timeout", type=float, metavar="SECONDS", help="stop after this long")
    parser.add_argument("--explain", action="store_true", help="show each proof's winning moves")
    return parser


def register(shell: InteractiveShell) -> None:
    parser = _parser()

    def mexcheck(line: str, cell: str) -> Outcomes | None:
        try:
            words = shlex.split(line, comments=True)
        except ValueError as cause:
            parser.error(str(cause).lower())
        flags = parser.parse_args(words)
        if flags.variable is not None and not flags.variable.isidentifier():
            parser.error(f"`{flags.variable}` is no name for a variable; put a value that has spaces in quotes")
        if any("=" not in own for own in flags.set):
            parser.error("write the setting and its value, as in `--set heaps=positive`")
        if flags.after is None:
            # The cell's first line is the magic, so the rules start on the second.
            rules, earlier_claims = parse("\n" + cell, "<cell>"), []
        elif isinstance(earlier := shell.user_ns.get(flags.after), Rules):
            rules, earlier_claims = earlier.extended(cell), earlier.claims
        else:
            parser.error(f"`{flags.after}` is no variable that holds rules")
        rules = rules.with_settings(**dict(own.split("=", 1) for own in flags.set))
        if flags.variable is not None:
            shell.user_ns[flags.variable] = rules
        claims = [name for name in rules.claims if name not in earlier_claims]
        if not claims:
            return None
        return rules.check(
            claims, upto=flags.upto, strategies=flags.explain, effort=flags.effort, timeout=flags.timeout
        )

    mexcheck.__doc__ = parser.format_help()
    shell.register_magic_function(mexcheck, magic_kind="cell")
