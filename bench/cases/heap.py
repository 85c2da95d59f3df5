"""Heap games. The published periods are Achim Flammenkamp's (OEIS A071509 for 0.454)."""

import json

from case import Case, json_field

HEAPS = 1 << 20


def our_period(output: str) -> tuple[str, int, int]:
    found = json.loads(output)
    return found["status"], found["preperiod"], found["period"]


def baseline_period(output: str) -> tuple[str, int, int]:
    preperiod, period = map(int, output.split())
    return "proved", preperiod, period


def last_value(game: str) -> Case:
    return Case(
        name=f"heap-{game}",
        ours=["solve", game, str(HEAPS - 1), "--value", "grundy", "--moves", "0", "--json"],
        answer=json_field("grundy"),
        baseline=["heap", game, str(HEAPS)],
        speedup=4,
    )


CASES = [
    last_value("grundy"),
    last_value("0.6"),
    Case(
        name="heap-grundy-tenfold",
        ours=["solve", "grundy", str(10 * HEAPS), "--value", "grundy", "--moves", "0", "--json"],
        answer=json_field("grundy"),
        slow=True,
    ),
    Case(
        name="heap-period-0.354",
        ours=["pattern", "0.354", "--value", "grundy", "--json"],
        answer=our_period,
        baseline=["heap", "0.354", "30000000", "period"],
        baseline_answer=baseline_period,
        speedup=5,
    ),
    Case(
        name="heap-period-0.454",
        ours=["pattern", "0.454", "--value", "grundy", "--json"],
        answer=our_period,
        expected=("proved", 160949019, 60620715),
        slow=True,
    ),
]
