/* Lists, and the built-in functions. */
#include <stdlib.h>

#include "proof/symbolic.h"

enum { MOST_SORTED_TERMS = 5 };

typedef struct {
    Symbol *at;
    size_t count;
} Symbols;

static void push(Symbolic *run, Symbols *list, Symbol item, Place place) {
    if (list->count >= SYMBOLIC_LIST_LIMIT || !symbolic_step(run, place) ||
        !ARENA_PUSH(run->context, &run->terms->arena, list->at, list->count, item))
        symbolic_give_up(run, place);
}

static Symbol finished(Symbols list) {
    return (Symbol){.items = list.at, .count = list.count};
}

static const Term *where_present(Symbolic *run, Symbol item, const Term *condition) {
    return item.presence ? term_and(run->terms, item.presence, condition) : condition;
}

bool symbol_is_plain_list(Symbol symbol) {
    for (size_t i = 0; i < symbol.count; i++)
        if (symbol.items[i].presence) return false;
    return !symbol.number;
}

Symbol symbol_from_value(Symbolic *run, Value value, int depth, Place place) {
    if (!depth) return (Symbol){.number = term_number(run->terms, value.number)};
    Symbols list = {0};
    for (size_t i = 0; i < list_count(value.list) && !run->is_unsupported; i++)
        push(run, &list, symbol_from_value(run, value.list->at[i], depth - 1, place), place);
    return finished(list);
}

Symbol symbol_choose(Symbolic *run, const Term *condition, Symbol yes, Symbol no, Place place) {
    if (condition->kind == TERM_NUMBER) return condition->number ? yes : no;
    if (yes.number && no.number)
        return (Symbol){.number = term_if(run->terms, condition, yes.number, no.number)};
    if (yes.number || no.number) return symbolic_give_up(run, place);
    Symbols list = {0};
    if (yes.count == no.count && symbol_is_plain_list(yes) && symbol_is_plain_list(no)) {
        for (size_t i = 0; i < yes.count; i++)
            push(run, &list, symbol_choose(run, condition, yes.items[i], no.items[i], place),
                 place);
        return finished(list);
    }
    for (size_t i = 0; i < yes.count + no.count; i++) {
        Symbol item = i < yes.count ? yes.items[i] : no.items[i - yes.count];
        item.presence =
            where_present(run, item, i < yes.count ? condition : term_not(run->terms, condition));
        push(run, &list, item, place);
    }
    return finished(list);
}

Symbol symbol_join(Symbolic *run, Symbol a, Symbol b, Place place) {
    Symbols list = {0};
    for (size_t i = 0; i < a.count + b.count; i++)
        push(run, &list, i < a.count ? a.items[i] : b.items[i - a.count], place);
    return finished(list);
}

const Term *symbol_equal(Symbolic *run, Symbol a, Symbol b, Place place) {
    if (a.number && b.number) return term_equal(run->terms, a.number, b.number);
    if (!symbol_is_plain_list(a) || !symbol_is_plain_list(b))
        return symbolic_give_up(run, place).number;
    const Term *equal = term_number(run->terms, a.count == b.count);
    for (size_t i = 0; i < a.count && !term_is(equal, 0) && i < b.count; i++)
        equal = term_and(run->terms, equal, symbol_equal(run, a.items[i], b.items[i], place));
    return equal;
}

const Term *symbol_is_first(Symbolic *run, Symbol list, size_t index, Place place) {
    const Term *first = where_present(run, list.items[index], term_number(run->terms, 1));
    for (size_t i = 0; i < index; i++) {
        const Term *equal = symbol_equal(run, list.items[index], list.items[i], place);
        first = term_and(run->terms, first,
                         term_not(run->terms, where_present(run, list.items[i], equal)));
    }
    return first;
}

static int compare_numbers(const void *a, const void *b) {
    int64_t x = ((const Symbol *)a)->number->number, y = ((const Symbol *)b)->number->number;
    return (x > y) - (x < y);
}

/* Whether it is a list of known integers; if so, `sorted` receives them in order. */
static bool sort_numbers(Symbolic *run, Symbol list, Symbols *sorted, Place place) {
    for (size_t i = 0; i < list.count; i++) {
        Symbol item = list.items[i];
        if (item.presence || !item.number || item.number->kind != TERM_NUMBER) return false;
        push(run, sorted, item, place);
    }
    if (sorted->count) qsort(sorted->at, sorted->count, sizeof *sorted->at, compare_numbers);
    return !list.number;
}

/* A binary search whose leaves are runs of consecutive numbers. */
static const Term *among(Terms *terms, const Term *x, const Symbol *sorted, size_t count) {
    if (!count) return term_number(terms, 0);
    const Term *first = sorted[0].number, *last = sorted[count - 1].number;
    if (first == last) return term_equal(terms, x, first);
    size_t gap = 0;
    for (size_t i = 1; i < count && (!gap || i <= count / 2); i++)
        if ((Wide)sorted[i].number->number - sorted[i - 1].number->number > 1) gap = i;
    if (!gap) return term_between(terms, first, x, last);
    const Term *below = among(terms, x, sorted, gap);
    const Term *above = among(terms, x, sorted + gap, count - gap);
    if (count <= 4) return term_or(terms, below, above);
    return term_if(terms, term_less(terms, x, sorted[gap].number), below, above);
}

const Term *symbolic_member(Symbolic *run, Symbol element, const Expr *list) {
    Terms *terms = run->terms;
    if (list->kind == EXPR_RANGE && element.number) {
        const Term *low = symbolic_number(run, list->operands.at[0]);
        return term_between(terms, low, element.number, symbolic_number(run, list->operands.at[1]));
    }
    Symbol items = symbolic_value(run, list);
    Symbols sorted = {0};
    if (element.number && sort_numbers(run, items, &sorted, list->place))
        return among(terms, element.number, sorted.at, sorted.count);
    const Term *found = term_number(terms, 0);
    for (size_t i = 0; i < items.count; i++) {
        const Term *equal = symbol_equal(run, element, items.items[i], list->place);
        found = term_or(terms, found, where_present(run, items.items[i], equal));
    }
    return found;
}

static Symbol look_up(Symbolic *run, Symbol list, const Term *index, size_t first, size_t end,
                      Place place) {
    if (end - first == 1) return list.items[first];
    size_t middle = (first + end) / 2;
    const Term *is_low = term_less(run->terms, index, term_number(run->terms, (int64_t)middle));
    if (term_is(is_low, 0)) return look_up(run, list, index, middle, end, place);
    Symbol low = look_up(run, list, index, first, middle, place);
    if (term_is(is_low, 1)) return low;
    return symbol_choose(run, is_low, low, look_up(run, list, index, middle, end, place), place);
}

/* Evaluates both operands of an EXPR_INDEX. Gives the index from the front, or NULL. */
static const Term *checked_index(Symbolic *run, const Expr *expr, Symbol *list) {
    Terms *terms = run->terms;
    *list = symbolic_value(run, expr->operands.at[0]);
    const Expr *subscript = expr->operands.at[1];
    const Term *index = symbolic_number(run, subscript);
    if (!list->count || !symbol_is_plain_list(*list)) return NULL;
    const Term *length = term_number(terms, (int64_t)list->count);
    if (subscript->kind == EXPR_NUMBER && subscript->number < 0)
        index = term_add(terms, length, index);
    symbolic_fault(run, term_or(terms, term_less(terms, index, term_number(terms, 0)),
                                term_at_most(terms, length, index)));
    return index;
}

static Symbol element_at(Symbolic *run, const Expr *expr) {
    Symbol list;
    const Term *index = checked_index(run, expr, &list);
    return index ? look_up(run, list, index, 0, list.count, expr->place)
                 : symbolic_give_up(run, expr->place);
}

Symbol symbolic_with_element(Symbolic *run, const Expr *target, Symbol element) {
    Symbol old;
    Symbols list = {0};
    const Term *index = checked_index(run, target, &old);
    if (!index) return symbolic_give_up(run, target->place);
    element.presence = NULL;
    for (size_t i = 0; i < old.count; i++) {
        const Term *is_here = term_equal(run->terms, index, term_number(run->terms, (int64_t)i));
        push(run, &list, symbol_choose(run, is_here, element, old.items[i], target->place),
             target->place);
    }
    return finished(list);
}

/* An insertion sort of a few integers, by exchanges of the least and the greatest. */
static Symbol sort_terms(Symbolic *run, Symbol unsorted, Place place) {
    Symbols list = {0};
    if (unsorted.count > MOST_SORTED_TERMS || !symbol_is_plain_list(unsorted))
        return symbolic_give_up(run, place);
    for (size_t i = 0; i < unsorted.count; i++) {
        push(run, &list, unsorted.items[i], place);
        if (!unsorted.items[i].number || run->is_unsupported) return symbolic_give_up(run, place);
        for (size_t j = i; j; j--) {
            const Term *a = list.at[j - 1].number, *b = list.at[j].number;
            list.at[j - 1].number = term_apply(run->terms, TERM_MIN, a, b);
            list.at[j].number = term_apply(run->terms, TERM_MAX, a, b);
        }
    }
    return finished(list);
}

static Symbol reversed(Symbolic *run, Symbol forward, Place place) {
    Symbols list = {0};
    for (size_t i = forward.count; i--;) push(run, &list, forward.items[i], place);
    return finished(list);
}

static Symbol range(Symbolic *run, const Expr *expr) {
    const Term *low = symbolic_number(run, expr->operands.at[0]);
    const Term *high = symbolic_number(run, expr->operands.at[1]);
    if (low->kind != TERM_NUMBER || high->kind != TERM_NUMBER)
        return symbolic_give_up(run, expr->place);
    Symbols list = {0};
    for (Wide n = low->number; n <= high->number && !run->is_unsupported; n++)
        push(run, &list, (Symbol){.number = term_number(run->terms, (int64_t)n)}, expr->place);
    return finished(list);
}

/* `kept` is where the filters of the outer loops hold. */
static void comprehend(Symbolic *run, const Expr *expr, size_t level, const Term *kept,
                       Symbols *list) {
    Terms *terms = run->terms;
    const Term *path = run->path;
    if (level == expr->loops.count) {
        Symbol item = symbolic_value(run, expr->operands.at[0]);
        item.presence = term_is(kept, 1) ? NULL : kept;
        push(run, list, item, expr->place);
        return;
    }
    const Loop *loop = &expr->loops.at[level];
    Symbol source = symbolic_value(run, loop->source);
    for (size_t i = 0; i < source.count && !run->is_unsupported; i++) {
        run->locals[loop->variable->index] = slot_holding(run, source.items[i]);
        const Term *test = where_present(run, source.items[i], term_number(terms, 1));
        run->path = term_and(terms, path, test);
        if (loop->filter) test = term_and(terms, test, symbolic_number(run, loop->filter));
        run->path = term_and(terms, path, test);
        if (!term_is(test, 0)) comprehend(run, expr, level + 1, term_and(terms, kept, test), list);
    }
    run->path = path;
}

Symbol symbolic_list(Symbolic *run, const Expr *expr) {
    Symbols list = {0};
    switch (expr->kind) {
    case EXPR_LIST:
        for (size_t i = 0; i < expr->operands.count; i++)
            push(run, &list, symbolic_value(run, expr->operands.at[i]), expr->place);
        return finished(list);
    case EXPR_COMPREHENSION:
        comprehend(run, expr, 0, term_number(run->terms, 1), &list);
        return finished(list);
    case EXPR_CONCAT: {
        Symbol first = symbolic_value(run, expr->operands.at[0]);
        return symbol_join(run, first, symbolic_value(run, expr->operands.at[1]), expr->place);
    }
    case EXPR_RANGE: return range(run, expr);
    case EXPR_INDEX: return element_at(run, expr);
    default: return symbolic_give_up(run, expr->place);
    }
}

/* any() or all() of a comprehension over one range, as a quantifier. An error at any element
 * counts, even one after the element that decides. */
static const Term *quantified(Symbolic *run, const Expr *comprehension, bool is_all) {
    Terms *terms = run->terms;
    const Loop *loop = &comprehension->loops.at[0];
    const Term *low = symbolic_number(run, loop->source->operands.at[0]);
    const Term *high = symbolic_number(run, loop->source->operands.at[1]);
    const Term *path = run->path, *fault = run->fault, *overflow = run->overflow;
    size_t index = run->next_bound++;
    run->fault = run->overflow = term_number(terms, 0);
    run->locals[loop->variable->index] =
        slot_holding(run, (Symbol){.number = term_variable(terms, index)});

    const Term *kept = loop->filter ? symbolic_number(run, loop->filter) : term_number(terms, 1);
    run->path = term_and(terms, path, kept);
    const Term *test = symbolic_number(run, comprehension->operands.at[0]);
    run->path = path;

    run->fault = term_or(terms, fault, term_exists(terms, index, low, high, run->fault));
    run->overflow = term_or(terms, overflow, term_exists(terms, index, low, high, run->overflow));
    const Term *witness = term_and(terms, kept, is_all ? term_not(terms, test) : test);
    const Term *exists = term_exists(terms, index, low, high, witness);
    return is_all ? term_not(terms, exists) : exists;
}

static const Term *fold(Symbolic *run, const Expr *expr, Symbol list) {
    Terms *terms = run->terms;
    const Term *total = term_number(terms, expr->builtin == BUILTIN_ALL);
    bool is_extreme = expr->builtin == BUILTIN_MIN || expr->builtin == BUILTIN_MAX;
    if (is_extreme && (!list.count || list.items[0].presence)) return term_unknown();
    for (size_t i = 0; i < list.count; i++) {
        const Term *item = list.items[i].number, *next = term_unknown();
        if (expr->builtin == BUILTIN_LEN) item = term_number(terms, 1);
        if (!item) return term_unknown();
        switch (expr->builtin) {
        case BUILTIN_LEN: next = term_add(terms, total, item); break;
        case BUILTIN_SUM: next = symbolic_arithmetic(run, TERM_ADD, total, item); break;
        case BUILTIN_XOR: next = term_apply(terms, TERM_BIT_XOR, total, item); break;
        case BUILTIN_MIN: next = i ? term_apply(terms, TERM_MIN, total, item) : item; break;
        case BUILTIN_MAX: next = i ? term_apply(terms, TERM_MAX, total, item) : item; break;
        case BUILTIN_ANY: next = term_or(terms, total, item); break;
        default: next = term_and(terms, total, item); break;
        }
        total = list.items[i].presence ? term_if(terms, list.items[i].presence, next, total) : next;
    }
    return total;
}

Symbol symbolic_builtin(Symbolic *run, const Expr *expr) {
    const Expr *operand = expr->operands.at[0];
    Builtin builtin = expr->builtin;
    if ((builtin == BUILTIN_ANY || builtin == BUILTIN_ALL) && operand->kind == EXPR_COMPREHENSION &&
        operand->loops.count == 1 && operand->loops.at[0].source->kind == EXPR_RANGE &&
        operand->depth == 1)
        return (Symbol){.number = quantified(run, operand, builtin == BUILTIN_ALL)};
    Symbol value = symbolic_value(run, operand);
    Symbols sorted = {0};
    if (run->is_unsupported) return symbolic_give_up(run, expr->place);
    switch (builtin) {
    case BUILTIN_LEN:
    case BUILTIN_SUM:
    case BUILTIN_XOR:
    case BUILTIN_MIN:
    case BUILTIN_MAX:
    case BUILTIN_ANY:
    case BUILTIN_ALL:
        if (expr->depth) break;
        return (Symbol){.number = fold(run, expr, value)};
    case BUILTIN_ABS:
        symbolic_arithmetic(run, TERM_SUBTRACT, term_number(run->terms, 0), value.number);
        return (Symbol){.number = term_abs(run->terms, value.number)};
    case BUILTIN_ISQRT:
        return (Symbol){.number = symbolic_arithmetic(run, TERM_ISQRT, value.number, NULL)};
    case BUILTIN_POPCOUNT:
        return (Symbol){.number = term_apply(run->terms, TERM_POPCOUNT, value.number, NULL)};
    case BUILTIN_SORTED:
        if (sort_numbers(run, value, &sorted, expr->place)) return finished(sorted);
        return sort_terms(run, value, expr->place);
    case BUILTIN_REVERSED: return reversed(run, value, expr->place);
    case BUILTIN_UNPACK:
        if (symbol_is_plain_list(value) && (int64_t)value.count == expr->number) return value;
        break;
    default: break;
    }
    return symbolic_give_up(run, expr->place);
}
