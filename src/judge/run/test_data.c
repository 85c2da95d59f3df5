#include "judge/run/test_data.h"

#include <stdlib.h>

#include "judge/generate/balancer.h"
#include "judge/run/schedule.h"

enum { SMALLEST_POOL = 150, POOL_FOR_A_TEST = 2 };

typedef struct {
    Context *context;
    TestData *data;
    WordSet answers;
    Random random;
} Pool;

static void test_case_free(Context *context, TestCase *test) {
    MEMORY_FREE(context, test->input.at, test->answer.at);
}

void test_data_free(Context *context, TestData *data) {
    for (size_t i = 0; i < data->cases.count; i++) test_case_free(context, &data->cases.at[i]);
    MEMORY_FREE(context, data->cases.at, data->skipped.at);
}

/* How many sites have a value at the top of its range, where that is more than a small choice. */
static uint64_t limits_reached(const Sample *sample) {
    uint64_t sites = 0;
    for (size_t i = 0; i < sample->choices.count; i++) {
        const Choice *choice = &sample->choices.at[i];
        if (choice->site != NO_SITE && choice->value == choice->range.high &&
            choice_last_rank(choice) > 2)
            sites |= UINT64_C(1) << choice->site % 64;
    }
    return (uint64_t)__builtin_popcountll(sites);
}

static bool add_to_pool(void *user, Trial *trial, Stage stage) {
    Pool *pool = user;
    TestData *data = pool->data;
    const Text *input = &trial->sample.text;
    uint64_t limits = limits_reached(&trial->sample);
    TestCase test = {.stage = stage};
    /* When all inputs are counted through, the later ones stand in for the other stages. */
    if (stage == STAGE_TINY && data->cases.count >= SMALLEST_POOL / 3)
        test.stage = limits ? STAGE_LIMITS : STAGE_RANDOM;
    if (test.stage == STAGE_TINY) test.merit = SIZE_MAX - data->cases.count;
    if (test.stage == STAGE_RANDOM)
        test.merit = (uint64_t)random_between(&pool->random, 0, 64) +
                     4 * (64 - (uint64_t)__builtin_clzll(input->count | 1));
    if (test.stage == STAGE_LIMITS) test.merit = (limits + 1) * input->count;
    Span hash = {&(int64_t){answer_hash(&trial->expected)}, 1};
    if (word_set_add(pool->context, &pool->answers, hash, &test.answer_number) &&
        text_add_bytes(pool->context, &test.input, input->at, input->count) &&
        text_add_bytes(pool->context, &test.answer, trial->expected.at, trial->expected.count) &&
        VECTOR_PUSH(pool->context, data->cases, test))
        return true;
    test_case_free(pool->context, &test);
    return false;
}

/* Answers are mixed within each stage. */
static size_t use_of(const TestCase *test) {
    return test->answer_number * STAGE_COUNT + test->stage;
}

/* Of the wanted stage if there is one left, then with the rarest answer, then of most merit. */
static bool is_better(const TestCase *a, const TestCase *b, Stage stage, const size_t *uses) {
    if (!a->answer.count != !b->answer.count) return a->answer.count; /* no cases test nothing */
    if ((a->stage == stage) != (b->stage == stage)) return a->stage == stage;
    if (uses[use_of(a)] != uses[use_of(b)]) return uses[use_of(a)] < uses[use_of(b)];
    return a->merit > b->merit;
}

static void choose(Pool *pool, size_t count) {
    static const Stage turns[] = {STAGE_LIMITS, STAGE_TINY, STAGE_RANDOM, STAGE_RANDOM};
    TestData *data = pool->data;
    size_t *uses =
        memory_new(pool->context, word_set_count(&pool->answers) * STAGE_COUNT, sizeof *uses);
    for (size_t n = 0; n < count && context_tick(pool->context, (int64_t)data->cases.count); n++) {
        TestCase *best = NULL;
        for (size_t i = 0; i < data->cases.count; i++) {
            TestCase *test = &data->cases.at[i];
            if (!test->is_chosen &&
                (!best || is_better(test, best, turns[n % COUNT_OF(turns)], uses)))
                best = test;
        }
        if (!best) break;
        best->is_chosen = true;
        uses[use_of(best)]++;
    }
    memory_free(pool->context, uses);
}

static int compare_cases(const void *left, const void *right) {
    const TestCase *a = left, *b = right;
    if (a->is_chosen != b->is_chosen) return a->is_chosen ? -1 : 1;
    if (a->stage != b->stage) return a->stage < b->stage ? -1 : 1;
    if (a->input.count != b->input.count) return a->input.count < b->input.count ? -1 : 1;
    return strcmp(a->input.at, b->input.at);
}

static void keep_chosen(Context *context, TestData *data) {
    qsort(data->cases.at, data->cases.count, sizeof *data->cases.at, compare_cases);
    while (data->cases.count && !data->cases.at[data->cases.count - 1].is_chosen)
        test_case_free(context, &data->cases.at[--data->cases.count]);
}

bool test_data_make(Context *context, const Rules *rules, size_t count, uint64_t seed,
                    TestData *data) {
    Oracle oracle;
    Pool pool = {context, data, .random = {seed}};
    size_t pool_size = POOL_FOR_A_TEST * count;
    context->activity = "making tests";
    if (oracle_start(&oracle, context, rules)) {
        Coverage coverage;
        if (coverage_open(&coverage, context, &oracle.layout) &&
            schedule_run(&oracle, seed, pool_size > SMALLEST_POOL ? pool_size : SMALLEST_POOL,
                         DRAW_ONLY, &coverage, add_to_pool, &pool)) {
            choose(&pool, count);
            keep_chosen(context, data);
            text_add(context, &data->skipped, "%s", text_string(&coverage.notes));
        }
        data->is_unproved = oracle.is_unproved;
        coverage_free(&coverage);
    }
    word_set_free(context, &pool.answers);
    oracle_stop(&oracle);
    return context_ok(context);
}
