#!/usr/bin/env python3
"""How many games `zermelo pattern` proves: those in a folder, or random games of fixed steps."""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

STEPS = [(x, y) for x in range(4) for y in range(4) if x or y]
TARGET_FOR_A_FOLDER, TARGET_FOR_RANDOM_GAMES = 0.90, 0.85


def write_random_games(folder: Path, count: int, seed: int) -> None:
    """Two variables, and 2 to 4 steps whose entries are 0..3."""
    chance = random.Random(seed)
    for _ in range(count):
        steps = chance.sample(STEPS, chance.randint(2, 4))
        name = "-".join(f"{x}{y}" for x, y in steps)
        moves = "".join(f"move by_{x}_{y}: x -= {x}; y -= {y}\n" for x, y in steps)
        (folder / f"{name}.game").write_text("state x, y\n" + moves)


def seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def attempt(zermelo: str, game: Path, seconds: float) -> tuple[str, float]:
    """Gives the status and the CPU time, compiling included."""
    before = seconds_of_children()
    command = [zermelo, "pattern", str(game), "--json", "--threads=1", f"--time-limit={seconds}"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    return json.loads(output)["status"] if output else "error", seconds_of_children() - before


def measure(zermelo: str, folder: Path, seconds: float, target: float) -> bool:
    games = sorted(folder.glob("*.game"))
    if not games:
        sys.exit(f"{folder} has no .game file")
    times = []
    for game in games:
        status, spent = attempt(zermelo, game, seconds)
        if status == "proved":
            times.append(spent)
        if status != "proved" or spent > 1:
            print(f"{game.stem}: {status}, {spent:.1f} s", flush=True)
    share = len(times) / len(games)
    print(f"proved {len(times)} of {len(games)}: {share:.0%}, against a target of {target:.0%}")
    if times:
        print(
            f"CPU time of a proof: median {statistics.median(times):.2f} s, most {max(times):.1f} s"
        )
    return share >= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="default: random games")
    parser.add_argument("--zermelo", default=str(Path(__file__).parents[1] / "build" / "zermelo"))
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each game")
    parser.add_argument("--count", type=int, default=100, help="random games to draw")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.folder:
        return not measure(options.zermelo, options.folder, options.seconds, TARGET_FOR_A_FOLDER)
    with tempfile.TemporaryDirectory() as name:
        write_random_games(Path(name), options.count, options.seed)
        return not measure(options.zermelo, Path(name), options.seconds, TARGET_FOR_RANDOM_GAMES)


if __name__ == "__main__":
    sys.exit(main())
