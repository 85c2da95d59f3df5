/* king SIDE: counts the losing squares of the king's walk with a byte for each square. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    size_t side = strtoul(argv[1], NULL, 10), lost = 0;
    bool *wins = malloc(side * side);
    if (!wins) return 1;
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            size_t here = row * side + column;
            wins[here] = (row > 0 && !wins[here - side]) || (column > 0 && !wins[here - 1]) ||
                         (row > 0 && column > 0 && !wins[here - side - 1]);
            lost += !wins[here];
        }
    }
    printf("%zu\n", lost);
    free(wins);
    return 0;
}
