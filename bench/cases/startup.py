"""A small job must cost little more than starting the program."""

from case import Case, json_field

CASES = [
    Case(
        name="small-solve",
        ours=["solve", "stone-game-ii", "2", "7", "9", "4", "4", "--json"],
        answer=json_field("score", 0),
        expected=10,
        baseline=["zermelo", "--version"],
        baseline_answer=None,
        speedup=1 / 3,
    ),
]
