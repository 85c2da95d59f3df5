/* Stone Game II as an expert writes it: O(n^2) time, by monotone queues. The piles must not be
 * negative. Reads as many numbers as its argument says; prints the first player's total.
 *
 * The mover gets all that is left, less the least that a take leaves the opponent. Takes up to M
 * keep M, so they form a window over one column of the table; larger ones form a window over the
 * take. A player who may take everything does, and M is not reached before 2M - 2 piles are gone.
 */
#include <stdio.h>
#include <stdlib.h>

/* Both arrays are rings of M + 1 entries. */
typedef struct {
    long *totals; /* by piles left */
    int *rising;  /* numbers of piles left, whose totals rise from `first` to `end` */
    int first, end;
} Column;

typedef struct {
    int take;
    long total;
} Option;

static long *stones; /* in the last so many piles */
static Column *columns;

static void *allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (!block) exit(1);
    return block;
}

static long total(int left, int m) {
    return left <= 2 * m ? stones[left] : columns[m].totals[left % (m + 1)];
}

/* Solves one position, given the least total among the takes above M. */
static void solve(int left, int m, long least) {
    Column *column = &columns[m];
    int size = m + 1;
    /* Positions where all can be taken are not in the queue; the smallest of them is this one. */
    if (total(left - m, m) < least) least = total(left - m, m);
    if (column->first < column->end && column->rising[column->first % size] < left - m)
        column->first++;
    if (column->first < column->end) {
        long queued = total(column->rising[column->first % size], m);
        if (queued < least) least = queued;
    }
    long own = column->totals[left % size] = stones[left] - least;
    while (column->first < column->end && total(column->rising[(column->end - 1) % size], m) >= own)
        column->end--;
    column->rising[column->end++ % size] = left;
}

int main(int argc, char **argv) {
    if (argc != 2) return 1;
    int count = atoi(argv[1]);
    stones = allocate(count + 1, sizeof *stones);
    for (int left = count; left > 0; left--)
        if (scanf("%ld", &stones[left]) != 1 || stones[left] < 0) return 1;
    columns = allocate(count / 4 + 2, sizeof *columns);
    for (int m = 1; m <= count / 4 + 1; m++)
        columns[m] = (Column){allocate(m + 1, sizeof(long)), allocate(m + 1, sizeof(int)), 0, 0};
    Option *options = allocate(count + 1, sizeof *options);

    for (int left = 1; left <= count; left++) {
        stones[left] += stones[left - 1];
        int first = 0, end = 0;
        for (int m = 1; 2 * m < left && 2 * m - 2 <= count - left; m++) {
            for (int take = 2 * m - 1; take <= 2 * m; take++) {
                Option option = {take, total(left - take, take)};
                while (first < end && options[end - 1].total >= option.total) end--;
                options[end++] = option;
            }
            while (options[first].take <= m) first++;
            solve(left, m, options[first].total);
        }
    }
    printf("%ld\n", total(count, 1));
    free(options);
    return 0;
}
