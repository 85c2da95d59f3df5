#include "judge/campaign.h"

#include "judge/odometer.h"
#include "judge/supply.h"

/* The reach of sizes and values as random inputs grow. */
static const uint64_t SCALES[] = {3,    6,     12,     25,      60,         200,
                                  1000, 10000, 100000, 1000000, 1000000000, UINT64_MAX};

enum {
    SCALE_COUNT = COUNT_OF(SCALES),
    SMALL = 3,              /* the reach of what is not being stretched */
    TINY_PATIENCE = 600000, /* see Odometer */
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
    bool is_stopped;

    Supply supply;
    Dial *dials;
    size_t reached[TRACK_COUNT]; /* how many scales were within reach */
    bool has_ended[TRACK_COUNT];
    Sites too_large[TRACK_COUNT + LIMIT_FAILURES];
    size_t too_large_count, limit_failures;
} Campaign;

static bool goes_on(const Campaign *campaign, size_t until) {
    return !campaign->is_stopped && context_ok(campaign->oracle->caller) &&
           coverage_count(campaign->coverage) < (until < campaign->count ? until : campaign->count);
}

/* Acts on an attempt to make the supply's trial, and tells whether it was too hard. */
static bool deliver(Campaign *campaign, Attempt attempt, Stage stage) {
    Oracle *oracle = campaign->oracle;
    Trial *trial = &campaign->supply.trial;
    if (attempt == ATTEMPT_DONE) {
        coverage_add(campaign->coverage, &trial->sample, stage);
        oracle->caller->fraction =
            (double)coverage_count(campaign->coverage) / (double)campaign->count;
        campaign->is_stopped = !oracle_note_tried(oracle, &trial->sample) ||
                               !campaign->visit(campaign->user, trial, stage) ||
                               !supply_accept(&campaign->supply);
    }
    if (attempt != ATTEMPT_OUT_OF_REACH && attempt != ATTEMPT_FAULTY) return false;
    oracle_note_tried(oracle, &trial->sample);
    coverage_skip(campaign->coverage, &trial->sample,
                  attempt == ATTEMPT_FAULTY ? oracle->fault : NULL);
    return true;
}

/* ---- The tiniest inputs ---- */

/* Whether there are so few inputs that all can be tried. */
static bool has_few_inputs(Campaign *campaign) {
    Oracle *oracle = campaign->oracle;
    Odometer odometer = {oracle, .patience = TINY_PATIENCE / 10 + 20 * (int64_t)campaign->count};
    size_t count = 0;
    while (count <= campaign->count &&
           odometer_next(&odometer, &campaign->supply.trial.sample) == ATTEMPT_DONE)
        count++;
    memory_free(oracle->caller, odometer.sequence.at);
    return odometer.is_complete;
}

static void try_tiny(Campaign *campaign) {
    Oracle *oracle = campaign->oracle;
    Trial *trial = &campaign->supply.trial;
    size_t until = has_few_inputs(campaign) ? campaign->count : (campaign->count + 2) / 3;
    Odometer odometer = {oracle, .patience = TINY_PATIENCE + 100 * (int64_t)campaign->count};
    while (!campaign->is_stopped && campaign->coverage->skipped < 2) {
        Attempt attempt = odometer_next(&odometer, &trial->sample);
        if (attempt == ATTEMPT_INVALID || attempt == ATTEMPT_STOPPED) break;
        if (attempt == ATTEMPT_DONE && oracle_has_tried(oracle, &trial->sample)) continue;
        if (!goes_on(campaign, until)) break;
        if (attempt == ATTEMPT_DONE)
            attempt = oracle_answer(oracle, &trial->sample, &trial->expected);
        if (attempt == ATTEMPT_FAULTY)
            context_fail(oracle->caller, ZM_INVALID,
                         "%.1500s\nThe judge block allows the input that led to this:\n%.300s",
                         oracle->fault, text_string(&trial->sample.text));
        deliver(campaign, attempt, STAGE_TINY);
    }
    campaign->coverage->is_exhaustive =
        odometer.is_complete && !campaign->coverage->skipped && !maker_has_narrowed(oracle->maker);
    campaign->is_stopped |= odometer.is_complete;
    memory_free(oracle->caller, odometer.sequence.at);
}

/* ---- Growing random inputs ---- */

static Sites site_bit(size_t site) {
    return (Sites)1 << site % 64;
}

static Sites sites_with(const Campaign *campaign, Role role) {
    Sites sites = 0;
    for (size_t site = 0; site < layout_site_count(campaign->layout); site++)
        if (layout_role(campaign->layout, site) == role) sites |= site_bit(site);
    return sites;
}

static void set_dials(Campaign *campaign, Sites sites, Dial dial) {
    for (size_t site = 0; site < layout_site_count(campaign->layout); site++)
        if (sites & site_bit(site)) campaign->dials[site] = dial;
}

static void set_track(Campaign *campaign, Track track, size_t scale) {
    uint64_t sizes = track == GROW_VALUES ? SMALL : SCALES[scale];
    uint64_t values = track == GROW_SIZES                 ? SMALL
                      : track == GROW_SIZES_OF_ANY_VALUES ? UINT64_MAX
                                                          : SCALES[scale];
    set_dials(campaign, sites_with(campaign, ROLE_VALUE), (Dial){AIM_ANYWHERE, values});
    set_dials(campaign, sites_with(campaign, ROLE_SIZE), (Dial){AIM_ANYWHERE, sizes});
    set_dials(campaign, sites_with(campaign, ROLE_CASES),
              (Dial){AIM_ANYWHERE, sizes > 25 ? 1 : FEW_CASES});
}

static Sites growing_sites(const Campaign *campaign, Track track) {
    return (track == GROW_VALUES ? 0 : sites_with(campaign, ROLE_SIZE)) |
           (track == GROW_BOTH || track == GROW_VALUES ? sites_with(campaign, ROLE_VALUE) : 0);
}

/* Whether a larger scale would let any of these sites go further than they may have gone yet. */
static bool can_grow(const Campaign *campaign, Sites sites, uint64_t reach) {
    for (size_t site = 0; site < layout_site_count(campaign->layout); site++) {
        Interval allowed = campaign->coverage->extents[site].allowed;
        if ((sites & site_bit(site)) && (uint64_t)allowed.high - (uint64_t)allowed.low > reach)
            return true;
    }
    return false;
}

static void try_step(Campaign *campaign, Track track, size_t scale, size_t until) {
    size_t repeats = 1 + campaign->count / 200;
    set_track(campaign, track, scale);
    for (size_t i = 0; i < repeats && goes_on(campaign, until); i++) {
        uint64_t seed = seed_for(seed_for(campaign->seed, scale * TRACK_COUNT + track), i);
        Attempt attempt = supply_draw(&campaign->supply, campaign->dials, seed, 2);
        if (!deliver(campaign, attempt, STAGE_RANDOM)) continue;
        Sites sites = growing_sites(campaign, track);
        if (track == GROW_SIZES_OF_ANY_VALUES) sites |= sites_with(campaign, ROLE_VALUE);
        campaign->too_large[campaign->too_large_count++] = sites;
        campaign->has_ended[track] = true;
        /* The tracks that are at least as large in every way would fail too. */
        if (track != GROW_SIZES_OF_ANY_VALUES) campaign->has_ended[GROW_BOTH] = true;

        campaign->has_ended[GROW_SIZES_OF_ANY_VALUES] = true;
        return;
    }
    campaign->reached[track] = scale + 1;
    campaign->has_ended[track] = !can_grow(campaign, growing_sites(campaign, track), SCALES[scale]);
}

static void try_growing(Campaign *campaign) {
    size_t until = campaign->count - campaign->count / 5;
    bool has_sizes = sites_with(campaign, ROLE_SIZE);
    static const Track order[] = {GROW_SIZES, GROW_VALUES, GROW_BOTH, GROW_SIZES_OF_ANY_VALUES};
    for (size_t scale = 0; scale < SCALE_COUNT; scale++)
        for (size_t i = 0; i < TRACK_COUNT && goes_on(campaign, until); i++)
            if (!campaign->has_ended[order[i]] && (has_sizes || order[i] == GROW_VALUES))
                try_step(campaign, order[i], scale, until);
}

static void set_many_cases(Campaign *campaign, uint64_t values, uint64_t cases) {
    set_dials(campaign, sites_with(campaign, ROLE_VALUE), (Dial){AIM_ANYWHERE, values});
    set_dials(campaign, sites_with(campaign, ROLE_SIZE), (Dial){AIM_ANYWHERE, SMALL});
    set_dials(campaign, sites_with(campaign, ROLE_CASES), (Dial){AIM_HIGH, cases});
    if (values > LARGEST_EASY_VALUE)
        campaign->dials[layout_rounds_site(campaign->layout)].reach = HARD_ROUNDS;
}

/* One run of the solution then tries thousands of positions of each size. */
static void try_many_cases(Campaign *campaign) {
    if (!sites_with(campaign, ROLE_CASES)) return;
    size_t until = campaign->count - campaign->count / 5;
    for (size_t scale = 0; scale < campaign->reached[GROW_VALUES] && goes_on(campaign, until);
         scale++) {
        uint64_t values = SCALES[scale];
        set_many_cases(campaign, values, values < MANY_CASES / 10 ? 10 * values : MANY_CASES);
        uint64_t seed = seed_for(campaign->seed, (uint64_t)SCALE_COUNT * TRACK_COUNT + scale);
        if (deliver(campaign, supply_draw(&campaign->supply, campaign->dials, seed, 2),
                    STAGE_RANDOM))
            return;
    }
}

/* A track's last scales may be barely within reach, so they are not visited again. */
static void try_more_random(Campaign *campaign) {
    int64_t work_limit = (int64_t)campaign->count * WORK_FOR_A_TEST;
    int barren = 0, failures = 0;
    for (uint64_t round = 0; goes_on(campaign, SIZE_MAX); round++) {
        if (barren > BARREN_ROUNDS || failures > 1 || campaign->oracle->work > work_limit) return;
        Random random = {seed_for(~campaign->seed, round)};
        Track track = (Track)random_between(&random, 0, TRACK_COUNT - 1);
        if (!campaign->reached[track]) track = GROW_VALUES;
        int64_t last = (int64_t)campaign->reached[track] - 1;
        if (campaign->too_large_count) last -= last > 3 ? 2 : 1;
        if (track != GROW_VALUES && last > 5) last = 5;
        set_track(campaign, track, (size_t)random_between(&random, 0, last > 0 ? last : 0));
        uint64_t seed = random_bits(&random);
        Attempt attempt = supply_draw(&campaign->supply, campaign->dials, seed, 4);
        if (attempt == ATTEMPT_INVALID) attempt = supply_vary(&campaign->supply, seed);
        barren = attempt == ATTEMPT_INVALID ? barren + 1 : 0;
        failures += deliver(campaign, attempt, STAGE_RANDOM);
    }
}

/* ---- Limits ---- */

static const Dial LOWEST = {AIM_LOW, UINT64_MAX}, HIGHEST = {AIM_HIGH, UINT64_MAX},
                  ANY = {AIM_ANYWHERE, UINT64_MAX}, LITTLE = {AIM_ANYWHERE, SMALL};

/* Whether the dials stretch all the sites of an input that was out of reach, or with `any` one. */
static bool is_like_failure(const Campaign *campaign, Sites stretched, bool any) {
    for (size_t i = 0; i < campaign->too_large_count; i++) {
        Sites failed = campaign->too_large[i];
        if (any ? failed & stretched : failed && !(failed & ~stretched)) return true;
    }
    return false;
}

static void try_dials(Campaign *campaign, Random *random) {
    uint64_t seed = random_bits(random);
    Sites stretched = 0;
    bool is_aimed = true;
    for (size_t site = 0; site < layout_site_count(campaign->layout); site++) {
        Dial dial = campaign->dials[site];
        Role role = layout_role(campaign->layout, site);
        if (role != ROLE_NONE && dial.reach > SMALL && dial.aim != AIM_LOW)
            stretched |= site_bit(site);
        if (role == ROLE_VALUE && dial.aim == AIM_ANYWHERE && dial.reach > SMALL) is_aimed = false;
    }
    bool is_wary = campaign->limit_failures >= LIMIT_FAILURES;
    if (!goes_on(campaign, SIZE_MAX) || is_like_failure(campaign, stretched, is_wary) ||
        campaign->limit_failures > LIMIT_FAILURES + 1)
        return;
    Attempt attempt = supply_draw(&campaign->supply, campaign->dials, seed, is_aimed ? 1 : 2);
    if (!deliver(campaign, attempt, STAGE_LIMITS)) return;
    campaign->limit_failures++;
    if (!is_wary) campaign->too_large[campaign->too_large_count++] = stretched;
}

static void try_roles(Campaign *campaign, Dial values, Dial sizes, Dial cases, Random *random) {
    set_dials(campaign, sites_with(campaign, ROLE_VALUE), values);
    set_dials(campaign, sites_with(campaign, ROLE_SIZE), sizes);
    set_dials(campaign, sites_with(campaign, ROLE_CASES), cases);
    try_dials(campaign, random);
}

static void try_limits(Campaign *campaign) {
    Random random = {campaign->seed};
    size_t site_count = layout_site_count(campaign->layout);
    for (size_t site = 0; site < site_count; site++) {
        if (layout_role(campaign->layout, site) == ROLE_NONE) continue;
        for (int end = 0; end < 2; end++) {
            set_dials(campaign, ~(Sites)0, LITTLE);
            set_dials(campaign, sites_with(campaign, ROLE_CASES), LOWEST);
            campaign->dials[site] = end ? LOWEST : HIGHEST;
            try_dials(campaign, &random);
        }
    }
    const Dial ends[] = {HIGHEST, ANY, LOWEST, LITTLE};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        try_roles(campaign, ends[i], LOWEST, LOWEST, &random);
        try_roles(campaign, ends[i], LITTLE, LITTLE, &random);
        try_roles(campaign, ends[i], HIGHEST, LOWEST, &random);
    }
    set_many_cases(campaign, UINT64_MAX, UINT64_MAX);
    try_dials(campaign, &random);
    for (int bits = 16; bits <= 32; bits *= 2) {
        Dial wrapping = {bits == 16 ? AIM_PAST_16_BITS : AIM_PAST_32_BITS, UINT64_MAX};
        if (!can_grow(campaign, sites_with(campaign, ROLE_VALUE), UINT64_C(1) << bits)) break;
        try_roles(campaign, wrapping, LOWEST, LOWEST, &random);
        try_roles(campaign, wrapping, LITTLE, LITTLE, &random);
    }
    for (size_t round = 0; round < campaign->count / 15; round++) {
        for (size_t site = 0; site < site_count; site++)
            campaign->dials[site] = ends[random_between(&random, 0, COUNT_OF(ends) - 1)];
        set_dials(campaign, sites_with(campaign, ROLE_CASES), round % 2 ? LOWEST : LITTLE);
        if (campaign->oracle->work < (int64_t)campaign->count * WORK_FOR_A_TEST)
            try_dials(campaign, &random);
    }
}

static void fail_without_inputs(const Campaign *campaign) {
    const char *obstacle = maker_obstacle(campaign->oracle->maker);
    if (campaign->coverage->skipped)
        context_fail(campaign->oracle->caller, ZM_LIMIT,
                     "even the smallest inputs are out of the solver's reach; try a copy of the "
                     "rules whose judge block allows smaller ones");
    else
        context_fail(campaign->oracle->caller, ZM_UNKNOWN,
                     "found no valid input: %s; try stating the constraints in the `read`, with "
                     "its ranges, `distinct`, `sorted`, `tree` or `total`",
                     *obstacle ? obstacle : "the constraints of a `read` could not be met");
}

bool campaign_run(Oracle *oracle, uint64_t seed, size_t count, Coverage *coverage,
                  TrialVisitor *visit, void *user) {
    Context *context = oracle->caller;
    Campaign campaign = {
        oracle, &oracle->layout, coverage, visit, user, seed, count, .supply = {.oracle = oracle}};
    campaign.dials = memory_new(context, layout_site_count(campaign.layout), sizeof(Dial));
    if (campaign.dials) try_tiny(&campaign);
    if (goes_on(&campaign, SIZE_MAX)) {
        try_growing(&campaign);
        try_many_cases(&campaign);
        try_limits(&campaign);
        try_more_random(&campaign);
    }
    if (!coverage_count(coverage)) fail_without_inputs(&campaign);
    supply_free(&campaign.supply);
    memory_free(context, campaign.dials);
    return context_ok(context);
}
