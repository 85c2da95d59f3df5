#include "judge/generate/maker.h"

#include <stdio.h>

#include "judge/generate/draft.h"
#include "judge/generate/writer.h"
#include "judge/read/query.h"

enum {
    ROUNDS_LIMIT = 1000,          /* of a `while` loop, which the rules do not bound */
    TRIES_LIMIT = 200,            /* runs for one drawn input */
    TRIES_AT_ONE_SIZE = 25,       /* and before it is made smaller */
    CHOICES_AT_ONE_SIZE = 600000, /* the same, for large inputs */
    READS_BETWEEN_BLAMED = 4      /* how far back from a `require` the cause is first sought */
};

static const int64_t LOWEST = INT64_MIN;

typedef enum { MORE_UNDECIDED, MORE_PROMISED, MORE_DENIED } More;

struct Maker {
    const Rules *rules;
    Machine *machine;
    Asker asker;
    Draft draft;
    Bias *biases;    /* a copy, since reads that end a loop are aimed at its end */
    size_t *rounds;  /* by loop: the open piece, or NO_CHOICE */
    int64_t *visits; /* by item: how often it was read since its loop began */
    int64_t wanted_rounds, more_count;
    More more;

    /* With biases, each `read` that runs has a stream of its own. So those that broke a
     * `require` are drawn again while the others stay, and a thousand cases need only a few runs.
     */
    uint64_t seed;
    Words retries;
    size_t read_count;
    Random blame;

    const Transcript *model; /* to imitate, or NULL */
    size_t *next_records;    /* by item: where to look for its next value */
    Words flat;

    bool has_unmet, has_failed_query;
    char obstacle[256];
};

Maker *maker_new(Context *context, const Rules *rules, const Layout *layout, Solver *solver) {
    Maker *maker = memory_new(context, 1, sizeof *maker);
    if (!maker) return NULL;
    Draft *draft = &maker->draft;
    *draft = (Draft){.context = context, .layout = layout};
    maker->rules = rules;
    asker_open(&maker->asker, context, rules, solver);
    maker->machine = machine_new(context, rules);
    maker->biases = memory_new(context, layout_site_count(layout), sizeof(Bias));
    maker->rounds = memory_new(context, layout->loops.count + 1, sizeof(size_t));
    maker->visits = memory_new(context, layout->item_count + 1, sizeof(int64_t));
    maker->next_records = memory_new(context, layout->item_count + 1, sizeof(size_t));
    draft->latest = memory_new(context, rules->locals.count + 1, sizeof(size_t));
    draft->allowances = memory_new(context, layout->item_count + 1, sizeof(Allowance));
    if (context_ok(context)) return maker;
    maker_free(maker);
    return NULL;
}

void maker_free(Maker *maker) {
    if (!maker) return;
    Context *context = maker->draft.context;
    asker_close(&maker->asker);
    if (maker->machine) machine_free(maker->machine);
    MEMORY_FREE(context, maker->biases, maker->rounds, maker->visits, maker->retries.at,
                maker->next_records, maker->flat.at, maker->draft.latest, maker->draft.allowances,
                maker->draft.scratch.at, maker);
}

bool maker_has_narrowed(const Maker *maker) {
    return maker->draft.has_narrowed;
}

const char *maker_obstacle(const Maker *maker) {
    return maker->obstacle;
}

/* ---- Loops ---- */

/* Ends the pieces of the rounds that are over when this item is next, and starts new ones. */
static void track_rounds(Maker *maker, size_t item) {
    Draft *draft = &maker->draft;
    Sample *sample = draft->sample;
    for (size_t i = 0; i < draft->layout->loops.count; i++) {
        const ReadLoop *loop = &draft->layout->loops.at[i];
        if (item > loop->first_item && item < loop->end_item) continue;
        Piece next = {.owner = sample->choices.count};
        if (maker->rounds[i] != NO_CHOICE) {
            Piece *last = &sample->pieces.at[maker->rounds[i]];
            last->end = sample->choices.count;
            next = *last;
            next.index++;
        } else if (item == loop->first_item && loop->loop->kind == STMT_FOR) {
            const Variable *counter = counter_of(loop->loop->value);
            next.owner = counter ? draft->latest[counter->index] : NO_CHOICE;
            next.is_counted = true;
        }
        bool is_open = item == loop->first_item && next.owner != NO_CHOICE &&
                       draft_open_piece(draft, next.owner, next.is_counted, next.index);
        maker->rounds[i] = is_open ? sample->pieces.count - 1 : NO_CHOICE;
    }
}

/* Whether the model has a value of this item that is not used yet. */
static bool has_record(Maker *maker, size_t item) {
    size_t *next = &maker->next_records[item];
    while (*next < maker->model->records.count &&
           maker->model->records.at[*next].item->index != item)
        ++*next;
    return *next < maker->model->records.count;
}

/* Once an item's values are used up they start again, but a loop that ends on a value gets the
 * lowest. */
static const int64_t *take_record(Maker *maker, size_t item) {
    if (!maker->model) return NULL;
    if (!has_record(maker, item)) {
        if (maker->draft.layout->items[item].ends_loop) return &LOWEST;
        maker->next_records[item] = 0;
    }
    return has_record(maker, item) ? transcript_value(maker->model, maker->next_records[item]++).at
                                   : NULL;
}

/* `item` is the first of the loop. */
static bool choose_to_go_on(Maker *maker, size_t item, int64_t rounds_done, bool must) {
    Choice choice = {{must, 1}, .site = NO_SITE, .steers = true};
    int64_t goes_on = 0;
    draft_choose(&maker->draft, choice,
                 maker->model ? has_record(maker, item) : rounds_done < maker->wanted_rounds,
                 &goes_on);
    return goes_on;
}

/* An input is never empty: no judge gives one, so solutions need not cope with it. */
static bool answer_more(Maker *maker) {
    if (maker->more == MORE_UNDECIDED) {
        const Layout *layout = maker->draft.layout;
        size_t item = 0;
        for (size_t i = 0; i < layout->loops.count; i++)
            if (layout->loops.at[i].loop->kind == STMT_WHILE) item = layout->loops.at[i].first_item;
        bool goes_on = choose_to_go_on(maker, item, maker->more_count++, !maker->read_count);
        maker->more = goes_on ? MORE_PROMISED : MORE_DENIED;
    }
    return maker->more == MORE_PROMISED;
}

/* A loop that ends on some value of its own most likely ends on the lowest, else the highest. */
static void aim_at_loop_end(Maker *maker, const ReadItem *item, const Bias *usual) {
    int64_t extra = maker->visits[item->index]++ - maker->wanted_rounds;
    Bias *bias = &maker->biases[site_of(item, SITE_VALUES)];
    *bias = extra < 0 ? *usual : (Bias){(Aim)((extra + AIM_LOW) % 3), extra < 3 ? UINT64_MAX : 9};
    if (extra >= 0) maker->draft.stream.retries = 0;
}

/* ---- The host ---- */

static bool start_read(Maker *maker, const Stmt *read) {
    Draft *draft = &maker->draft;
    if (maker->more == MORE_DENIED) return draft_stop(draft, DRAFT_IMPOSSIBLE);
    maker->more = MORE_UNDECIDED;
    track_rounds(maker, read->items[0].index);
    size_t number = maker->read_count++;
    if (!draft->biases) return context_ok(draft->context);
    if (number == maker->retries.count && !VECTOR_PUSH(draft->context, maker->retries, 0))
        return false;
    int64_t retries = maker->retries.at[number];
    uint64_t seed = seed_for(seed_for(maker->seed, number), (uint64_t)retries);
    draft->stream = (Stream){{seed}, retries};
    return context_ok(draft->context);
}

static bool make_item(Maker *maker, const ReadItem *item) {
    Draft *draft = &maker->draft;
    Context *context = draft->context;
    Bias usual = maker->biases[site_of(item, SITE_VALUES)];
    if (draft->biases && draft->layout->items[item->index].ends_loop)
        aim_at_loop_end(maker, item, &usual);
    Bounds bounds;
    Value value = {0};
    maker->flat.count = 0;
    if (bounds_evaluate(context, maker->machine, item, &bounds) &&
        draft_make(draft, item, &bounds, take_record(maker, item->index), &value) &&
        write_item(context, draft->sample, item, value) &&
        value_flatten(context, value, (int)item->length_count, &maker->flat) &&
        transcript_add(context, &draft->sample->transcript, item, words_span(&maker->flat)))
        machine_store_read(maker->machine, item->variable, value);
    else
        value_release(context, value, (int)item->length_count);
    bounds_release(context, &bounds);
    maker->biases[site_of(item, SITE_VALUES)] = usual;
    return context_ok(context);
}

/* Writes the values after `until`; or with `compares`, tells whether the items have them. */
static bool use_terminator(Maker *maker, const Stmt *read, bool compares) {
    Context *context = maker->draft.context;
    bool matches = true;
    for (size_t i = 0; i < read->values.count && matches; i++) {
        const Expr *expr = read->values.at[i];
        const Variable *variable = read->items[i].variable;
        Value value = machine_evaluate(maker->machine, expr);
        if (!context_ok(context)) return false;
        if (compares)
            matches =
                variable->depth == expr->depth &&
                !value_compare(context, value, machine_get(maker->machine, variable), expr->depth);
        else
            write_terminator(context, maker->draft.sample, value, expr->depth,
                             expr->is_text && read->items[i].domain.is_text);
        value_release(context, value, expr->depth);
    }
    return matches && context_ok(context);
}

static ReadResult host_read(void *user, Machine *machine, const Stmt *read) {
    (void)machine;
    Maker *maker = user;
    Context *context = maker->draft.context;
    Sample *sample = maker->draft.sample;
    size_t start = sample->text.count;
    if (!start_read(maker, read)) return READ_FAILED;
    int64_t *rounds = &maker->visits[read->items[0].index];
    bool leaves =
        read->values.count && !choose_to_go_on(maker, read->items[0].index, (*rounds)++, false);
    if (leaves) use_terminator(maker, read, false);
    for (size_t i = 0; i < read->item_count && !leaves; i++) {
        if (!make_item(maker, &read->items[i])) return READ_FAILED;
        leaves = i + 1 == read->values.count && use_terminator(maker, read, true);
    }
    if (leaves) *rounds = 0;
    if (!context_ok(context) || !write_line_end(context, sample, read, start)) return READ_FAILED;
    return leaves ? READ_LEAVES_LOOP : READ_DONE;
}

/* Marks for drawing again the last `read`, and if that has not helped an earlier one too. */
static void blame_reads(Maker *maker) {
    if (!maker->read_count) return;
    int64_t last = (int64_t)maker->read_count - 1;
    int64_t retries = maker->retries.at[last]++;
    if (retries < 3 || !random_chance(&maker->blame, 50)) return;
    int64_t first = retries < 10 && last > READS_BETWEEN_BLAMED ? last - READS_BETWEEN_BLAMED : 0;
    maker->retries.at[random_between(&maker->blame, first, last)]++;
}

static bool host_unmet(void *user, const Stmt *require) {
    Maker *maker = user;
    if (!maker->has_unmet)
        snprintf(maker->obstacle, sizeof maker->obstacle, "the `require` on line %d did not hold",
                 require->place.line);
    maker->has_unmet = true;
    if (!maker->draft.biases) return draft_stop(&maker->draft, DRAFT_IMPOSSIBLE);
    blame_reads(maker);
    return true;
}

static Value host_query(void *user, Machine *machine, const Expr *query) {
    Maker *maker = user;
    if (query->query == QUERY_MORE) return (Value){.number = answer_more(maker)};
    if (maker->has_unmet || maker->draft.has_overspent) {
        draft_stop(&maker->draft, DRAFT_IMPOSSIBLE);
        return (Value){0};
    }
    Value answer = asker_answer(&maker->asker, machine, query);
    maker->has_failed_query = !context_ok(maker->draft.context);
    return answer;
}

/* ---- Runs ---- */

static void reset(Maker *maker, Sample *sample) {
    Draft *draft = &maker->draft;
    const Layout *layout = draft->layout;
    sample->choices.count = sample->pieces.count = sample->values.count = sample->text.count = 0;
    transcript_clear(&sample->transcript);
    draft->imitates = maker->model;
    draft->sample = sample;
    draft->state = DRAFT_GOES_ON;
    draft->largest_size = 0;
    for (size_t i = 0; i < layout->item_count; i++) {
        Allowance *allowance = &draft->allowances[i];
        *allowance = (Allowance){.foreseen = draft->has_overspent ? allowance->least : 0};
        maker->visits[i] = 0;
        maker->next_records[i] = 0;
    }
    for (size_t i = 0; i < layout->loops.count; i++) maker->rounds[i] = NO_CHOICE;
    for (size_t i = 0; i < maker->rules->locals.count; i++) draft->latest[i] = NO_CHOICE;
    draft->has_overspent = maker->has_unmet = maker->has_failed_query = false;
    maker->more = MORE_UNDECIDED;
    maker->more_count = 0;
    maker->read_count = 0;
}

static bool run_once(Maker *maker, Sample *sample) {
    Draft *draft = &maker->draft;
    Context *context = draft->context;
    reset(maker, sample);
    JudgeHost host = {maker, host_read, NULL, host_unmet, .query = host_query};
    if (machine_run_judge(maker->machine, &host)) {
        track_rounds(maker, SIZE_MAX);
        return context_ok(context) && !maker->has_unmet && !draft->has_overspent &&
               maker->more != MORE_PROMISED;
    }
    draft->has_narrowed |= draft->state == DRAFT_TOO_LARGE;
    /* An error outside a query, such as a bad index in a `require`, makes the input invalid. */
    bool is_error = context->status == ZM_INVALID && !maker->has_failed_query;
    if (is_error && !maker->has_unmet) {
        snprintf(maker->obstacle, sizeof maker->obstacle, "%.*s",
                 (int)strcspn(context->message, "\n"), context->message);
        if (draft->biases) blame_reads(maker);
    }
    if (is_error || draft->state != DRAFT_GOES_ON) context_recover(context);
    return false;
}

/* A run that passes a `total` has learnt how much to hold back for the values to come. */
static bool run(Maker *maker, Sample *sample) {
    Draft *draft = &maker->draft;
    draft->has_overspent = false;
    if (run_once(maker, sample)) return true;
    return draft->has_overspent && context_ok(draft->context) && run_once(maker, sample);
}

bool maker_replay(Maker *maker, Span sequence, Sample *sample) {
    maker->draft.biases = NULL;
    maker->draft.sequence = sequence;
    return run(maker, sample);
}

bool maker_imitate(Maker *maker, const Transcript *model, Sample *sample) {
    maker->model = model;
    bool is_valid = maker_replay(maker, (Span){0}, sample);
    maker->model = NULL;
    return is_valid;
}

static void start_draw(Maker *maker, uint64_t seed, uint64_t size_ceiling) {
    Draft *draft = &maker->draft;
    maker->seed = seed;
    maker->retries.count = 0;
    draft->size_ceiling = size_ceiling;
    Bias bias = maker->biases[layout_rounds_site(draft->layout)];
    if (bias.reach > size_ceiling) bias.reach = size_ceiling;
    Stream stream = {{seed}, 0};
    maker->wanted_rounds = draw_size(&stream, &(Choice){.range = {1, ROUNDS_LIMIT}}, bias);
}

bool maker_draw(Maker *maker, const Bias *biases, uint64_t seed, Sample *sample) {
    Draft *draft = &maker->draft;
    memcpy(maker->biases, biases, layout_site_count(draft->layout) * sizeof *biases);
    draft->biases = maker->biases;
    maker->blame = (Random){seed};
    start_draw(maker, seed, UINT64_MAX);
    size_t tries = 0, choices = 0;
    for (int i = 0; i < TRIES_LIMIT && context_ok(draft->context); i++) {
        if (run(maker, sample)) return true;
        choices += sample->choices.count;
        bool is_too_large = draft->state == DRAFT_TOO_LARGE;
        if (maker->has_unmet && ++tries < TRIES_AT_ONE_SIZE && choices < CHOICES_AT_ONE_SIZE &&
            !is_too_large)
            continue;
        uint64_t largest = draft->largest_size;
        uint64_t ceiling = is_too_large ? largest / 8 : largest < 4 ? 3 : largest / 2;
        start_draw(maker, random_bits(&maker->blame),
                   ceiling < CHOICE_LIMIT ? ceiling : CHOICE_LIMIT);
        tries = choices = 0;
    }
    return false;
}
