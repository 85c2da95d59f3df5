#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long long fail(void) {
    exit((fputs("bad input, or an error in the rules\n", stderr), 2));
}

static long long least(long long a, long long b) {
    return a < b ? a : b;
}

static long long most(long long a, long long b) {
    return a > b ? a : b;
}

static long long not_negative(long long n) {
    return n < 0 ? fail() : n;
}

static long long add(long long a, long long b) {
    return __builtin_add_overflow(a, b, &a) ? fail() : a;
}

static long long subtract(long long a, long long b) {
    return __builtin_sub_overflow(a, b, &a) ? fail() : a;
}

static long long multiply(long long a, long long b) {
    return __builtin_mul_overflow(a, b, &a) ? fail() : a;
}

/* Rounds down. */
static long long divide(long long a, long long b) {
    if (b == 0 || b == -1) return b ? subtract(0, a) : fail();
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/* Has the sign of b. */
static long long modulo(long long a, long long b) {
    long long rest = b == 0 ? fail() : b == -1 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static long long power(long long base, long long exponent) {
    if (not_negative(exponent) < 2) return exponent ? base : 1;
    return multiply(power(multiply(base, base), exponent / 2), exponent % 2 ? base : 1);
}

static long long shift_left(long long a, long long places) {
    if (not_negative(places) == 0 || a == 0) return a;
    return multiply(multiply(a, power(2, places - 1)), 2);
}

static long long shift_right(long long a, long long places) {
    return a >> least(not_negative(places), 63);
}

static long long square_root(long long n) {
    long long root = least(not_negative(n), 3037000499);
    while (root * root > n) root = (root + n / root) / 2;
    return root;
}

/* The least term of Zeckendorf's sum, which takes the largest Fibonacci number again and again. */
static long long least_fibonacci(long long n) {
    long long below = 1, term = 1;
    for (; below <= n - term; below = term - below) term += below;
    for (; n > 0 && n != term; term -= below) n -= n > term ? term : 0, below = term - below;
    return term;
}

static long long count_bits(long long n) {
    return __builtin_popcountll(n < 0 ? -(unsigned long long)n : (unsigned long long)n);
}

/* For a and b from 0 to below m. */
static long long product_modulo(long long a, long long b, long long m) {
    long long product = 0;
    if (!__builtin_mul_overflow(a, b, &product)) return product % m;
    for (product = 0; b; b /= 2, a = a < m - a ? a + a : a - (m - a))
        if (b % 2) product = product < m - a ? product + a : product - (m - a);
    return product;
}

static long long power_modulo(long long base, long long exponent, long long modulus) {
    long long m = modulus < 0 ? subtract(0, modulus) : modulus, result = modulo(1, m);
    base = modulo(base, m);
    if (exponent < 0) { /* Euclid's algorithm keeps a = x * base and b = y * base. */
        long long a = m, b = base, x = 0, y = result;
        while (b) {
            long long rest = a % b, next = modulo(x - product_modulo(y, a / b % m, m), m);
            a = b, b = rest, x = y, y = next;
        }
        base = a == 1 ? x : fail();
    }
    for (; exponent; exponent /= 2, base = product_modulo(base, base, m))
        if (exponent % 2) result = product_modulo(result, base, m);
    return modulo(result, modulus);
}
