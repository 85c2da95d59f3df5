#include "judge/run/schedule.h"

#include "judge/generate/balancer.h"
#include "judge/generate/draft.h"
#include "judge/generate/enumerator.h"
#include "judge/hunt/hunt.h"

/* The reach of sizes and values as random inputs grow. */
static const uint64_t SCALES[] = {3,    6,     12,     25,      60,         200,
                                  1000, 10000, 100000, 1000000, 1000000000, UINT64_MAX};

enum {
    SCALE_COUNT = COUNT_OF(SCALES),
    SMALL = 3,              /* the reach of what is not being stretched */
    TINY_PATIENCE = 600000, /* see Enumerator */
    FEW_CASES = 5,
    MANY_CASES = 30000,
    /* No solution is in time for any number of hard cases, so a loop without a bound gets few. */
    HARD_ROUNDS = 20,
    LARGEST_EASY_VALUE = 200,
    LIMIT_FAILURES = 3,        /* inputs out of reach before unsure limits are left alone */
    BARREN_ROUNDS = 30,        /* draws in a row that find nothing new before giving up */
    WORK_FOR_A_TEST = 30000000 /* on average; see Oracle */
};

/* Games are hard in different ways, so inputs grow along several tracks. */
typedef enum { GROW_BOTH, GROW_SIZES, GROW_VALUES, GROW_SIZES_OF_ANY_VALUES, TRACK_COUNT } Track;

/* A set of sites; beyond 64, several share a bit. */
typedef uint64_t Sites;

typedef struct {
    Oracle *oracle;
    const Layout *layout;
    Coverage *coverage;
    TrialVisitor *visit;
    void *user;
    uint64_t seed;
    size_t count;
    size_t made_before;
    bool is_stopped;
    Zeal zeal;

    Balancer balancer;
    Bias *biases;
    size_t reached[TRACK_COUNT]; /* how many scales were within reach */
    bool has_ended[TRACK_COUNT];
    Sites too_large[TRACK_COUNT + LIMIT_FAILURES];
    size_t too_large_count, limit_failures;
} Schedule;

static size_t made(const Schedule *schedule) {
    return coverage_count(schedule->coverage) - schedule->made_before;
}

static bool goes_on(const Schedule *schedule, size_t until) {
    return !schedule->is_stopped && context_ok(schedule->oracle->caller) &&
           made(schedule) < (until < schedule->count ? until : schedule->count);
}

bool trial_has_one_case(const Layout *layout, const Trial *trial) {
    const Transcript *own = &trial->sample.transcript;
    const ReadLoop *cases = layout_cases(layout);
    size_t count = 0;
    for (size_t i = 0; cases && i < own->records.count; i++)
        count += own->records.at[i].item->index == cases->first_item;
    return count <= 1U + (cases && layout->items[cases->first_item].ends_loop);
}

/* Acts on an attempt to make the balancer's trial, and tells whether it was too hard. */
static bool deliver(Schedule *schedule, Attempt attempt, Stage stage) {
    Oracle *oracle = schedule->oracle;
    Trial *trial = &schedule->balancer.trial;
    if (attempt == ATTEMPT_DONE) {
        trial->has_no_answer = false;
        coverage_add(schedule->coverage, trial, stage);
        oracle->caller->fraction = (double)made(schedule) / (double)schedule->count;
        schedule->is_stopped = !oracle_note_tried(oracle, &trial->sample) ||
                               !schedule->visit(schedule->user, trial, stage) ||
                               !balancer_accept(&schedule->balancer);
    }
    if (attempt != ATTEMPT_OUT_OF_REACH && attempt != ATTEMPT_FAULTY) return false;
    oracle_note_tried(oracle, &trial->sample);
    coverage_skip(schedule->coverage, &trial->sample,
                  attempt == ATTEMPT_FAULTY ? oracle->fault : NULL);
    /* A solution can still crash on it, or be slow. None need be in time for many hard cases. */
    if (attempt == ATTEMPT_OUT_OF_REACH && stage != STAGE_TINY && schedule->zeal == SEEK_FAILURES &&
        trial_has_one_case(schedule->layout, trial)) {
        trial->has_no_answer = true;
        coverage_add(schedule->coverage, trial, stage);
        schedule->is_stopped = !schedule->visit(schedule->user, trial, stage);
        trial->has_no_answer = false;
    }
    return true;
}

/* ---- The tiniest inputs ---- */

/* Whether there are so few inputs that all can be tried. */
static bool has_few_inputs(Schedule *schedule) {
    Oracle *oracle = schedule->oracle;
    Enumerator enumerator = {oracle,
                             .patience = TINY_PATIENCE / 10 + 20 * (int64_t)schedule->count};
    size_t count = 0;
    while (count <= schedule->count &&
           enumerator_next(&enumerator, &schedule->balancer.trial.sample) == ATTEMPT_DONE)
        count++;
    memory_free(oracle->caller, enumerator.sequence.at);
    return enumerator.is_complete;
}

static void try_tiny(Schedule *schedule, size_t drawn) {
    Oracle *oracle = schedule->oracle;
    Trial *trial = &schedule->balancer.trial;
    size_t until = has_few_inputs(schedule) ? schedule->count : (drawn + 2) / 3;
    Enumerator enumerator = {oracle, .patience = TINY_PATIENCE + 100 * (int64_t)schedule->count};
    while (!schedule->is_stopped && schedule->coverage->skipped < 2) {
        Attempt attempt = enumerator_next(&enumerator, &trial->sample);
        if (attempt == ATTEMPT_INVALID || attempt == ATTEMPT_STOPPED) break;
        if (attempt == ATTEMPT_DONE && oracle_has_tried(oracle, &trial->sample)) continue;
        if (!goes_on(schedule, until)) break;
        if (attempt == ATTEMPT_DONE)
            attempt = oracle_answer(oracle, &trial->sample, &trial->expected);
        if (attempt == ATTEMPT_FAULTY)
            context_fail(oracle->caller, ZM_INVALID,
                         "%.1500s\nThe judge block allows the input that led to this:\n%.300s",
                         oracle->fault, text_string(&trial->sample.text));
        deliver(schedule, attempt, STAGE_TINY);
    }
    schedule->coverage->is_exhaustive = enumerator.is_complete && !schedule->coverage->skipped &&
                                        !maker_has_narrowed(oracle->maker);
    schedule->is_stopped |= enumerator.is_complete;
    memory_free(oracle->caller, enumerator.sequence.at);
}

/* ---- Growing random inputs ---- */

static Sites site_bit(size_t site) {
    return (Sites)1 << site % 64;
}

static Sites sites_with(const Schedule *schedule, Role role) {
    Sites sites = 0;
    for (size_t site = 0; site < layout_site_count(schedule->layout); site++)
        if (layout_role(schedule->layout, site) == role) sites |= site_bit(site);
    return sites;
}

static void set_biases(Schedule *schedule, Sites sites, Bias bias) {
    for (size_t site = 0; site < layout_site_count(schedule->layout); site++)
        if (sites & site_bit(site)) schedule->biases[site] = bias;
}

static void set_track(Schedule *schedule, Track track, size_t scale) {
    uint64_t sizes = track == GROW_VALUES ? SMALL : SCALES[scale];
    uint64_t values = track == GROW_SIZES                 ? SMALL
                      : track == GROW_SIZES_OF_ANY_VALUES ? UINT64_MAX
                                                          : SCALES[scale];
    set_biases(schedule, sites_with(schedule, ROLE_VALUE), (Bias){AIM_ANYWHERE, values});
    set_biases(schedule, sites_with(schedule, ROLE_SIZE), (Bias){AIM_ANYWHERE, sizes});
    set_biases(schedule, sites_with(schedule, ROLE_CASES),
               (Bias){AIM_ANYWHERE, sizes > 25 ? 1 : FEW_CASES});
}

static Sites growing_sites(const Schedule *schedule, Track track) {
    return (track == GROW_VALUES ? 0 : sites_with(schedule, ROLE_SIZE)) |
           (track == GROW_BOTH || track == GROW_VALUES ? sites_with(schedule, ROLE_VALUE) : 0);
}

/* Whether a larger scale would let any of these sites go further than they may have gone yet. */
static bool can_grow(const Schedule *schedule, Sites sites, uint64_t reach) {
    for (size_t site = 0; site < layout_site_count(schedule->layout); site++) {
        Interval allowed = schedule->coverage->extents[site].allowed;
        if ((sites & site_bit(site)) && (uint64_t)allowed.high - (uint64_t)allowed.low > reach)
            return true;
    }
    return false;
}

static void try_step(Schedule *schedule, Track track, size_t scale, size_t until) {
    size_t repeats = 1 + schedule->count / 200;
    set_track(schedule, track, scale);
    for (size_t i = 0; i < repeats && goes_on(schedule, until); i++) {
        uint64_t seed = seed_for(seed_for(schedule->seed, scale * TRACK_COUNT + track), i);
        Attempt attempt = balancer_draw(&schedule->balancer, schedule->biases, seed, 2);
        if (!deliver(schedule, attempt, STAGE_RANDOM)) continue;
        Sites sites = growing_sites(schedule, track);
        if (track == GROW_SIZES_OF_ANY_VALUES) sites |= sites_with(schedule, ROLE_VALUE);
        schedule->too_large[schedule->too_large_count++] = sites;
        schedule->has_ended[track] = true;
        /* The tracks that are at least as large in every way would fail too. */
        if (track != GROW_SIZES_OF_ANY_VALUES) schedule->has_ended[GROW_BOTH] = true;

        schedule->has_ended[GROW_SIZES_OF_ANY_VALUES] = true;
        return;
    }
    schedule->reached[track] = scale + 1;
    schedule->has_ended[track] = !can_grow(schedule, growing_sites(schedule, track), SCALES[scale]);
}

static void try_growing(Schedule *schedule) {
    size_t until = schedule->count - schedule->count / 5;
    bool has_sizes = sites_with(schedule, ROLE_SIZE);
    static const Track order[] = {GROW_SIZES, GROW_VALUES, GROW_BOTH, GROW_SIZES_OF_ANY_VALUES};
    for (size_t scale = 0; scale < SCALE_COUNT; scale++)
        for (size_t i = 0; i < TRACK_COUNT && goes_on(schedule, until); i++)
            if (!schedule->has_ended[order[i]] && (has_sizes || order[i] == GROW_VALUES))
                try_step(schedule, order[i], scale, until);
}

static void set_many_cases(Schedule *schedule, uint64_t values, uint64_t cases) {
    set_biases(schedule, sites_with(schedule, ROLE_VALUE), (Bias){AIM_ANYWHERE, values});
    set_biases(schedule, sites_with(schedule, ROLE_SIZE), (Bias){AIM_ANYWHERE, SMALL});
    set_biases(schedule, sites_with(schedule, ROLE_CASES), (Bias){AIM_HIGH, cases});
    if (values > LARGEST_EASY_VALUE)
        schedule->biases[layout_rounds_site(schedule->layout)].reach = HARD_ROUNDS;
}

/* One run of the solution then tries thousands of positions of each size. */
static void try_many_cases(Schedule *schedule) {
    if (!sites_with(schedule, ROLE_CASES)) return;
    size_t until = schedule->count - schedule->count / 5;
    for (size_t scale = 0; scale < schedule->reached[GROW_VALUES] && goes_on(schedule, until);
         scale++) {
        uint64_t values = SCALES[scale];
        set_many_cases(schedule, values, values < MANY_CASES / 10 ? 10 * values : MANY_CASES);
        uint64_t seed = seed_for(schedule->seed, (uint64_t)SCALE_COUNT * TRACK_COUNT + scale);
        if (deliver(schedule, balancer_draw(&schedule->balancer, schedule->biases, seed, 2),
                    STAGE_RANDOM))
            return;
    }
}

/* A track's last scales may be barely within reach, so they are not visited again. */
static void try_more_random(Schedule *schedule) {
    int64_t work_limit = (int64_t)schedule->count * WORK_FOR_A_TEST;
    int barren = 0, failures = 0;
    for (uint64_t round = 0; goes_on(schedule, SIZE_MAX); round++) {
        if (barren > BARREN_ROUNDS || failures > 1 || schedule->oracle->work > work_limit) return;
        Random random = {seed_for(~schedule->seed, round)};
        Track track = (Track)random_between(&random, 0, TRACK_COUNT - 1);
        if (!schedule->reached[track]) track = GROW_VALUES;
        int64_t last = (int64_t)schedule->reached[track] - 1;
        if (schedule->too_large_count) last -= last > 3 ? 2 : 1;
        if (track != GROW_VALUES && last > 5) last = 5;
        set_track(schedule, track, (size_t)random_between(&random, 0, last > 0 ? last : 0));
        uint64_t seed = random_bits(&random);
        Attempt attempt = balancer_draw(&schedule->balancer, schedule->biases, seed, 4);
        if (attempt == ATTEMPT_INVALID) attempt = balancer_vary(&schedule->balancer, seed);
        barren = attempt == ATTEMPT_INVALID ? barren + 1 : 0;
        failures += deliver(schedule, attempt, STAGE_RANDOM);
    }
}

/* ---- Limits ---- */

static const Bias LOWEST = {AIM_LOW, UINT64_MAX}, HIGHEST = {AIM_HIGH, UINT64_MAX},
                  ANY = {AIM_ANYWHERE, UINT64_MAX}, LITTLE = {AIM_ANYWHERE, SMALL};

/* Whether the biases stretch all the sites of an input that was out of reach, or with `any`
 * one. */
static bool is_like_failure(const Schedule *schedule, Sites stretched, bool any) {
    for (size_t i = 0; i < schedule->too_large_count; i++) {
        Sites failed = schedule->too_large[i];
        if (any ? failed & stretched : failed && !(failed & ~stretched)) return true;
    }
    return false;
}

static void try_biases(Schedule *schedule, Random *random) {
    uint64_t seed = random_bits(random);
    Sites stretched = 0;
    bool is_aimed = true;
    for (size_t site = 0; site < layout_site_count(schedule->layout); site++) {
        Bias bias = schedule->biases[site];
        Role role = layout_role(schedule->layout, site);
        if (role != ROLE_NONE && bias.reach > SMALL && bias.aim != AIM_LOW)
            stretched |= site_bit(site);
        if (role == ROLE_VALUE && bias.aim == AIM_ANYWHERE && bias.reach > SMALL) is_aimed = false;
    }
    bool is_wary = schedule->limit_failures >= LIMIT_FAILURES;
    if (!goes_on(schedule, SIZE_MAX) || is_like_failure(schedule, stretched, is_wary) ||
        schedule->limit_failures > LIMIT_FAILURES + 1)
        return;
    Attempt attempt = balancer_draw(&schedule->balancer, schedule->biases, seed, is_aimed ? 1 : 2);
    if (!deliver(schedule, attempt, STAGE_LIMITS)) return;
    schedule->limit_failures++;
    if (!is_wary) schedule->too_large[schedule->too_large_count++] = stretched;
}

static void try_roles(Schedule *schedule, Bias values, Bias sizes, Bias cases, Random *random) {
    set_biases(schedule, sites_with(schedule, ROLE_VALUE), values);
    set_biases(schedule, sites_with(schedule, ROLE_SIZE), sizes);
    set_biases(schedule, sites_with(schedule, ROLE_CASES), cases);
    try_biases(schedule, random);
}

static void try_limits(Schedule *schedule) {
    Random random = {schedule->seed};
    size_t site_count = layout_site_count(schedule->layout);
    for (size_t site = 0; site < site_count; site++) {
        if (layout_role(schedule->layout, site) == ROLE_NONE) continue;
        for (int end = 0; end < 2; end++) {
            set_biases(schedule, ~(Sites)0, LITTLE);
            set_biases(schedule, sites_with(schedule, ROLE_CASES), LOWEST);
            schedule->biases[site] = end ? LOWEST : HIGHEST;
            try_biases(schedule, &random);
        }
    }
    const Bias ends[] = {HIGHEST, ANY, LOWEST, LITTLE};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        try_roles(schedule, ends[i], LOWEST, LOWEST, &random);
        try_roles(schedule, ends[i], LITTLE, LITTLE, &random);
        try_roles(schedule, ends[i], HIGHEST, LOWEST, &random);
    }
    set_many_cases(schedule, UINT64_MAX, UINT64_MAX);
    try_biases(schedule, &random);
    for (int bits = 16; bits <= 32; bits *= 2) {
        Bias wrapping = {bits == 16 ? AIM_PAST_16_BITS : AIM_PAST_32_BITS, UINT64_MAX};
        if (!can_grow(schedule, sites_with(schedule, ROLE_VALUE), UINT64_C(1) << bits)) break;
        try_roles(schedule, wrapping, LOWEST, LOWEST, &random);
        try_roles(schedule, wrapping, LITTLE, LITTLE, &random);
    }
    for (size_t round = 0; round < schedule->count / 15; round++) {
        for (size_t site = 0; site < site_count; site++)
            schedule->biases[site] = ends[random_between(&random, 0, COUNT_OF(ends) - 1)];
        set_biases(schedule, sites_with(schedule, ROLE_CASES), round % 2 ? LOWEST : LITTLE);
        if (schedule->oracle->work < (int64_t)schedule->count * WORK_FOR_A_TEST)
            try_biases(schedule, &random);
    }
}

/* ---- Inputs that are sought ---- */

static bool take_quarry(void *user, Trial *trial) {
    Schedule *schedule = user;
    coverage_add(schedule->coverage, trial, STAGE_SOUGHT);
    schedule->is_stopped = !schedule->visit(schedule->user, trial, STAGE_SOUGHT);
    return !schedule->is_stopped;
}

static void try_hunting(Schedule *schedule, size_t count) {
    Hunt hunt = {schedule->oracle,
                 schedule->seed,
                 count,
                 NOTHING,
                 1,
                 &schedule->balancer.last_valid.transcript,
                 take_quarry,
                 schedule};
    for (size_t site = 0; site < layout_rounds_site(schedule->layout); site++) {
        const Stretch *own = &schedule->coverage->extents[site];
        Role role = layout_role(schedule->layout, site);
        if (own->is_seen && role == ROLE_VALUE)
            hunt.values = interval_hull(hunt.values, own->allowed);
        if (own->is_seen && role == ROLE_SIZE)
            hunt.size = greater(hunt.size, lesser(own->allowed.high, CHOICE_LIMIT));
    }
    hunt_run(&hunt);
}

static void fail_without_inputs(const Schedule *schedule) {
    const char *obstacle = maker_obstacle(schedule->oracle->maker);
    if (schedule->coverage->skipped)
        context_fail(schedule->oracle->caller, ZM_LIMIT,
                     "even the smallest inputs are out of the solver's reach; try a copy of the "
                     "rules whose judge block allows smaller ones");
    else
        context_fail(schedule->oracle->caller, ZM_UNKNOWN,
                     "found no valid input: %s; try stating the constraints in the `read`, with "
                     "its ranges, `distinct`, `sorted`, `tree` or `total`",
                     *obstacle ? obstacle : "the constraints of a `read` could not be met");
}

bool schedule_run(Oracle *oracle, uint64_t seed, size_t count, Zeal zeal, Coverage *coverage,
                  TrialVisitor *visit, void *user) {
    Context *context = oracle->caller;
    Schedule schedule = {oracle,       &oracle->layout,
                         coverage,     visit,
                         user,         seed,
                         count,        coverage_count(coverage),
                         .zeal = zeal, .balancer = {.oracle = oracle}};
    schedule.biases = memory_new(context, layout_site_count(schedule.layout), sizeof(Bias));
    /* The drawn inputs leave a share for those that are sought. */
    size_t share = zeal == SEEK_FAILURES ? count / 3 : 0;
    if (schedule.biases) try_tiny(&schedule, count - share);
    if (goes_on(&schedule, SIZE_MAX)) {
        schedule.count -= share;
        try_growing(&schedule);
        try_many_cases(&schedule);
        try_limits(&schedule);
        schedule.count += share;
        if (share && goes_on(&schedule, SIZE_MAX)) try_hunting(&schedule, share);
        try_more_random(&schedule);
    }
    if (!coverage_count(coverage)) fail_without_inputs(&schedule);
    balancer_free(&schedule.balancer);
    memory_free(context, schedule.biases);
    return context_ok(context);
}
