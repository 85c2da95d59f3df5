"""Proofs, and answers from them. bench/proof_rate.py measures the share of games proved."""

from case import Case, json_field

CASES = [
    Case(
        name="prove-king",
        ours=["pattern", "king", "--value", "grundy", "--json"],
        answer=json_field("status"),
        expected="proved",
    ),
    Case(
        name="wythoff-at-1e18",
        ours=["solve", "wythoff", "1e18", "1e18", "--json"],
        answer=json_field("best", 0),
        expected="first(381966011250105152)",
    ),
]
