/* King's walk. WRONG: the table is filled from row and column 1, so apart from (0,1) and (1,0) the
 * edges are left as losses. */
#include <stdbool.h>
#include <stdio.h>

static bool wins[1001][1001];

int main(void) {
    int x, y;
    if (scanf("%d %d", &x, &y) != 2) return 1;
    wins[0][1] = wins[1][0] = wins[1][1] = true;
    for (int i = 1; i <= x; i++)
        for (int j = 1; j <= y; j++)
            wins[i][j] = !wins[i - 1][j] || !wins[i][j - 1] || !wins[i - 1][j - 1];
    puts(wins[x][y] ? "ii" : "gg");
    return 0;
}
