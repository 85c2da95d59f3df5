/* Games whose moves take from a to b repeat every a + b, however large that is. */
#include <inttypes.h>
#include <stdio.h>

#include "proof/guess.h"

enum { SEEN_IN_TABLES = 12, QUANTITY_LIMIT = 4, PHRASE = 160 };

static void collect(const Term *term, int64_t above, int64_t *constants, size_t *count) {
    if (!term || *count == CONSTANT_LIMIT) return;
    if (term->kind == TERM_NUMBER && term->number > above && term->number < INT64_MAX / 2) {
        for (size_t i = 0; i < *count; i++)
            if (constants[i] == term->number) return;
        constants[(*count)++] = term->number;
    }
    collect(term->a, above, constants, count);
    collect(term->b, above, constants, count);
    collect(term->c, above, constants, count);
}

size_t model_constants(const Model *model, int64_t above, int64_t *constants) {
    size_t count = 0;
    for (size_t i = 0; model->has_moves && i < model->transition_count; i++) {
        const Transition *transition = &model->transitions[i];
        collect(transition->in_range, above, constants, &count);
        collect(transition->legal, above, constants, &count);
        for (size_t j = 0; j < model->dimension_count; j++)
            collect(transition->next[j], above, constants, &count);
    }
    collect(model_in_play(model), above, constants, &count);
    return count;
}

/* An open param, or a number. */
typedef struct {
    char text[PHRASE];
    bool is_number, may_be_negative;
    int64_t number;
} Quantity;

static size_t list_quantities(const Model *model, Quantity *quantities) {
    int64_t constants[CONSTANT_LIMIT + 1] = {1};
    size_t count = 0, constant_count = 1 + model_constants(model, 1, constants + 1);
    for (size_t i = 0; i < model->dimension_count && count < QUANTITY_LIMIT; i++) {
        if (!(model->param_bits & model->varying & variable_bit(i))) continue;
        quantities[count] = (Quantity){.may_be_negative = model->box.of[i].low < 0};
        snprintf(quantities[count++].text, PHRASE, "%s", model->dimensions[i].name);
    }
    for (size_t i = 0; i < constant_count && i <= QUANTITY_LIMIT; i++) {
        quantities[count] = (Quantity){.is_number = true, .number = constants[i]};
        snprintf(quantities[count++].text, PHRASE, "%" PRId64, constants[i]);
    }
    return count;
}

static void end_guess(Context *context, Text *formulas) {
    text_add_bytes(context, formulas, "", 1);
}

/* `heap` is what is left to take, and moves take from `least` up to the modulus less that. */
static void add_guesses(const Sample *sample, const char *guard, const char *heap,
                        const char *modulus, const Quantity *least, Text *formulas) {
    Context *context = model_context(sample->model);
    bool is_one = least->is_number && least->number == 1;
    text_add(context, formulas, "%s%s %% %s", guard, heap, modulus);
    if (sample->kind == ZM_GRUNDY) {
        if (!is_one) text_add(context, formulas, " // %s", least->text);
        end_guess(context, formulas);
        return;
    }
    text_add(context, formulas, " %s %s", is_one ? "==" : "<", is_one ? "0" : least->text);
    end_guess(context, formulas);
    if (is_one)
        text_add(context, formulas, "%s%s %% %s == 1", guard, heap, modulus);
    else
        text_add(context, formulas, "%s(%s - %s) %% %s < %s", guard, heap, least->text, modulus,
                 least->text);
    end_guess(context, formulas);
}

static void add_modulus(const Sample *sample, const char *name, const Quantity *quantities,
                        size_t count, const Quantity *most, const Quantity *least, Text *formulas) {
    char modulus[3 * PHRASE], heap[3 * PHRASE], guard[3 * PHRASE];
    if (most->is_number && least->is_number) {
        if (most->number < least->number || most->number + least->number <= SEEN_IN_TABLES) return;
        snprintf(modulus, sizeof modulus, "%" PRId64, most->number + least->number);
    } else {
        snprintf(modulus, sizeof modulus, most->may_be_negative ? "(max(%s, 0) + %s)" : "(%s + %s)",
                 most->text, least->text);
    }
    add_guesses(sample, "", name, modulus, least, formulas);
    for (const Quantity *goal = quantities; goal < quantities + count; goal++) {
        if (goal == most || goal == least) continue;
        snprintf(heap, sizeof heap, "(%.*s - %.*s)", PHRASE, goal->text, PHRASE, name);
        snprintf(guard, sizeof guard, "%.*s > %.*s or ", PHRASE, name, PHRASE, goal->text);
        add_guesses(sample, "", heap, modulus, least, formulas);
        if (sample->kind == ZM_OUTCOME) add_guesses(sample, guard, heap, modulus, least, formulas);
    }
}

bool guess_moduli(const Sample *sample, Text *formulas) {
    const Model *model = sample->model;
    if (!model->has_moves || __builtin_popcountll(model->state_bits) != 1) return true;
    const char *name = model->dimensions[__builtin_ctzll(model->state_bits)].name;
    Quantity quantities[2 * QUANTITY_LIMIT + 1];
    size_t count = list_quantities(model, quantities);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (i != j)
                add_modulus(sample, name, quantities, count, &quantities[i], &quantities[j],
                            formulas);
    return context_ok(model_context(model));
}
