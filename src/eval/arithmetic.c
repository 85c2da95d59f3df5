#include "eval/arithmetic.h"

#include <math.h>

const char ARITHMETIC_OVERFLOW[] = "overflow: the result does not fit in 64 bits";

static const char *divide(ExprKind operation, int64_t a, int64_t b, int64_t *result) {
    if (b == 0) return "division by zero";
    if (b == -1) { /* the processor traps on INT64_MIN / -1 */
        *result = 0;
        return operation == EXPR_DIVIDE && __builtin_sub_overflow(0, a, result)
                   ? ARITHMETIC_OVERFLOW
                   : NULL;
    }
    bool was_rounded_up = a % b != 0 && (a < 0) != (b < 0);
    *result = operation == EXPR_DIVIDE ? a / b - was_rounded_up : a % b + (was_rounded_up ? b : 0);
    return NULL;
}

static const char *power(int64_t base, int64_t exponent, int64_t *result) {
    if (exponent < 0) return "the exponent is negative";
    for (*result = 1; exponent; exponent >>= 1) {
        if ((exponent & 1) && __builtin_mul_overflow(*result, base, result))
            return ARITHMETIC_OVERFLOW;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return ARITHMETIC_OVERFLOW;
    }
    return NULL;
}

static const char *shift(ExprKind operation, int64_t a, int64_t bits, int64_t *result) {
    if (bits < 0) return "the shift is negative";
    if (operation == EXPR_SHIFT_RIGHT || a == 0) {
        *result = a >> (bits < 63 ? bits : 63);
        return NULL;
    }
    if (bits > 63) return ARITHMETIC_OVERFLOW;
    *result = (int64_t)((uint64_t)a << bits);
    return *result >> bits == a ? NULL : ARITHMETIC_OVERFLOW;
}

const char *arithmetic_apply(ExprKind operation, int64_t a, int64_t b, int64_t *result) {
    switch (operation) {
    case EXPR_ADD: return __builtin_add_overflow(a, b, result) ? ARITHMETIC_OVERFLOW : NULL;
    case EXPR_SUBTRACT: return __builtin_sub_overflow(a, b, result) ? ARITHMETIC_OVERFLOW : NULL;
    case EXPR_MULTIPLY: return __builtin_mul_overflow(a, b, result) ? ARITHMETIC_OVERFLOW : NULL;
    case EXPR_DIVIDE:
    case EXPR_MODULO: return divide(operation, a, b, result);
    case EXPR_POWER: return power(a, b, result);
    case EXPR_SHIFT_LEFT:
    case EXPR_SHIFT_RIGHT: return shift(operation, a, b, result);
    case EXPR_BIT_AND: *result = a & b; return NULL;
    case EXPR_BIT_OR: *result = a | b; return NULL;
    case EXPR_BIT_XOR: *result = a ^ b; return NULL;
    case EXPR_MIN: *result = a < b ? a : b; return NULL;
    case EXPR_MAX: *result = a > b ? a : b; return NULL;
    default: return "this is no operation on two integers";
    }
}

uint64_t arithmetic_gcd(uint64_t a, uint64_t b) {
    while (b) {
        uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

int64_t arithmetic_isqrt(int64_t n) {
    uint64_t root = (uint64_t)sqrt((double)n); /* off by at most one */
    while (root * root > (uint64_t)n) root--;
    while ((root + 1) * (root + 1) <= (uint64_t)n) root++;
    return (int64_t)root;
}

static uint64_t product_modulo(uint64_t a, uint64_t b, uint64_t modulus) {
    return (uint64_t)((unsigned __int128)a * b % modulus);
}

static bool is_strong_probable_prime(uint64_t n, uint64_t base) {
    int twos = __builtin_ctzll(n - 1);
    uint64_t x = 1;
    for (uint64_t exponent = (n - 1) >> twos; exponent; exponent >>= 1) {
        if (exponent & 1) x = product_modulo(x, base, n);
        base = product_modulo(base, base, n);
    }
    if (x == 1) return true;
    for (; twos > 0; twos--, x = product_modulo(x, x, n))
        if (x == n - 1) return true;
    return false;
}

/* Miller-Rabin, which is exact below 2^64 with the first twelve primes as bases (Sorenson and
 * Webster, 2017). */
bool arithmetic_is_prime(int64_t n) {
    static const int bases[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    enum { FASTER_BY_DIVISION = 1 << 24 };
    if (n < 2) return false;
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        if (n % bases[i] == 0) return n == bases[i];
    if (n < FASTER_BY_DIVISION) {
        uint32_t factor = 41;
        while (factor * factor <= (uint32_t)n && (uint32_t)n % factor) factor += 2;
        return factor * factor > (uint32_t)n;
    }
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        if (!is_strong_probable_prime((uint64_t)n, (uint64_t)bases[i])) return false;
    return true;
}
