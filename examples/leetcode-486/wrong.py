"""Predict the Winner. WRONG: each player always takes the larger end."""


class Solution:
    def predictTheWinner(self, nums):
        totals = [0, 0]
        for turn in range(len(nums)):
            totals[turn % 2] += nums.pop(0 if nums[0] >= nums[-1] else -1)
        return totals[0] >= totals[1]
