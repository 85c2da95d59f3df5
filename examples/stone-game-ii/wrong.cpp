// Stone Game II, as pasted from LeetCode. WRONG: it takes Alice's best total over all finished
// games, so Bob in effect plays kindly.
class Solution {
  public:
    int stoneGameII(vector<int> &piles) {
        int n = piles.size();
        // alice[i][m][turn]: her best total on reaching that position, or -1.
        vector alice(n + 1, vector(2 * n + 1, array{-1, -1}));
        alice[0][1][0] = 0;
        for (int i = 0; i < n; i++)
            for (int m = 1; m <= n; m++)
                for (int turn = 0; turn < 2; turn++) {
                    int total = alice[i][m][turn];
                    if (total < 0) continue;
                    for (int x = 1; x <= 2 * m && i + x <= n; x++) {
                        if (turn == 0) total += piles[i + x - 1];
                        int &next = alice[i + x][max(m, x)][1 - turn];
                        next = max(next, total);
                    }
                }
        int best = 0;
        for (auto &finished : alice[n]) best = max({best, finished[0], finished[1]});
        return best;
    }
};
