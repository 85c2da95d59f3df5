#include "judge/hunt/breeder.h"

#include <xxhash.h>

enum {
    WORK_FOR_A_CASE = 30000000,
    WORK_FOR_A_TRAIT = 3000000,
    WORK_TO_MAKE_A_CASE = 30000, /* that nothing else counts */
    MOST_CASES = 20000,
    MOST_VALUES = 150,
    MOST_MISSES = 12
};

typedef struct {
    Subject subject; /* first, for subject_note */
    int64_t scores[TRAIT_COUNT];
    int64_t outcome, sameness, magnitude;
} Measuring;

void breeder_free(Breeder *breeder) {
    Context *context = breeder->oracle->caller;
    for (size_t i = 0; i < (size_t)TRAIT_COUNT * SIZE_CLASSES; i++)
        transcript_free(context,
                        &breeder->champions[i / SIZE_CLASSES][i % SIZE_CLASSES].transcript);
    for (size_t i = 0; i < breeder->cases.count; i++)
        transcript_free(context, &breeder->cases.at[i]);
    transcript_free(context, &breeder->child);
    trial_free(context, &breeder->trial);
    word_set_free(context, &breeder->seen);
    memory_free(context, breeder->cases.at);
}

/* A value that takes long is left out. */
static bool find_value(Measuring *measuring, zm_value kind, int64_t *value) {
    Subject *subject = &measuring->subject;
    int64_t limit = context_cap_work(subject->context, WORK_FOR_A_TRAIT);
    bool is_found =
        solver_value(subject->oracle->solver, words_span(&subject->position), kind, value);
    return context_lift_cap(subject->context, limit) && is_found;
}

static bool count_to_two(void *count, const Play *play) {
    (void)play;
    return ++*(int *)count < 2;
}

static bool has_one_best_move(Measuring *measuring) {
    Subject *subject = &measuring->subject;
    int count = 0;
    int64_t limit = context_cap_work(subject->context, WORK_FOR_A_TRAIT);
    bool is_found = solver_best(subject->oracle->solver, words_span(&subject->position), NULL,
                                count_to_two, &count);
    return context_lift_cap(subject->context, limit) && is_found && count == 1;
}

typedef struct {
    Context *context;
    Play play;
    Words arguments;
} FirstMove;

static bool keep_first(void *user, const Play *play) {
    FirstMove *first = user;
    first->arguments.count = 0;
    words_add(first->context, &first->arguments, play->arguments);
    first->play = (Play){play->component, play->move, words_span(&first->arguments)};
    return false;
}

/* The widest margin of what is left to play, along a best line. This uses up the position. */
static int64_t widest_margin(Measuring *measuring) {
    Subject *subject = &measuring->subject;
    Solver *solver = subject->oracle->solver;
    FirstMove first = {.context = subject->context};
    Words next = {0};
    int64_t widest = 0, margin, limit = context_cap_work(subject->context, WORK_FOR_A_TRAIT);
    for (Effect effect;
         (first.play.move = NULL,
         solver_best(solver, words_span(&subject->position), NULL, keep_first, &first)) &&
         first.play.move &&
         solver_apply(solver, words_span(&subject->position), &first.play, &effect, &next) &&
         solver_value(solver, words_span(&next), ZM_MARGIN, &margin);) {
        widest = greater(widest, wide_clamped(wide_magnitude(margin)));
        SWAP(next, subject->position);
    }
    context_lift_cap(subject->context, limit);
    MEMORY_FREE(subject->context, first.arguments.at, next.at);
    return widest;
}

static void measure(void *user, size_t consumed, size_t printed) {
    (void)consumed, (void)printed;
    Measuring *measuring = user;
    const Rules *rules = measuring->subject.oracle->rules;
    int64_t *scores = measuring->scores, value = 0;
    if (!measuring->subject.query) return;
    bool shows_only_outcome = query_value(measuring->subject.query->query) == ZM_OUTCOME;
    measuring->subject.query = NULL;
    scores[TRAIT_HARD] = context_work(measuring->subject.context) / 1000;
    if (!find_value(measuring, rules->is_scoring ? ZM_MARGIN : ZM_OUTCOME, &value)) return;
    measuring->outcome = (value > 0) - (value < 0);
    if (value < 0) scores[TRAIT_LARGE_LOSS] = measuring->magnitude;
    if (value >= -1 && value <= 1 && (rules->is_scoring || !value))
        scores[TRAIT_LEVEL - value] = measuring->sameness;
    if (rules->is_scoring || (rules->allows_grundy && find_value(measuring, ZM_GRUNDY, &value)))
        scores[TRAIT_HIGH] = value;
    if (rules->is_scoring) scores[TRAIT_LOW] = ~value;
    if (rules->is_scoring && shows_only_outcome)
        scores[TRAIT_COMEBACK] = wide_clamped(widest_margin(measuring) - 2 * wide_magnitude(value));
    if (rules->is_scoring || !measuring->outcome || !find_value(measuring, ZM_REMOTENESS, &value))
        return;
    scores[measuring->outcome > 0 ? TRAIT_LONG_WIN : TRAIT_LONG_LOSS] = value;
    if (measuring->outcome > 0 && has_one_best_move(measuring)) scores[TRAIT_ONE_WAY] = value;
}

static size_t size_class(size_t values) {
    return values <= 3 ? 0 : values <= 8 ? 1 : values <= 20 ? 2 : values <= 48 ? 3 : 4;
}

static void keep(Breeder *breeder, const int64_t *scores) {
    Context *context = breeder->oracle->caller;
    const Sample *sample = &breeder->trial.sample;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        Champion *champion = &breeder->champions[trait][size_class(sample->values.count)];
        /* An equal one takes over, so that the search drifts across level ground. */
        if (scores[trait] == INT64_MIN ||
            (champion->transcript.records.count && scores[trait] < champion->score))
            continue;
        bool is_rare =
            trait == TRAIT_LONG_WIN || trait == TRAIT_LONG_LOSS || trait == TRAIT_COMEBACK;
        if (is_rare && scores[trait] > champion->score && sample->values.count > 8)
            breeder->last_record = breeder->oracle->work;
        champion->score = scores[trait];
        transcript_copy(context, &sample->transcript, &champion->transcript);
    }
    if (layout_cases(&breeder->oracle->layout) && breeder->cases.count < MOST_CASES &&
        VECTOR_PUSH(context, breeder->cases, (Transcript){0}))
        transcript_copy(context, &sample->transcript, &breeder->cases.at[breeder->cases.count - 1]);
}

Attempt breeder_try(Breeder *breeder, const Transcript *transcript) {
    Oracle *oracle = breeder->oracle;
    Sample *sample = &breeder->trial.sample;
    size_t known = word_set_count(&breeder->seen), number = 0;
    oracle->work += WORK_TO_MAKE_A_CASE;
    Attempt attempt = oracle_imitate(oracle, transcript, sample);
    if (attempt != ATTEMPT_DONE) return attempt;
    Span hash = {&(int64_t){(int64_t)XXH3_64bits(sample->text.at, sample->text.count)}, 1};
    if (sample->values.count > MOST_VALUES ||
        !word_set_add(oracle->caller, &breeder->seen, hash, &number) || number < known)
        return ATTEMPT_INVALID;
    Measuring measuring = {.subject = {oracle, .context = &oracle->attempt}};
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) measuring.scores[trait] = INT64_MIN;
    for (size_t i = 0; i < sample->values.count; i++) {
        measuring.sameness += i && sample->values.at[i] == sample->values.at[i - 1];
        measuring.magnitude =
            wide_clamped(measuring.magnitude + wide_magnitude(sample->values.at[i]));
    }
    Watcher watcher = {&measuring, .has_asked = subject_note, .has_printed = measure};
    attempt =
        oracle_watch_within(oracle, sample, &watcher, WORK_FOR_A_CASE, &breeder->trial.expected);
    subject_free(&measuring.subject);
    breeder->outcome = measuring.outcome;
    memcpy(breeder->scores, measuring.scores, sizeof breeder->scores);
    breeder->misses += attempt == ATTEMPT_OUT_OF_REACH;
    if (attempt == ATTEMPT_DONE) keep(breeder, measuring.scores);
    return attempt;
}

void breeder_run(Breeder *breeder, int64_t work) {
    enum { MOST_BARREN = 1000, MOST_EXTENSIONS = 5 };
    Oracle *oracle = breeder->oracle;
    Editor *editor = breeder->editor;
    int64_t start = oracle->work;
    size_t misses = breeder->misses;
    for (int barren = 0; barren < MOST_BARREN &&
                         oracle->work < lesser(greater(start, breeder->last_record) + work,
                                               start + MOST_EXTENSIONS * work) &&
                         breeder->misses < misses + MOST_MISSES && context_ok(oracle->caller);
         barren++) {
        Trait trait = (Trait)random_between(&editor->random, 0, TRAIT_COUNT - 1);
        if (oracle->work > start + work && trait > TRAIT_LONG_LOSS) trait = TRAIT_COMEBACK;
        const Transcript *parent =
            &breeder->champions[trait][random_between(&editor->random, 0, SIZE_CLASSES - 1)]
                 .transcript;
        /* The hardest would soon use up all the work. */
        if (!parent->records.count || trait == TRAIT_HARD) continue;
        if (random_chance(&editor->random, 4))
            edit_resize(editor, parent, random_between(&editor->random, 2, 64), 0,
                        random_chance(&editor->random, 50), &breeder->child);
        else
            edit_mutate(editor, parent, &breeder->child);
        if (breeder_try(breeder, &breeder->child) == ATTEMPT_DONE) barren = 0;
    }
}
