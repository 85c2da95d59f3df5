"""What a file in cases/ uses. Each defines CASES, a list of Case."""

import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Picks the answer out of what a program printed.
Reader = Callable[[str], object]


def first_number(output: str) -> int:
    return int(output.split()[0])


def json_field(*path: str | int) -> Reader:
    """json_field("score", 0) reads 10 from {"score": [10, 16]}."""

    def read(output: str) -> object:
        value = json.loads(output)
        for key in path:
            value = value[key]
        return value

    return read


SCORE = json_field("score", 0)
MARGIN = json_field("margin")


def numbers(count: int, low: int = 1, high: int = 10_000) -> Callable[[], str]:
    def make() -> str:
        generator = random.Random(count)
        return " ".join(str(generator.randint(low, high)) for _ in range(count)) + "\n"

    return make


def solve(game: str, param: str = "piles") -> list[str]:
    return ["solve", game, param + "=@{input}", "--json"]


@dataclass(frozen=True)
class Case:
    """One run of zermelo, against a baseline if it has one. Both run in the repository's root."""

    name: str
    # The arguments of zermelo; "--threads" is added.
    ours: Sequence[str]
    answer: Reader
    # A program in baselines/, without its ending, or "zermelo"; then its arguments.
    baseline: Sequence[str] = ()
    # None when the baseline is only a yardstick of time, and answers another question.
    baseline_answer: Reader | None = first_number
    # The right answer, where no baseline gives it.
    expected: object = None
    # Makes the standard input of both sides. In their arguments, "{input}" is its path.
    input: Callable[[], str] | None = None
    # The targets: the least ratio of the baseline's CPU time to ours, our most CPU time, and our
    # most peak memory.
    speedup: float | None = None
    seconds: float | None = None
    memory_mib: float | None = None
    # Above 1, the baseline is the same run on one thread, and times are elapsed, not CPU.
    threads: int = 1
    # `ours` are the arguments of `emit`, and what is timed is the C program that it writes.
    is_emitted: bool = False
    # Takes more than about ten seconds, and runs only on request.
    slow: bool = False
