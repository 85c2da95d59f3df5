#include "render/view.h"

const char *outcome_name(int64_t outcome) {
    return outcome < 0 ? "loss" : outcome > 0 ? "win" : "draw";
}

const char *value_name(zm_value value) {
    static const char *const names[] = {"outcome", "grundy", "margin", "score"};
    return names[value];
}

const char *cell_text(const View *view, int64_t cell, char space[INTEGER_SIZE]) {
    return view->table->value == ZM_OUTCOME ? outcome_name(cell) : integer_text(cell, space);
}

Extent view_extent(const View *view) {
    Extent extent = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < view->table->cell_count && context_tick(view->context, 1); i++) {
        int64_t cell = view->table->cells[i];
        if (!view_shows(view, cell)) continue;
        if (cell < extent.low) extent.low = cell;
        if (cell > extent.high) extent.high = cell;
    }
    return extent.low <= extent.high ? extent : (Extent){0, 0};
}
