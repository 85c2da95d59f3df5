"""Input of any form."""

import re

raw: bytes = open(0, "rb").read()

given: str = raw.decode("utf-8-sig").replace("\r", "")

cursor: int = 0


def take(pattern: str) -> str:
    """Moves past the pattern if it comes next, and gives its last group."""
    global cursor
    found = re.compile(pattern).match(given, cursor)
    cursor = found.end() if found else cursor
    return found.group(found.lastindex or 0) if found else ""


def more() -> int:
    take(r"[\s,\]]*")
    return int(cursor < len(given))


def line_goes_on() -> int:
    return int(take(r"[ \t,]*(?=(.))") != "")


def read_number() -> int:
    return int(take(r"[^-\d]*(-?\d+)"))


def read_character() -> int:
    return ord(take(r"\s*(\S)"))


def read_raw_word() -> list[int]:
    return list(map(ord, take(r"\s*(\S*)")))


def read_word() -> list[int]:
    """With or without quotes."""
    return list(map(ord, take(r"[\s,\[\]]*(?:\"(.*?)\"|'(.*?)'|([^\s,\]]*))")))


def open_bracket() -> None:
    take(r"[\s,\]]*\[")


def closes_bracket() -> int:
    return int(take(r"[\s,]*(\])") != "" or not more())


def read_line() -> list[int]:
    """Numbers in brackets, or to the end of the line."""
    return list(map(int, re.findall(r"-?\d+", take(r"[\s,\]]*(\[[^\]]*\]|.*)"))))
