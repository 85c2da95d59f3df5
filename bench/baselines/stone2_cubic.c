/* Stone Game II as it is usually taught: a table of every (first pile, M), and a loop over the
 * takes. O(n^3) time. Reads as many numbers as its argument says; prints the first player's total.
 */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) return 1;
    long count = atol(argv[1]);
    long stride = count + 2;
    long *stones_from = calloc((size_t)stride, sizeof *stones_from);
    long *total = calloc((size_t)(stride * stride), sizeof *total); /* the mover's, by pile and M */
    if (!stones_from || !total) return 1;
    for (long pile = 0; pile < count; pile++)
        if (scanf("%ld", &stones_from[pile]) != 1) return 1;

    for (long pile = count - 1; pile >= 0; pile--) {
        stones_from[pile] += stones_from[pile + 1];
        for (long m = 1; m <= count; m++) {
            long opponent = total[(pile + 1) * stride + m];
            for (long take = 2; take <= 2 * m && pile + take <= count; take++) {
                long reply = total[(pile + take) * stride + (take > m ? take : m)];
                if (reply < opponent) opponent = reply;
            }
            total[pile * stride + m] = stones_from[pile] - opponent;
        }
    }
    printf("%ld\n", total[1]);
    free(total);
    free(stones_from);
    return 0;
}
