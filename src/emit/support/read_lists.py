"""Input that is only numbers, where the judge block knows how many."""

import re

unread: list[int] = list(map(int, re.findall(r"-?\d+", open(0, encoding="utf-8").read())))[::-1]

read_number = unread.pop


def more() -> int:
    return int(len(unread) > 0)
