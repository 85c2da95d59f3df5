// Predict the Winner, as pasted from LeetCode: the mover's margin on each stretch of the row.
class Solution {
  public:
    bool predictTheWinner(vector<int> &nums) {
        return margin(nums) >= 0;
    }

    int margin(const vector<int> &nums) {
        vector<int> best = nums;
        for (size_t span = 1; span < nums.size(); span++)
            for (size_t i = 0; i + span < nums.size(); i++)
                best[i] = max(nums[i] - best[i + 1], nums[i + span] - best[i]);
        return best[0];
    }
};
