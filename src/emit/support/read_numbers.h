#include <stdio.h>

static long long read_number(void) {
    long long number = 0;
    while (scanf("%lld", &number) == 0) getchar();
    return number;
}

static long long more(void) {
    return scanf("%*[^-0-9]") != EOF && ungetc(getchar(), stdin) != EOF;
}
