#include "judge/generate/draft.h"

#include "judge/generate/arrange.h"

/* One item while it is made. Its choices are integers, or places among the domain's members. */
typedef struct {
    Draft *draft;
    Context *context;
    const ReadItem *item;
    const Bounds *bounds;
    Choice element;
} Making;

bool draft_stop(Draft *draft, DraftState why) {
    if (context_ok(draft->context)) draft->state = why;
    return context_fail(draft->context, ZM_UNKNOWN, "these choices make no input");
}

bool draft_choose(Draft *draft, Choice choice, int64_t proposal, int64_t *value) {
    Sample *sample = draft->sample;
    size_t index = sample->choices.count;
    if (choice.range.low > choice.range.high) return draft_stop(draft, DRAFT_IMPOSSIBLE);
    if (index >= CHOICE_LIMIT) return draft_stop(draft, DRAFT_TOO_LARGE);
    if (!draft->biases && !draft->imitates)
        proposal =
            index < draft->sequence.count ? draft->sequence.at[index] : choice_value(&choice, 0);
    *value = choice.drawn = choice.value = clamp(proposal, choice.range.low, choice.range.high);
    choice.offset = sample->text.count;
    return VECTOR_PUSH(draft->context, sample->choices, choice) && context_tick(draft->context, 40);
}

bool draft_open_piece(Draft *draft, size_t owner, bool is_counted, size_t index) {
    Sample *sample = draft->sample;
    size_t start = sample->choices.count;
    return VECTOR_PUSH(draft->context, sample->pieces,
                       (Piece){owner, is_counted, index, start, start});
}

static void close_piece(Sample *sample, size_t piece) {
    sample->pieces.at[piece].end = sample->choices.count;
}

static bool choose_size(Draft *draft, Choice choice, int64_t proposal, int64_t *size) {
    if (draft->biases && choice.range.low <= choice.range.high) {
        Bias bias = draft->biases[choice.site];
        if (bias.reach > draft->size_ceiling) bias.reach = draft->size_ceiling;
        proposal = draw_size(&draft->stream, &choice, bias);
        uint64_t rank = choice_rank(&choice, proposal);
        if (rank > draft->largest_size) draft->largest_size = rank;
    }
    return draft_choose(draft, choice, proposal, size);
}

/* ---- Ranges ---- */

static Interval close_ends(Interval range, bool starts_at_zero) {
    if (range.low == INT64_MIN && range.high > INT64_MIN + OPEN_END_REACH)
        range.low = range.high < 0   ? range.high - OPEN_END_REACH
                    : starts_at_zero ? 0
                                     : -OPEN_END_REACH;
    if (range.high == INT64_MAX && range.low < INT64_MAX - OPEN_END_REACH)
        range.high = (range.low > 0 ? range.low : 0) + OPEN_END_REACH;
    return range;
}

static Interval element_range(Draft *draft, const ReadItem *item, const Bounds *bounds) {
    if (bounds->has_members) return (Interval){0, (int64_t)list_count(bounds->members) - 1};
    Interval range = bounds->values;
    if (item->domain.is_text) {
        /* White space would end the word. */
        draft->has_narrowed |= range.low <= ' ' || !item->domain.high;
        return (Interval){range.low > ' ' ? range.low : '!', item->domain.high ? range.high : '~'};
    }
    const Variable *twin = item->variable->twin;
    bool starts_at_zero = draft->layout->items[item->index].role != ROLE_VALUE ||
                          (twin && twin->kind == VARIABLE_STATE);
    Interval closed = close_ends(range, starts_at_zero);
    return (Interval){item->domain.low ? range.low : closed.low,
                      item->domain.high ? range.high : closed.high};
}

static int64_t element_value(const Making *making, int64_t chosen) {
    return making->bounds->has_members ? making->bounds->members->at[chosen].number : chosen;
}

/* The choice that gives this value, or the nearest. */
static int64_t choice_for(const Making *making, int64_t value) {
    const List *members = making->bounds->members;
    if (!making->bounds->has_members) return value;
    int64_t place = 0;
    while (place + 1 < (int64_t)list_count(members) && members->at[place].number < value) place++;
    return place;
}

/* Narrows the next element's range so that this and all later values fit the item's total. */
static Choice within_total(Making *making) {
    Choice choice = making->element;
    Allowance *allowance = &making->draft->allowances[making->item->index];
    if (choice.range.low > choice.range.high) return choice;
    int64_t lowest = element_value(making, choice.range.low);
    allowance->least += lowest;
    Wide held = allowance->foreseen ? allowance->foreseen - allowance->least : 0;
    Wide room = making->bounds->total - allowance->spent - (held < 0 && lowest >= 0 ? 0 : held);
    if (room < lowest) {
        making->draft->has_overspent = true;
        room = lowest;
    }
    if (!making->bounds->has_members && room < choice.range.high) choice.range.high = (int64_t)room;
    while (element_value(making, choice.range.high) > room) choice.range.high--;
    return choice;
}

static bool choose_element(Making *making, int64_t proposal, int64_t *chosen) {
    Draft *draft = making->draft;
    const ReadItem *item = making->item;
    Choice choice = item->total ? within_total(making) : making->element;
    if (draft->layout->items[item->index].role != ROLE_VALUE
            ? !choose_size(draft, choice, proposal, chosen)
            : !draft_choose(draft, choice, proposal, chosen))
        return false;
    draft->allowances[item->index].spent += element_value(making, *chosen);
    return true;
}

/* ---- Lists ---- */

static size_t latest_of(const Draft *draft, const Expr *length) {
    const Variable *counter = counter_of(length);
    return counter ? draft->latest[counter->index] : NO_CHOICE;
}

/* Also gives the choice that the length follows from, or NO_CHOICE. */
static bool choose_length(Making *making, size_t level, const int64_t *model, size_t *length,
                          size_t *owner) {
    Draft *draft = making->draft;
    const ReadItem *item = making->item;
    Interval range = making->bounds->lengths[level];
    const ReadLength *written = &item->lengths[level];
    int64_t chosen = range.low;
    *owner = NO_CHOICE;
    if (range.low == range.high)
        *owner = latest_of(draft, written->exact ? written->exact : written->low);
    if (!written->exact) {
        range = close_ends((Interval){range.low > 0 ? range.low : 0, range.high}, true);
        uint64_t last = choice_last_rank(&making->element);
        if (item->is_distinct && item->length_count == 1 && range.high > 0 &&
            (uint64_t)range.high - 1 > last)
            range.high = (int64_t)last + 1;
        if (item->is_tree && level == 0)
            range.low = range.high = clamp((int64_t)last, range.low, range.high);
        if (item->is_tree && level == 1) range.low = range.high = clamp(2, range.low, range.high);
        if (*owner == NO_CHOICE) *owner = draft->sample->choices.count;
        Choice choice = {range, .site = (uint32_t)site_of(item, level + 1), .steers = true};
        if (!choose_size(draft, choice, model ? *model : 0, &chosen)) return false;
    }
    if (level == 0) draft->latest[item->variable->index] = *owner;
    if (chosen < 0) return draft_stop(draft, DRAFT_IMPOSSIBLE);
    if (chosen > CHOICE_LIMIT) return draft_stop(draft, DRAFT_TOO_LARGE);
    *length = (size_t)chosen;
    return true;
}

static bool open_element(Making *making, size_t owner, size_t index) {
    return owner == NO_CHOICE || draft_open_piece(making->draft, owner, true, index);
}

static bool arrange_integers(Making *making, size_t first, size_t length) {
    const ReadItem *item = making->item;
    if (item->length_count != 1 || !length || (!item->is_sorted && !item->is_distinct)) return true;
    if (item->is_distinct && length - 1 > choice_last_rank(&making->element))
        return draft_stop(making->draft, DRAFT_IMPOSSIBLE);
    Choice *choices = making->draft->sample->choices.at + first;
    if (!arrange_choices(making->context, item, making->element.range, choices, length))
        return false;
    Allowance *allowance = &making->draft->allowances[item->index];
    for (size_t i = 0; i < length; i++)
        allowance->spent +=
            (Wide)element_value(making, choices[i].value) - element_value(making, choices[i].drawn);
    if (item->total && allowance->spent > making->bounds->total)
        return draft_stop(making->draft, DRAFT_IMPOSSIBLE);
    return true;
}

static bool make_integers(Making *making, size_t length, size_t owner, const int64_t *model,
                          List **list) {
    Draft *draft = making->draft;
    Sample *sample = draft->sample;
    Words *proposals = &draft->scratch;
    if (!VECTOR_RESERVE(making->context, *proposals, length)) return false;
    Interval range = making->element.range;
    bool has_dice = draft->biases && range.low <= range.high;
    if (has_dice)
        draw_list(&draft->stream, &making->element, draft->biases[making->element.site],
                  proposals->at, length);
    size_t first = sample->choices.count;
    for (size_t i = 0; i < length; i++) {
        int64_t chosen,
            proposal = model && *model ? choice_for(making, model[1 + i % (size_t)*model]) : 0;
        if (!open_element(making, owner, i) ||
            !choose_element(making, has_dice ? proposals->at[i] : proposal, &chosen))
            return false;
        if (owner != NO_CHOICE) close_piece(sample, sample->pieces.count - 1);
    }
    if (!arrange_integers(making, first, length)) return false;
    for (size_t i = 0; i < length; i++) {
        Value element = {.number = element_value(making, sample->choices.at[first + i].value)};
        if (!list_push(making->context, list, 1, element)) return false;
    }
    return true;
}

/* Joins vertex `edge + 1` to an earlier one, and gives it a place among the labels. */
static bool choose_edge(Making *making, int64_t edge, int64_t shape, TreeEdge *chosen) {
    Draft *draft = making->draft;
    int64_t *const fields[] = {&chosen->parent, &chosen->label_swap, &chosen->order_swap,
                               &chosen->is_flipped};
    const int64_t highs[] = {edge, edge + 1, edge, 1};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        int64_t proposal = random_between(&draft->stream.random, 0, highs[i]);
        if (draft->imitates) proposal = *fields[i];
        if (i == 0 && shape == 0) proposal = 0;                   /* a star */
        if (i == 0 && shape == 1) proposal = edge;                /* a path */
        if (i == 0 && shape == 2) proposal = edge - proposal % 3; /* long, with twigs */
        Choice choice = {{0, highs[i]}, .site = NO_SITE};
        if (!draft_choose(draft, choice, proposal, fields[i])) return false;
    }
    return true;
}

static bool make_tree(Making *making, size_t length, size_t owner, const int64_t *model,
                      List **list) {
    Draft *draft = making->draft;
    Interval vertices = making->bounds->values;
    if (vertices.high < vertices.low ||
        (uint64_t)vertices.high - (uint64_t)vertices.low != length ||
        !interval_holds(making->bounds->lengths[1], 2))
        return draft_stop(draft, DRAFT_IMPOSSIBLE);
    TreeEdge *edges = memory_new(making->context, length + 1, sizeof *edges);
    int64_t shape = draft->imitates ? -1 : random_between(&draft->stream.random, 0, 6);
    if (edges && draft->imitates) describe_tree(making->context, model, length, edges);
    for (size_t i = 0; edges && i < length; i++) {
        if (!open_element(making, owner, i) || !choose_edge(making, (int64_t)i, shape, &edges[i]))
            break;
        if (owner != NO_CHOICE) close_piece(draft->sample, draft->sample->pieces.count - 1);
    }
    if (context_ok(making->context))
        arrange_tree(making->context, edges, length, vertices.low, list);
    memory_free(making->context, edges);
    return context_ok(making->context);
}

static bool make_list(Making *making, size_t level, const int64_t *model, List **list) {
    Draft *draft = making->draft;
    const ReadItem *item = making->item;
    size_t length = 0, owner;
    int depth = (int)(item->length_count - level);
    if (!choose_length(making, level, model, &length, &owner)) return false;
    if (depth == 1) return make_integers(making, length, owner, model, list);
    if (item->is_tree) return make_tree(making, length, owner, model, list);
    const int64_t *own = NULL;
    for (size_t i = 0; i < length; i++) {
        size_t piece = draft->sample->pieces.count;
        Value row = {.list = NULL};
        if (model && *model)
            own = i % (size_t)*model ? own + flat_length(own, depth - 1) : model + 1;
        if (!open_element(making, owner, i) || !make_list(making, level + 1, own, &row.list)) {
            value_release(making->context, row, depth - 1);
            return false;
        }
        if (owner != NO_CHOICE) close_piece(draft->sample, piece);
        if (!list_push(making->context, list, depth, row)) return false;
    }
    if (level > 0) return true;
    if (item->is_distinct &&
        !arrange_rows(making->context, making->bounds, making->element.range, depth, *list))
        return draft_stop(draft, DRAFT_IMPOSSIBLE);
    return !item->is_sorted || list_sort(making->context, list);
}

static bool make_word(Draft *draft, const ReadItem *item, const int64_t *model, List **word) {
    Choice choice = {{0, (int64_t)item->words.count - 1},
                     .site = (uint32_t)site_of(item, SITE_VALUES)};
    int64_t chosen = random_between(&draft->stream.random, 0, choice.range.high);
    for (size_t i = 0; model && i < item->words.count; i++) {
        Exprs letters = item->words.at[i]->operands;
        bool is_same = (int64_t)letters.count == *model;
        for (size_t k = 0; is_same && k < letters.count; k++)
            is_same = letters.at[k]->number == model[1 + k];
        if (is_same) chosen = (int64_t)i;
    }
    if (!draft_choose(draft, choice, chosen, &chosen)) return false;
    Exprs letters = item->words.at[chosen]->operands;
    for (size_t k = 0; k < letters.count; k++)
        list_push(draft->context, word, 1, (Value){.number = letters.at[k]->number});
    return context_ok(draft->context) && list_mark_text(draft->context, word, 1);
}

bool draft_make(Draft *draft, const ReadItem *item, const Bounds *bounds, const int64_t *model,
                Value *value) {
    if (item->words.count) return make_word(draft, item, model, &value->list);
    const ItemLayout *layout = &draft->layout->items[item->index];
    Making making = {draft, draft->context, item, bounds,
                     .element = {element_range(draft, item, bounds),
                                 .site = (uint32_t)site_of(item, SITE_VALUES),
                                 .steers = layout->steers, .counts_up = layout->ends_loop}};
    int depth = (int)item->length_count;
    if (depth)
        return make_list(&making, 0, model, &value->list) &&
               (!item->domain.is_text || list_mark_text(draft->context, &value->list, depth));
    int64_t proposal = model ? choice_for(&making, *model) : 0, chosen;
    if (draft->biases && making.element.range.low <= making.element.range.high)
        proposal = draw_value(&draft->stream, &making.element, draft->biases[making.element.site]);
    draft->latest[item->variable->index] = draft->sample->choices.count;
    if (!choose_element(&making, proposal, &chosen)) return false;
    value->number = element_value(&making, chosen);
    return true;
}
