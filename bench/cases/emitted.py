"""Programs that `emit` writes, compiled as a judge would: with -O2 and no vector options."""

from case import SCORE, Case, first_number, numbers, solve

WIDE = "bench/rules/stone-game-ii-wide.game"

CASES = [
    Case(
        name="emitted-stone2-solve",
        ours=[WIDE],
        is_emitted=True,
        answer=first_number,
        baseline=["zermelo", *solve("stone-game-ii"), "--threads", "1"],
        baseline_answer=SCORE,
        input=numbers(10_000),
        speedup=1 / 3,
    ),
    Case(
        name="emitted-stone2-quadratic",
        ours=[WIDE],
        is_emitted=True,
        answer=first_number,
        baseline=["stone2_quadratic", "10000"],
        input=numbers(10_000),
        speedup=1,
    ),
]
