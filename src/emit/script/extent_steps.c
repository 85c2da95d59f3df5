/* What one operation makes of the extents of its operands. */
#include "emit/script/extents.h"

#define NONE                                                                                       \
    { 1, 0 }
const Extent NO_EXTENT = {.number = NONE, .lengths = {NONE, NONE, NONE}};

static const Interval ANY_LENGTH = {0, INT32_MAX};

Extent extent_join(Extent a, Extent b) {
    a.number = interval_hull(a.number, b.number);
    for (int i = 0; i < EXTENT_LEVELS; i++)
        a.lengths[i] = interval_hull(a.lengths[i], b.lengths[i]);
    a.looks |= b.looks;
    a.may_overflow |= b.may_overflow;
    return a;
}

static Interval widened(Interval old, Interval next, int64_t limit) {
    if (interval_is_empty(old)) return next;
    if (next.low < old.low) next.low = next.low >= 0 ? 0 : INT64_MIN;
    if (next.high > old.high) next.high = next.high <= 1 ? 1 : limit;
    return next;
}

Extent extent_widen(Extent old, Extent next) {
    next = extent_join(old, next);
    next.number = widened(old.number, next.number, INT64_MAX);
    for (int i = 0; i < EXTENT_LEVELS; i++)
        next.lengths[i] = widened(old.lengths[i], next.lengths[i], ANY_LENGTH.high);
    return next;
}

static bool is_same(Interval a, Interval b) {
    return interval_is_empty(a) ? interval_is_empty(b) : a.low == b.low && a.high == b.high;
}

bool extent_equal(const Extent *a, const Extent *b) {
    for (int i = 0; i < EXTENT_LEVELS; i++)
        if (!is_same(a->lengths[i], b->lengths[i])) return false;
    return is_same(a->number, b->number) && a->looks == b->looks;
}

Extent extent_of_list(Extent element, int depth, Interval length) {
    Interval *own = extent_length(&element, depth);
    if (!interval_is_empty(length))
        length = (Interval){clamp(length.low, 0, ANY_LENGTH.high),
                            clamp(length.high, 0, ANY_LENGTH.high)};
    *own = depth > EXTENT_LEVELS ? interval_hull(*own, length) : length;
    if (depth == 1) element.looks = MAY_BE_NUMBERS;
    element.may_overflow = false;
    return element;
}

static Extent between(Wide low, Wide high) {
    Extent extent = NO_EXTENT;
    extent.number = (Interval){low < INT64_MIN ? INT64_MIN : wide_clamped(low), wide_clamped(high)};
    extent.may_overflow = !wide_fits(low) || !wide_fits(high);
    if (low <= -(Wide)INT64_MAX) extent.number.low = INT64_MIN;
    return extent;
}

static Wide size_of(Interval a) {
    Wide low = wide_magnitude(a.low), high = wide_magnitude(a.high);
    return low > high ? low : high;
}

static Extent product(Interval a, Wide low, Wide high) {
    Wide corners[] = {a.low * low, a.low * high, a.high * low, a.high * high};
    Wide least = corners[0], most = corners[0];
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        least = corners[i] < least ? corners[i] : least;
        most = corners[i] > most ? corners[i] : most;
    }
    return between(least, most);
}

static Extent of_power(Interval base, Interval exponent) {
    Wide most = 1, size = size_of(base);
    for (int64_t i = 0; i < exponent.high && size > 1 && wide_fits(most); i++) most *= size;
    bool is_known = base.low == base.high && exponent.low == exponent.high && base.low > 0;
    return between(is_known ? most : base.low >= 0 ? 0 : -most, most);
}

static Extent of_bits(ExprKind kind, Interval a, Interval b) {
    if (kind == EXPR_BIT_AND && (a.low >= 0 || b.low >= 0))
        return between(0, lesser(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX));
    Wide mask = 0;
    while (mask < size_of(interval_hull(a, b))) mask = 2 * mask + 1;
    Extent extent = between(a.low >= 0 && b.low >= 0 ? 0 : ~mask, mask);
    extent.may_overflow = false;
    return extent;
}

Extent extent_of_arithmetic(ExprKind kind, Interval a, Interval b) {
    if (interval_is_empty(a) || interval_is_empty(b)) return NO_EXTENT;
    if (kind == EXPR_ADD) return between((Wide)a.low + b.low, (Wide)a.high + b.high);
    if (kind == EXPR_SUBTRACT) return between((Wide)a.low - b.high, (Wide)a.high - b.low);
    if (kind == EXPR_MULTIPLY) return product(a, b.low, b.high);
    if (kind == EXPR_POWER) return of_power(a, b);
    if (kind == EXPR_MIN) return between(lesser(a.low, b.low), lesser(a.high, b.high));
    if (kind == EXPR_MAX) return between(greater(a.low, b.low), greater(a.high, b.high));
    if (kind == EXPR_SHIFT_LEFT)
        return product(a, (Wide)1 << clamp(b.low, 0, 63), (Wide)1 << clamp(b.high, 0, 63));
    if (kind == EXPR_SHIFT_RIGHT) return between(lesser(a.low, 0), greater(a.high, 0));
    if (kind == EXPR_MODULO) return between(b.low < 0 ? b.low + 1 : 0, b.high > 0 ? b.high - 1 : 0);
    if (kind != EXPR_DIVIDE) return of_bits(kind, a, b);
    if (b.low < 1) return between(-size_of(a), size_of(a));
    return between(floor_divide(a.low, a.low < 0 ? b.low : b.high),
                   floor_divide(a.high, a.high < 0 ? b.high : b.low));
}

/* A result that is made of the integers of the operands, in lists of any length. */
static Extent rearranged(const Expr *call, const Extent *operands) {
    Extent extent = operands[0];
    bool is_text = true, may_be_text = true;
    for (size_t i = 0; i < call->operands.count; i++) {
        if (!call->operands.at[i]->depth) continue;
        extent = extent_join(extent, operands[i]);
        is_text &= operands[i].looks == MAY_BE_TEXT;
        may_be_text &= operands[i].looks & MAY_BE_TEXT;
    }
    for (int depth = 1; depth <= call->depth; depth++) *extent_length(&extent, depth) = ANY_LENGTH;
    if (call->depth == 2)
        extent.looks = (may_be_text ? MAY_BE_TEXT : 0U) | (is_text ? 0U : MAY_BE_NUMBERS);
    return extent;
}

static Extent any_value(int depth, Interval number) {
    Extent extent = NO_EXTENT;
    extent.number = number;
    for (int level = 1; level <= depth; level++) extent = extent_of_list(extent, level, ANY_LENGTH);
    return extent;
}

static Extent of_builtin(const Expr *call, const Extent *operands) {
    Extent first = operands[0];
    int depth = call->operands.at[0]->depth;
    Interval length = depth ? *extent_length(&first, depth) : NOTHING;
    Interval or_zero = interval_hull(first.number, (Interval){0, 0});
    first.may_overflow = false;
    switch (call->builtin) {
    case BUILTIN_LEN: return any_value(0, length);
    case BUILTIN_SUM: return extent_of_arithmetic(EXPR_MULTIPLY, or_zero, length);
    case BUILTIN_XOR: return of_bits(EXPR_BIT_XOR, or_zero, or_zero);
    case BUILTIN_ANY:
    case BUILTIN_ALL:
    case BUILTIN_ISPRIME: return between(0, 1);
    case BUILTIN_MEX:
    case BUILTIN_COUNT: return between(0, length.high);
    case BUILTIN_POPCOUNT:
    case BUILTIN_BIT_LENGTH: return between(0, 64);
    case BUILTIN_GCD:
    case BUILTIN_ISQRT:
    case BUILTIN_ABS: return between(0, size_of(or_zero));
    case BUILTIN_TEXT: first.looks = MAY_BE_TEXT; return first;
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_SORTED:
    case BUILTIN_REVERSED:
    case BUILTIN_UNPACK: return first;
    case BUILTIN_ZIP:
    case BUILTIN_ZIP_THREE:
    case BUILTIN_COLUMNS:
    case BUILTIN_LINES: return rearranged(call, operands);
    case BUILTIN_DIVISORS:
    case BUILTIN_ZECKENDORF: return any_value(1, (Interval){1, first.number.high});
    case BUILTIN_LCM:
    case BUILTIN_ENUMERATE:
    case BUILTIN_GAPS:
    case BUILTIN_RUNS:
    case BUILTIN_POW:
    case BUILTIN_POW_MODULO:
    case BUILTIN_DIGITS:
    case BUILTIN_CELLS:
    case BUILTIN_NEIGHBOURS:
    case BUILTIN_NEIGHBOURS_BY:
    case BUILTIN_RAY:
    case BUILTIN_GROUP:
    case BUILTIN_GROUP_BY: break;
    }
    return any_value(call->depth, EVERYTHING);
}

/* Text joined to anything is text. */
static unsigned joined_looks(unsigned a, unsigned b) {
    bool may_be_other = a & ~(unsigned)MAY_BE_TEXT && b & ~(unsigned)MAY_BE_TEXT;
    return (a | b) & (may_be_other ? ~0U : MAY_BE_TEXT);
}

static Extent resized(Extent list, int depth, Interval length) {
    unsigned looks = list.looks;
    list = extent_of_list(list, depth, length);
    list.looks = looks;
    return list;
}

static Extent of_list_operation(const Expr *expr, Extent a, Extent b) {
    int depth = expr->depth;
    Interval length = *extent_length(&a, depth);
    if (expr->kind == EXPR_RANGE) {
        Interval gap = extent_of_arithmetic(EXPR_SUBTRACT, b.number, a.number).number;
        a.number = interval_is_empty(gap) ? NOTHING : (Interval){a.number.low, b.number.high};
        return extent_of_list(a, 1, extent_of_arithmetic(EXPR_ADD, gap, (Interval){1, 1}).number);
    }
    if (expr->kind == EXPR_SLICE) return resized(a, depth, (Interval){0, length.high});
    if (expr->kind == EXPR_REPEAT)
        return resized(a, depth, extent_of_arithmetic(EXPR_MULTIPLY, length, b.number).number);
    Extent both = extent_join(a, b);
    if (depth == 1) both.looks = joined_looks(a.looks, b.looks);
    return resized(both, depth,
                   extent_of_arithmetic(EXPR_ADD, length, *extent_length(&b, depth)).number);
}

Extent extent_of_operation(const Expr *expr, const Extent *operands) {
    Interval a = operands[0].number;
    Extent extent = operands[0];
    switch (expr->kind) {
    case EXPR_NUMBER: return any_value(0, (Interval){expr->number, expr->number});
    case EXPR_NEGATE: return extent_of_arithmetic(EXPR_SUBTRACT, (Interval){0, 0}, a);
    case EXPR_INVERT: return any_value(0, (Interval){~a.high, ~a.low});
    case EXPR_ARITHMETIC_KINDS: return extent_of_arithmetic(expr->kind, a, operands[1].number);
    case EXPR_TURN:
    case EXPR_NOT:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_IN:
    case EXPR_COMPARISON_KINDS: return between(0, 1);
    case EXPR_INDEX: return extent;
    case EXPR_RANGE:
    case EXPR_SLICE:
    case EXPR_CONCAT:
    case EXPR_REPEAT: return of_list_operation(expr, operands[0], operands[1]);
    case EXPR_BUILTIN: return of_builtin(expr, operands);
    case EXPR_FORMAT:
        extent = any_value(1, EVERYTHING);
        extent.looks = MAY_BE_TEXT;
        return extent;
    case EXPR_QUERY:
        if (expr->query == QUERY_WINS || expr->query == QUERY_LOSES || expr->query == QUERY_DRAWS)
            return between(0, 1);
        break;
    case EXPR_VARIABLE:
    case EXPR_LIST:
    case EXPR_CONDITIONAL:
    case EXPR_COMPREHENSION:
    case EXPR_CALL: break;
    }
    return any_value(expr->depth, EVERYTHING);
}
