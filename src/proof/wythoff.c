/* Take any amount from one of two heaps, or k > 0 and l > 0 from both with |k - l| < a. The losing
 * pairs are (floor(n * s), floor(n * s) + a*n) with s = (2 - a + sqrt(a*a + 4)) / 2: Wythoff (1907)
 * for a = 1, where s is the golden ratio, and Fraenkel (1982) for the rest. In integers,
 * floor(n * s) = ((2 - a) * n + isqrt((a*a + 4) * n*n)) // 2. */
#include "proof/argument.h"

enum { WIDEST_GAP = 1000 };

static const Term *differ(Terms *terms, const Term *a, const Term *b) {
    return term_if(terms, a, term_not(terms, b), term_truth(terms, b));
}

/* Where a move of the rules takes `k` from x and `l` from y. */
static const Term *takes(const Model *model, const Term *k, const Term *l) {
    Terms *terms = model->terms;
    const Term *x = term_subtract(terms, term_variable(terms, 0), k);
    const Term *y = term_subtract(terms, term_variable(terms, 1), l), *any = term_number(terms, 0);
    for (size_t i = 0; i < model->transition_count; i++) {
        const Transition *transition = &model->transitions[i];
        const Term *lands = term_and(terms, term_equal(terms, transition->next[0], x),
                                     term_equal(terms, transition->next[1], y));
        any = term_or(terms, any, model_some_move(model, transition, lands));
    }
    return any;
}

/* The least a such that taking a + 1 and 1 is no move in a large position; 0 if there is none. */
static int64_t find_gap(const Model *model) {
    Terms *terms = model->terms;
    const Term *one = term_number(terms, 1), *k = term_variable(terms, FIRST_SPARE);
    const Term *large = term_number(terms, 2 * WIDEST_GAP), *position[] = {large, large};
    const Term *is_move = term_substitute(terms, takes(model, k, one), position, 2);
    Question question = {term_and(terms,
                                  term_between(terms, one, k, term_number(terms, WIDEST_GAP)),
                                  term_not(terms, is_move)),
                         &model->box,
                         {k},
                         1,
                         true,
                         {0}};
    return presburger_ask(terms, &question) == POSSIBLE ? (int64_t)question.values[0] - 1 : 0;
}

static void add_conditions(const Model *model, int64_t gap, Argument *argument) {
    Terms *terms = model->terms;
    const Term *zero = term_number(terms, 0), *x = term_variable(terms, 0),
               *y = term_variable(terms, 1);
    const Term *k = term_variable(terms, FIRST_SPARE), *l = term_variable(terms, FIRST_SPARE + 1);
    const Term *quadrant =
        term_and(terms, term_at_most(terms, zero, x), term_at_most(terms, zero, y));
    argument_add(
        terms->context, argument,
        (Obligation){.claim = "the positions are all pairs of heaps",
                     .violation = term_and(terms, quadrant, term_not(terms, model->inside))});
    const Term *is_close =
        term_less(terms, term_abs(terms, term_subtract(terms, k, l)), term_number(terms, gap));
    const Term *allowed =
        term_and(terms, term_between(terms, zero, k, x), term_between(terms, zero, l, y));
    allowed = term_and(terms, allowed, term_less(terms, zero, term_add(terms, k, l)));
    allowed = term_and(
        terms, allowed,
        term_or(terms, term_or(terms, term_equal(terms, k, zero), term_equal(terms, l, zero)),
                is_close));
    argument_add(terms->context, argument,
                 (Obligation){.claim = "the moves are exactly those of the theorem",
                              .violation = term_and(terms, quadrant,
                                                    differ(terms, allowed, takes(model, k, l)))});
}

bool prove_wythoff(const Model *model, Text *formula, Argument *argument) {
    Context *context = model_context(model);
    if (model->dimension_count != 2 || model->state_bits != 3) return false;
    for (size_t i = 0; i < 2; i++)
        if (model->box.of[i].low != 0 || model->box.of[i].high != UNBOUNDED) return false;
    int gap = (int)find_gap(model);
    if (gap < 1 || !prove_normal_play(model, argument)) return false;
    size_t first = argument->obligations.count;
    add_conditions(model, gap, argument);
    if (!argument_discharge(model, argument, first)) return false;

    const char *x = model->dimensions[0].name, *y = model->dimensions[1].name;
    if (gap == 1)
        text_add(context, formula, "min(%s, %s) == (abs(%s - %s) + isqrt(5 * (%s - %s) ** 2)) // 2",
                 x, y, x, y, x, y);
    else
        text_add(context, formula,
                 "(%s - %s) %% %d == 0 and min(%s, %s) == (isqrt(%d * ((%s - %s) // %d) ** 2) - %d "
                 "* (abs(%s - %s) // %d)) // 2",
                 x, y, gap, x, y, gap * gap + 4, x, y, gap, gap - 2, x, y, gap);
    const char *theorem =
        gap == 1 ? "Wythoff's theorem, by the golden ratio, whose conditions the rules meet"
                 : "Fraenkel's extension of Wythoff's theorem, whose conditions the rules meet";
    argument_add(context, argument, (Obligation){.claim = theorem});
    return argument_conclude(context, argument, IMPOSSIBLE, "%s", theorem);
}

/* ---- Other spellings of the same square root ---- */

typedef struct {
    int64_t constant;
    const Term *factors[2];
    size_t count;
} Product;

static bool factorise(const Term *term, Product *product) {
    if (term->kind == TERM_NUMBER)
        return !__builtin_mul_overflow(product->constant, term->number, &product->constant);
    if (term->kind == TERM_MULTIPLY)
        return factorise(term->a, product) && factorise(term->b, product);
    if (term->kind == TERM_POWER && term_is(term->b, 2)) {
        bool is_first_read = factorise(term->a, product);
        return is_first_read && factorise(term->a, product);
    }
    if (product->count == COUNT_OF(product->factors)) return false;
    product->factors[product->count++] = term;
    return true;
}

/* Whether the term is c*u*u for a linear u and c > 0. */
static bool is_square(const Model *model, const Term *term, Product *product) {
    Terms *terms = model->terms;
    *product = (Product){.constant = 1};
    if (!factorise(term, product) || product->count != 2 || product->constant < 1) return false;
    const Term *differs = term_differs(terms, product->factors[0], product->factors[1]);
    return presburger_test(terms, term_and(terms, model->inside, differs), &model->box) ==
           IMPOSSIBLE;
}

static bool is_sign_of_product(const Term *term) {
    Product product = {.constant = 1};
    return term->kind == TERM_LESS && term_is(term->b, 0) && factorise(term->a, &product) &&
           product.count == 2;
}

const Term *without_square_signs(const Model *model, const Term *term) {
    Product product;
    for (const Term *test;
         (test = term_find(term, is_sign_of_product)) && is_square(model, test->a, &product);)
        term = term_replace(model->terms, term, test, term_number(model->terms, 0));
    return term;
}

static bool is_root(const Term *term) {
    return term->kind == TERM_ISQRT;
}

static bool are_one_root(const Model *model, const Term *a, const Term *b) {
    Terms *terms = model->terms;
    Product p, q;
    if (!is_square(model, a->a, &p) || !is_square(model, b->a, &q) || p.constant != q.constant)
        return false;
    const Term *differs =
        term_differs(terms, term_abs(terms, p.factors[0]), term_abs(terms, q.factors[0]));
    return presburger_test(terms, term_and(terms, model->inside, differs), &model->box) ==
           IMPOSSIBLE;
}

const Term *formulas_differ(const Model *model, zm_value kind, const Term *a, const Term *b,
                            bool *is_exact) {
    Terms *terms = model->terms;
    const Term *root = term_find(b, is_root), *unknown = term_variable(terms, FIRST_SPARE);
    *is_exact = !root;
    if (root) b = term_replace(terms, b, root, unknown);
    for (const Term *own; root && (own = term_find(a, is_root)) && are_one_root(model, own, root);)
        a = term_replace(terms, a, own, unknown);
    const Term *differs = kind == ZM_GRUNDY ? term_differs(terms, a, b) : differ(terms, a, b);
    return term_and(terms, model->inside, differs);
}
