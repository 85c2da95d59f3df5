/* wythoff SIDE: the Grundy value of the far corner of a board in Wythoff's game. Each square looks
 * at all its options, so the time is cubic. */
#include <stdio.h>
#include <stdlib.h>

/* met_at[v] becomes `square` + 1 for each value v among the `count` options `gap` squares apart. */
static void note_options(const int *values, int square, int gap, int count, int *met_at) {
    for (int distance = 1; distance <= count; distance++)
        met_at[values[square - distance * gap]] = square + 1;
}

int main(int argc, char **argv) {
    int side = argc == 2 ? atoi(argv[1]) : 0;
    if (side < 1 || side > 40000) return 2;
    int *values = calloc((size_t)side * (size_t)side, sizeof *values);
    int *met_at = calloc(3 * (size_t)side + 1, sizeof *met_at);
    if (!values || !met_at) abort();
    for (int square = 0; square < side * side; square++) {
        int row = square / side, column = square % side, least = 0;
        note_options(values, square, side, row, met_at);
        note_options(values, square, 1, column, met_at);
        note_options(values, square, side + 1, row < column ? row : column, met_at);
        while (met_at[least] == square + 1) least++;
        values[square] = least;
    }
    printf("%d\n", values[side * side - 1]);
    free(values);
    free(met_at);
    return 0;
}
