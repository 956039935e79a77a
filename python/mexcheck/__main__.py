"""The `mexcheck` program."""

import signal
import sys

from ._native import run_program


def main() -> int:
    # The program handles Ctrl-C itself, and Python's handler would raise an exception afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(["mexcheck", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
