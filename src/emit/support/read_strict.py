"""Writes again what was read, as it should have been, and compares the two."""

import sys

from typing import Any

from read_any import raw

echoed: list[str] = []

line_start: int = 0


def reject(line: int) -> None:
    sys.exit(f"the input breaks the constraint on line {line} of the rules")


def is_tree(edges: list[list[int]], low: int, high: int) -> int:
    if len(edges) != high - low or any(len(edge) != 2 for edge in edges):
        return 0
    leaders = {vertex: vertex for vertex in range(low, high + 1)}
    for a, b in edges:
        while leaders[a] != a or leaders[b] != b:
            leaders[a], leaders[b] = leaders[leaders[a]], leaders[leaders[b]]
            a, b = leaders[a], leaders[b]
        if a == b:
            return 0
        leaders[a] = b
    return 1


def written(value: Any, counted: list[int], is_text: int, in_brackets: bool) -> str:
    """`counted` says of each level whether its length is known beforehand."""
    if not counted:
        return chr(value) if is_text else str(value)
    if is_text and len(counted) == 1:
        word = "".join(map(chr, value))
        return f'"{word}"' if in_brackets or not (word or counted[0]) else word
    in_brackets = in_brackets or not counted[0]
    items = [written(item, counted[1:], is_text, in_brackets) for item in value]
    if in_brackets:
        return "[" + ",".join(items) + "]"
    return ("\n" if counted[1:] else " ").join(items)


def echo(value: Any, counted: list[int], is_text: int) -> None:
    is_grid = len(counted) > 1 and counted[0]
    if counted and counted[0] and not value:
        return
    if echoed and not echoed[-1].endswith("\n"):
        echoed.append("\n" if is_grid else " ")
    echoed.append(written(value, counted, is_text, False) + ("\n" if is_grid else ""))


def echo_line_end(starts_with_grid: int) -> None:
    global line_start
    is_at_start = not echoed or echoed[-1].endswith("\n")
    if not (is_at_start and (len(echoed) > line_start or starts_with_grid)):
        echoed.append("\n")
    line_start = len(echoed)


def accept(code: int) -> None:
    if "".join(echoed).encode() != raw:
        sys.exit("the layout is not exact: check spaces, line ends, zeros and what is left over")
    sys.exit(code)
