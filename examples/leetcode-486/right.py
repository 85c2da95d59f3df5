"""Predict the Winner: the mover's margin on each stretch of the row, shortest first."""


class Solution:
    def predictTheWinner(self, nums):
        margins = list(nums)
        for span in range(1, len(nums)):
            for i in range(len(nums) - span):
                margins[i] = max(nums[i] - margins[i + 1], nums[i + span] - margins[i])
        return margins[0] >= 0
