"""Input that is only single numbers."""

read_number = map(int, open(0, encoding="utf-8-sig").read().split()).__next__
