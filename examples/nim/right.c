/* Nim: the first player wins unless the exclusive-or of the heaps is 0. */
#include <stdio.h>

int main(void) {
    int n;
    long long heap, nim_sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%lld", &heap) == 1) nim_sum ^= heap;
    puts(nim_sum ? "first" : "second");
    return 0;
}
