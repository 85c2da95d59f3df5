#include "shape/reframe.h"

#include "shape/path.h"

typedef struct {
    Context *context;
    Arena *arena;
    int64_t sign;
} Mirror;

static void *copy_of(const Mirror *mirror, const void *items, size_t count, size_t size) {
    void *copy = arena_new(mirror->context, mirror->arena, count + 1, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

/* Writes the forms over the new state, times `factor`, which is 1 or -1. */
static const Linear *mirror_forms(const Mirror *mirror, const Linear *forms, size_t count,
                                  int64_t factor) {
    Linear *copy = arena_new(mirror->context, mirror->arena, count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) {
        linear_add(&copy[i], factor, &forms[i]);
        copy[i].of[0] *= mirror->sign;
    }
    return copy;
}

static void mirror_symbol(const Mirror *mirror, Symbol *symbol) {
    symbol->operand.of[0] *= mirror->sign;
    Opaque *opaque = symbol->opaque ? copy_of(mirror, symbol->opaque, 1, sizeof *opaque) : NULL;
    if (!opaque) return;
    opaque->state[0].of[0] *= mirror->sign;
    for (size_t i = 0; i < opaque->binding_count; i++)
        opaque->bindings[i].number.of[0] *= mirror->sign;
    symbol->opaque = opaque;
}

static void mirror_piece(const Mirror *mirror, Piece *piece) {
    Symbol *extra = copy_of(mirror, piece->extra, piece->symbol_count - 1, sizeof *extra);
    for (size_t i = 0; extra && i + 1 < piece->symbol_count; i++) mirror_symbol(mirror, &extra[i]);
    piece->extra = extra;
    Linears *groups[] = {&piece->constraints, &piece->arguments, &piece->ranks};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        groups[i]->at = mirror_forms(mirror, groups[i]->at, groups[i]->count, 1);
    piece->next = mirror_forms(mirror, piece->next, piece->part_count, mirror->sign);
    piece->gain.of[0] *= mirror->sign;
    piece->give.of[0] *= mirror->sign;
}

static void mirror_pieces(const Mirror *mirror, Pieces *pieces) {
    Piece *copy = copy_of(mirror, pieces->at, pieces->count, sizeof *copy);
    for (size_t i = 0; copy && i < pieces->count; i++) mirror_piece(mirror, &copy[i]);
    pieces->at = copy;
}

/* At most every state that a move leaves where the game goes on; INT64_MAX if there is none. */
static int64_t lowest_reached(Context *context, const Shape *shape) {
    int64_t lowest = INT64_MAX;
    for (size_t i = 0; i < shape->moves.count * shape->ongoing.count; i++) {
        const Piece *move = &shape->moves.at[i / shape->ongoing.count];
        const Piece *ongoing = &shape->ongoing.at[i % shape->ongoing.count];
        Linears known = ongoing->symbol_count == 1 ? ongoing->constraints : (Linears){0};
        Interval next = piece_range(shape, move, known, move->next);
        if (!interval_is_empty(next) && next.low < lowest) lowest = next.low;
        if (lowest == INT64_MIN || !context_tick(context, 1000)) return INT64_MIN;
    }
    return lowest;
}

static bool cut_domain(const Mirror *mirror, Shape *shape) {
    Linear state = linear_symbol(0), room[2];
    Interval bounds = {lowest_reached(mirror->context, shape),
                       linear_range(&shape->domain, 1, &state).high};
    if (bounds.low == INT64_MIN || bounds.low >= bounds.high) return false;
    Linears domain = shape_box(shape, &bounds, room);
    shape->domain = (Linears){copy_of(mirror, room, domain.count, sizeof *room), domain.count};
    shape->bounds[0] = bounds;
    return context_ok(mirror->context);
}

bool shape_counts_up(const Shape *shape) {
    for (size_t i = 0; !shape->rules->has_parts && i < shape->moves.count; i++) {
        const Piece *piece = &shape->moves.at[i];
        Linear change = piece->next[0], state = linear_symbol(0);
        if (!linear_reads(&change) || !linear_add(&change, -1, &state)) continue;
        Interval range = piece_range(shape, piece, (Linears){0}, &change);
        /* Nothing may be known of an opaque amount but the sign that it is given. */
        for (size_t k = 1; range.low < 0 && range.high > 0 && k < piece->symbol_count; k++)
            if (change.of[k] && piece_symbol(shape, piece, k).kind == SYMBOL_OPAQUE)
                return change.of[k] > 0;
        return range.low >= 0 && range.high > 0;
    }
    return false;
}

Shape *shape_reframe(Context *context, const Shape *shape, int64_t sign) {
    Shape *result = shape->rules->has_parts ? NULL : memory_new(context, 1, sizeof *result);
    if (!result) return NULL;
    *result = *shape;
    result->arena = (Arena){0};
    memset(&result->held, 0, sizeof result->held);
    Mirror mirror = {context, &result->arena, sign};
    result->domain.at = mirror_forms(&mirror, shape->domain.at, shape->domain.count, 1);
    Pieces *groups[] = {&result->moves, &result->endings, &result->ongoing, &result->payoffs,
                        &result->hazards};
    for (size_t i = 0; i < COUNT_OF(groups); i++) mirror_pieces(&mirror, groups[i]);
    if (context_ok(context) && cut_domain(&mirror, result)) return result;
    shape_free(context, result);
    return NULL;
}
