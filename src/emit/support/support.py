"""What a submission in Python may call. It keeps only the parts that it needs."""

import sys

from typing import Any

from typing import Iterable

import math

import bisect

known_keys: list[list[int]] = []

key_numbers: dict[tuple[int, ...], int] = {}


def fail() -> int:
    sys.exit("bad input, or an error in the rules")


def not_negative(n: int) -> int:
    return fail() if n < 0 else n


def xor(numbers: Iterable[int]) -> int:
    bits = 0
    for number in numbers:
        bits ^= number
    return bits


def square_root(n: int) -> int:
    return math.isqrt(n)


def lower_bound(items: list[Any], value: Any) -> int:
    return bisect.bisect_left(items, value)


def count_bits(n: int) -> int:
    return bin(n).count("1")


def power_modulo(base: int, exponent: int, modulus: int) -> int:
    return pow(base, exponent, modulus)


def copy(items: list[Any]) -> list[Any]:
    return [copy(row) for row in items] if items and isinstance(items[0], list) else items[:]


def as_codes(text: Any) -> list[Any]:
    return list(map(ord, text)) if isinstance(text, str) else [as_codes(row) for row in text]


def decimal(number: int) -> list[int]:
    return list(str(number).encode())


def as_string(codes: list[int]) -> str:
    return "".join(chr(c if 0 <= c < 0xD800 or 0xDFFF < c <= 0x10FFFF else 0xFFFD) for c in codes)


def number_key(key: list[int]) -> int:
    """Keys are numbered 0, 1, 2, ... as they come."""
    number = key_numbers.setdefault(tuple(key), len(known_keys))
    if number == len(known_keys):
        known_keys.append(key[:])
    return number


def key_of(number: int) -> list[int]:
    return known_keys[number]


def forget_keys() -> None:
    known_keys.clear()
    key_numbers.clear()
