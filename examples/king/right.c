/* King's walk: the player to move loses exactly where both coordinates are even. */
#include <stdio.h>

int main(void) {
    int x, y;
    if (scanf("%d %d", &x, &y) != 2) return 1;
    puts(x % 2 || y % 2 ? "ii" : "gg");
    return 0;
}
