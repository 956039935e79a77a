#!/usr/bin/env python3
"""Times `mexcheck check --engine search` against the C++ brute force, in one run.

Usage: benches/compare.py [--no-build] [WORKLOAD...]
"""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MEXCHECK = ROOT / "target/release/mexcheck"
BASELINE = ROOT / "target/baseline"
REPEATS = 3


@dataclass(frozen=True)
class Workload:
    upto: int
    tenth: int  # the bound that has a tenth of the positions
    checksum: str  # the sum of all values, which the C++ program prints


WORKLOADS = {
    "delete_nim": Workload(1500, 474, "sum(sum(grundy(x, y) for y in 0..1500) for x in 0..1500)"),
    "wythoff": Workload(1200, 379, "sum(sum(grundy(x, y) for y in 0..1200) for x in 0..1200)"),
    "nim": Workload(250, 116, "sum(sum(grundy(x, y, z) for y in 0..250, z in 0..250) for x in 0..250)"),
    "grundys_game": Workload(2**17, 13107, "sum(grundy(n) for n in 0..2^17)"),
    "euclid": Workload(8000, 2530, "sum(sum(grundy(x, y) for y in 1..8000) for x in 1..8000)"),
    "squares": Workload(2_000_000, 200_000, "sum(grundy(n) for n in 0..2_000_000)"),
    "candy": Workload(64, 49, "total(n, [])"),
}


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes: float
    output: str


def measure(*command: object) -> Measured:
    start = time.perf_counter()
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    assert child.stdout
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}\n{output}")
    return Measured(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def fastest(*command: object) -> Measured:
    """Repeats a short run, whose time is the most easily disturbed."""
    runs = [measure(*command)]
    while len(runs) < REPEATS and runs[0].seconds < 1.5:
        runs.append(measure(*command))
    return min(runs, key=lambda run: run.seconds)


def search(file: Path, upto: int, jobs: int) -> Measured:
    run = fastest(MEXCHECK, "check", file, "--engine", "search", "--json", "--upto", upto, "--jobs", jobs)
    result = json.loads(run.output)["results"][0]
    if (result["verdict"], result["upto"]) != ("checked", upto):
        sys.exit(f"{file.name} was not checked up to {upto}: {result}")
    return run


def has_checksum(name: str, file: Path, expected: str) -> bool:
    checksum = WORKLOADS[name].checksum
    if name != "candy":
        return measure(MEXCHECK, "eval", file, checksum, "--effort", 100, "--memory", "4G").output == expected
    # `eval` would interpret a list game, so the sum is put as a claim, which takes the path that is timed.
    text = f"""import "{file}"
        fn total(room, piles: list) = (if nimsum(piles) == 0 then V(piles) else 0)
          + sum(total(room - pile, piles ++ [pile]) for pile in max([1] ++ piles)..room)
        claim checksum for n in 64..: {checksum} == {expected} upto 64"""
    command = [str(MEXCHECK), "check", "-", "--engine", "search", "--effort", "1000", "--memory", "32G"]
    return subprocess.run(command, input=text, text=True, capture_output=True).returncode == 0


def main(arguments: list[str]) -> None:
    if "--no-build" not in arguments:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    subprocess.run(["g++", "-O3", "-march=native", "-o", BASELINE, ROOT / "benches/baseline.cpp"], check=True)
    print("| Workload | C++ | Ratio, 1 thread | Ratio, 2 threads | Memory, C++ and ours | Time for 10× the positions | Checksum |")
    print("| --- | --: | --: | --: | --: | --: | --- |")
    names = [word for word in arguments if not word.startswith("-")] or WORKLOADS
    for name in names:
        workload, file = WORKLOADS[name], ROOT / f"benches/workloads/{name}.game"
        theirs = measure(BASELINE, name)
        one, two = (search(file, workload.upto, jobs) for jobs in (1, 2))
        growth = two.seconds / search(file, workload.tenth, 2).seconds
        print(
            f"| {name} | {theirs.seconds:.1f} s | {theirs.seconds / one.seconds:.1f} | {theirs.seconds / two.seconds:.1f}"
            f" | {theirs.megabytes:.0f} and {two.megabytes:.0f} MB | {growth:.1f}×"
            f" | {'equal' if has_checksum(name, file, theirs.output) else 'DIFFERENT'} |",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
