"""Stone Game II: the mover gets what is left, less the opponent's best total afterwards."""

from functools import cache
from itertools import accumulate


class Solution:
    def stoneGameII(self, piles):
        left = list(accumulate(reversed(piles)))[::-1]

        @cache
        def best(i, m):
            if i + 2 * m >= len(piles):
                return left[i]
            return left[i] - min(best(i + x, max(m, x)) for x in range(1, 2 * m + 1))

        return best(0, 1)
