"""Hashed search on compiled rules, with a list as the state."""

from case import Case, json_field

CASES = [
    Case(
        name="chomp",
        ours=["solve", "chomp", ",".join(["13"] * 11), "--moves", "0", "--json"],
        answer=json_field("outcome"),
        baseline=["chomp", "11", "13"],
        baseline_answer=str.strip,
        speedup=5,
    ),
]
