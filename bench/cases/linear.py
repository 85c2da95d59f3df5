"""Fixed steps, rays, and the dense sweep on its own."""

import random

from case import Case, json_field

LOSSES = json_field("counts", "loss")
GRUNDY = json_field("grundy")
SCORE = json_field("score", 0)
SWEEP = ["solve", "stone-game-ii", "piles=@{input}", "--engine", "sweep", "--json"]


def count_king(side: int) -> list[str]:
    return ["table", "king", f"x=0..{side - 1}", f"y=0..{side - 1}", "--count", "--json"]


def wythoff_corner(side: int) -> list[str]:
    return ["solve", "wythoff", str(side - 1), str(side - 1), "--value", "grundy", "--json"]


def thousand_piles() -> str:
    generator = random.Random(1000)
    return " ".join(str(generator.randint(1, 10_000)) for _ in range(1000)) + "\n"


CASES = [
    Case("king-10000", count_king(10_000), LOSSES, baseline=["king", "10000"], speedup=1),
    Case(
        name="king-30000",
        ours=count_king(30_000),
        answer=LOSSES,
        baseline=["king", "30000"],
        speedup=50,
        memory_mib=32,
    ),
    Case("king-300000", count_king(300_000), LOSSES, expected=150_000**2, memory_mib=32),
    Case("wythoff-1500", wythoff_corner(1500), GRUNDY, baseline=["wythoff", "1500"], speedup=50),
    Case("wythoff-15000", wythoff_corner(15_000), GRUNDY, slow=True),
    Case(
        "stone2-sweep-1000", SWEEP, SCORE, baseline=["stone2_cubic", "1000"], input=thousand_piles
    ),
    Case("threads-wythoff-5000", wythoff_corner(5000), GRUNDY, threads=2),
    Case("threads-stone2-sweep-1000", SWEEP, SCORE, input=thousand_piles, threads=2),
]
