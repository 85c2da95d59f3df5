/* Taking from either end of a row, by the textbook table of all intervals. Reads as many numbers as
 * its argument says; prints the first player's margin. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return 1;
    long count = atol(argv[1]);
    long stride = count + 1;
    long *row = calloc((size_t)stride, sizeof *row);
    long *margins = calloc((size_t)(stride * stride), sizeof *margins); /* by start and end */
    if (!row || !margins) return 1;
    for (long i = 0; i < count; i++)
        if (scanf("%ld", &row[i]) != 1) return 1;

    for (long start = count - 1; start >= 0; start--) {
        long *here = &margins[start * stride], *without_first = here + stride;
        for (long end = start + 1; end <= count; end++) {
            long left = row[start] - without_first[end], right = row[end - 1] - here[end - 1];
            here[end] = left > right ? left : right;
        }
    }
    printf("%ld\n", margins[count]);
    free(margins);
    free(row);
    return 0;
}
