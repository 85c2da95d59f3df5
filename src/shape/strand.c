#include "shape/strand.h"

bool form_substitute(Linear *form, size_t symbol, const Linear *value) {
    int64_t factor = form->of[symbol];
    form->of[symbol] = 0;
    return linear_add(form, factor, value);
}

bool strand_form(const Strand *strand, const Linear *form, Linear *result) {
    *result = *form;
    return strand->tied == NO_ARGUMENT || form_substitute(result, strand->tied, &strand->tie);
}

bool strand_range(Context *context, const Shape *shape, Machine *machine, const Strand *strand,
                  int64_t state, int64_t symbols[SYMBOL_LIMIT], Interval *range) {
    const Piece *piece = strand->piece;
    symbols[HEAP_SYMBOL] = state;
    if (!piece_complete(context, shape, piece, machine, 1u << HEAP_SYMBOL, symbols)) return false;
    *range = strand->running ? (Interval){INT64_MIN, INT64_MAX} : (Interval){0, 0};
    for (size_t i = 0; i < piece->constraints.count; i++) {
        Linear rest;
        int64_t slope = 0, offset;
        if (!strand_form(strand, &piece->constraints.at[i], &rest)) return false;
        if (strand->running) {
            slope = rest.of[strand->running];
            rest.of[strand->running] = 0;
        }
        if (piece_reads(shape, piece, &rest) & ~(1u << HEAP_SYMBOL)) continue;
        if (!linear_value(&rest, symbols, &offset) || offset == INT64_MIN) return false;
        interval_require(range, slope, offset);
    }
    return true;
}

bool strand_place(const Strand *strand, int64_t running, int64_t symbols[SYMBOL_LIMIT]) {
    if (strand->running) symbols[strand->running] = running;
    return strand->tied == NO_ARGUMENT ||
           linear_value(&strand->tie, symbols, &symbols[strand->tied]);
}
