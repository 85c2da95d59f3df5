/* Nim. WRONG: the exclusive-or of the heaps is kept in 32 bits. */
#include <stdio.h>

int main(void) {
    int n, nim_sum = 0;
    long long heap;
    if (scanf("%d", &n) != 1) return 1;
    while (n-- > 0 && scanf("%lld", &heap) == 1) nim_sum ^= (int)heap;
    puts(nim_sum ? "first" : "second");
    return 0;
}
