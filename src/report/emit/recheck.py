"""Runs the checks that each manifest.json under this folder lists, but for Walnut's.

Usage: python3 recheck.py [SECONDS], which limits each check. It exits 0 only if all are confirmed.
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = ("mona", "z3", "python3")


@dataclass(frozen=True)
class Check:
    file: Path
    command: list[str]
    expected: str


def distinct_checks(root: Path) -> list[Check]:
    """Proofs share their lemmas, so many files are the same."""
    checks: dict[bytes, Check] = {}
    for manifest in sorted(root.rglob("manifest.json")):
        for entry in json.loads(manifest.read_text(encoding="utf-8"))["files"]:
            command = shlex.split(entry["command"] or "")
            if command and command[0] in PROGRAMS:
                file = manifest.parent / entry["file"]
                checks.setdefault(file.read_bytes(), Check(file, command, entry["expected"]))
    return list(checks.values())


def is_confirmed(check: Check, seconds: float) -> bool:
    try:
        ran = subprocess.run(
            check.command, cwd=check.file.parent, capture_output=True, text=True, timeout=seconds, check=False
        )
        answer = ran.stdout + ran.stderr
        if ran.returncode == 0 and check.expected in answer.splitlines():
            return True
    except (OSError, subprocess.TimeoutExpired) as trouble:
        answer = str(trouble)
    print(f"NOT CONFIRMED {check.file}: {answer.strip()[:300]}", flush=True)
    return False


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if sys.argv[1:] else 600
    checks = distinct_checks(Path(__file__).parent)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        confirmed = sum(pool.map(lambda check: is_confirmed(check, seconds), checks))
    print(f"confirmed {confirmed} of {len(checks)} distinct files")
    sys.exit(0 if checks and confirmed == len(checks) else 1)
