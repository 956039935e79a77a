"""Checks the table of a period, or a misere quotient, from its own data.

Usage: python3 check_data.py FILE.json. It prints `confirmed`, or what is wrong.
"""

import json
import sys
from functools import reduce
from itertools import count, product
from operator import xor
from pathlib import Path
from typing import Any


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        sys.exit(f"wrong: {otherwise}")


def option_values(rules: dict[str, list[int]], values: list[int], heap: int) -> set[int]:
    if "subtract" in rules:
        return {values[heap - taken] for taken in rules["subtract"]}
    found = {values[heap - taken] for taken in rules["leave_one"] if taken < heap}
    if heap in rules["leave_nothing"]:
        found.add(0)
    for left in (heap - taken for taken in rules["leave_two"] if taken < heap):
        found.update(map(xor, values[1 : left // 2 + 1], values[left - 1 : 0 : -1]))
    return found


def check_period(data: dict[str, Any]) -> None:
    """Continues the table by its period, and tests the mex rule for as long as the theorem needs."""
    rules, start, period = data["rules"], data["preperiod"], data["period"]
    most_taken = max([1] + [taken for amounts in rules.values() for taken in amounts])
    if "subtract" in rules:
        # From here on, a heap and its options have the values of those a period before.
        end = max(start + most_taken, data["rules_from"]) + period
    else:
        # The Guy-Smith theorem.
        end = 2 * max(start, 1) + 2 * period + most_taken
    values: list[int] = data["values"]
    require(len(values) == start + period and data["saltus"] == 0, "the table is not one period long")
    while len(values) < end:
        values.append(values[-period])
    for heap in range(data["rules_from"], end):
        options = option_values(rules, values, heap)
        mex = next(value for value in count() if value not in options)
        require(values[heap] == (1 if data["misere"] and not options else mex), f"the value of heap {heap}")


def check_quotient(data: dict[str, Any]) -> None:
    """By induction, a sum is a P-position exactly if its product is marked so."""
    times: list[list[int]] = data["products"]
    elements = range(len(times))
    marked = set(data["p_elements"])
    parts = data["parts"]
    generators = {part["element"] for part in parts}
    for a, b in product(elements, elements):
        require(times[0][a] == a and times[a][b] == times[b][a], "the product has no identity, or does not commute")
        require(all(times[times[a][g]][b] == times[a][times[g][b]] for g in generators), "it is not associative")
    require(0 not in marked, "the empty sum is marked")

    # Each part's element, with the products of the other parts beside which it has a move to a marked sum.
    kinds: set[tuple[int, frozenset[int]]] = set()
    for place, part in enumerate(parts):
        require(all(own < place for option in part["options"] for own in option), "play may not end")
        options = {reduce(lambda a, own: times[a][parts[own]["element"]], option, 0) for option in part["options"]}
        require(bool(options) or part["element"] == 0, f"{part['position']} has no moves, and is not the identity")
        wins = frozenset(rest for rest in elements if any(times[rest][option] in marked for option in options))
        require(all(times[rest][part["element"]] not in marked for rest in wins), "a move joins two marked sums")
        if options:
            kinds.add((part["element"], wins))

    # Look for an unmarked sum with no winning move, a part at a time: the product so far, and of the rest.
    pending = [(0, total) for total in elements if total not in marked]
    seen = set(pending)
    while pending:
        so_far, to_come = pending.pop()
        for (element, wins), rest in product(kinds, elements):
            if times[element][rest] == to_come and times[so_far][rest] not in wins:
                require(rest != 0, "an unmarked sum has no move to a marked one")
                further = (times[so_far][element], rest)
                if further not in seen:
                    seen.add(further)
                    pending.append(further)


if __name__ == "__main__":
    document = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    {"period": check_period, "quotient": check_quotient}[document["kind"]](document)
    print("confirmed")
