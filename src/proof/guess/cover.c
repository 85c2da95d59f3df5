/* A greedy cover by conjunctions. Each grows by the test with the best information gain for its
 * cost, from a few different first tests; then each of its tests in turn is dropped or replaced. */
#include "proof/guess/cover.h"

#include <math.h>

enum { DEPTH = 6, CLAUSE_LIMIT = 40, STARTS = 4, REFINEMENTS = 2 };

/* An atom's number times two, plus one if it is negated. */
typedef size_t Literal;

typedef struct {
    Literal at[DEPTH];
    size_t count;
    double merit; /* wanted cells for each token; 0 for none */
} Clause;

typedef struct {
    Clause at[CLAUSE_LIMIT];
    size_t count;
    int cost;
} Cover;

typedef struct {
    const Fit *fit;
    Context *context;
    Bits wanted, banned; /* `wanted` shrinks as clauses are found */
    int *hits, *misses;  /* for each atom */
    float logarithm[FIT_LIMIT + 1];
} Search;

/* The most promising next tests, best first, and the best test that leaves no banned cell. */
typedef struct {
    Literal next[STARTS];
    float gain[STARTS];
    Clause finished;
} Options;

static int clause_cost(const Fit *fit, const Clause *clause) {
    int cost = 0;
    for (size_t i = 0; i < clause->count; i++) cost += fit->atoms.at[clause->at[i] / 2].cost + 1;
    return cost;
}

static Bits within(const Fit *fit, Bits cells, const Clause *clause) {
    for (size_t i = 0; i < clause->count; i++)
        cells = bits_and(cells, &fit->holds.at[clause->at[i] / 2], clause->at[i] % 2);
    return cells;
}

static int count_within(const Fit *fit, const Bits *cells, const Clause *clause) {
    Bits inside = within(fit, *cells, clause);
    return bits_count(&inside);
}

/* Cells matter more than tokens, since a smaller clause leaves scraps that cost clauses too. */
static double merit_of(int hits, int cost) {
    return hits / (cost + 12.0);
}

static void offer(Options *options, Literal literal, float gain) {
    size_t at = STARTS - 1;
    for (; at && options->gain[at - 1] < gain; at--) {
        options->gain[at] = options->gain[at - 1];
        options->next[at] = options->next[at - 1];
    }
    options->gain[at] = gain;
    options->next[at] = literal;
}

static Options look_ahead(Search *search, const Clause *clause) {
    const Fit *fit = search->fit;
    Options options = {0};
    if (!context_tick(search->context, 40 * (int64_t)fit->atoms.count)) return options;
    Bits wanted = within(fit, search->wanted, clause), banned = within(fit, search->banned, clause);
    OverlapKernel *kernel = SIMD_PICK(search->context, count_overlaps);
    kernel(fit->holds.at, fit->holds.count, &wanted, &banned, search->hits, search->misses);
    int all_hits = bits_count(&wanted), all_misses = bits_count(&banned),
        cost = clause_cost(fit, clause);
    const float *logarithm = search->logarithm;
    float purity = logarithm[all_hits] - logarithm[all_hits + all_misses];
    for (Literal literal = 0; literal < 2 * fit->atoms.count; literal++) {
        int hits = search->hits[literal / 2], misses = search->misses[literal / 2];
        if (literal % 2) {
            hits = all_hits - hits;
            misses = all_misses - misses;
        }
        if (!hits) continue;
        int own = fit->atoms.at[literal / 2].cost + 1;
        if (misses) {
            float gain = (float)hits * (logarithm[hits] - logarithm[hits + misses] - purity) /
                         (float)(own + 12);
            if (gain > options.gain[STARTS - 1]) offer(&options, literal, gain);
        } else if (merit_of(hits, cost + own) > options.finished.merit) {
            options.finished = *clause;
            options.finished.at[options.finished.count++] = literal;
            options.finished.merit = merit_of(hits, cost + own);
        }
    }
    return options;
}

static Clause without(Clause clause, size_t index) {
    for (clause.count--; index < clause.count; index++) clause.at[index] = clause.at[index + 1];
    return clause;
}

static void refine(Search *search, Clause *clause) {
    const Fit *fit = search->fit;
    bool has_changed = true;
    for (int round = 0; round < REFINEMENTS && has_changed; round++) {
        has_changed = false;
        for (size_t i = 0; i < clause->count && clause->count > 1; i++) {
            Clause other = without(*clause, i);
            if (count_within(fit, &search->banned, &other) == 0) {
                other.merit =
                    merit_of(count_within(fit, &search->wanted, &other), clause_cost(fit, &other));
            } else {
                other = look_ahead(search, &other).finished;
            }
            if (other.merit <= clause->merit) continue;
            *clause = other;
            has_changed = true;
        }
    }
}

static Clause best_clause(Search *search) {
    Options first = look_ahead(search, &(Clause){0});
    Clause best = first.finished;
    for (size_t start = 0; start < STARTS && first.gain[start] > 0; start++) {
        Clause clause = {.at = {first.next[start]}, .count = 1}, found = {0};
        while (clause.count < DEPTH) {
            double bound = merit_of(count_within(search->fit, &search->wanted, &clause),
                                    clause_cost(search->fit, &clause) + 4);
            if (bound <= found.merit) break;
            Options options = look_ahead(search, &clause);
            if (options.finished.merit > found.merit) found = options.finished;
            if (!(options.gain[0] > 0)) break;
            clause.at[clause.count++] = options.next[0];
        }
        if (found.merit > 0.7 * best.merit) refine(search, &found);
        if (found.merit > best.merit) best = found;
    }
    return best;
}

static Bits covered_by(const Fit *fit, const Cover *cover, size_t except) {
    Bits cells = {0};
    for (size_t i = 0; i < cover->count; i++)
        if (i != except) cells = bits_or(within(fit, fit->all, &cover->at[i]), &cells);
    return cells;
}

/* Fits each clause again to the cells that only it covers, or drops it if there are none. */
static void tidy(Search *search, const Bits *wanted, Cover *cover) {
    const Fit *fit = search->fit;
    cover->cost = 0;
    for (size_t i = cover->count; i--;) {
        Bits others = covered_by(fit, cover, i);
        search->wanted = bits_and(*wanted, &others, true);
        int needed = bits_count(&search->wanted);
        if (!needed) {
            memmove(&cover->at[i], &cover->at[i + 1], (--cover->count - i) * sizeof *cover->at);
            continue;
        }
        Clause clause = cover->at[i];
        clause.merit = merit_of(needed, clause_cost(fit, &clause));
        if (cover->count > 1) refine(search, &clause);
        if (count_within(fit, &search->wanted, &clause) == needed) cover->at[i] = clause;
        cover->cost += clause_cost(fit, &cover->at[i]);
    }
}

static bool find_cover(Search *search, const Bits *wanted, const Bits *banned, int most,
                       Cover *cover) {
    *cover = (Cover){0};
    search->wanted = *wanted;
    search->banned = *banned;
    while (bits_count(&search->wanted)) {
        if (cover->count == CLAUSE_LIMIT || cover->cost > most) return false;
        Clause clause = best_clause(search);
        if (!clause.count) return false;
        cover->at[cover->count++] = clause;
        cover->cost += clause_cost(search->fit, &clause);
        Bits covered = within(search->fit, search->wanted, &clause);
        search->wanted = bits_and(search->wanted, &covered, true);
    }
    tidy(search, wanted, cover);
    return cover->cost <= most;
}

/* Tests on earlier variables come first. */
static void order_tests(const Fit *fit, Clause *clause) {
    for (size_t i = 1; i < clause->count; i++)
        for (size_t j = i; j; j--) {
            const Feature *a = fit->atoms.at[clause->at[j - 1] / 2].feature;
            const Feature *b = fit->atoms.at[clause->at[j] / 2].feature;
            if (a <= b) break;
            SWAP(clause->at[j], clause->at[j - 1]);
        }
}

/* A cover of the banned cells is written negated, by De Morgan's laws. */
static void write_cover(const Fit *fit, Cover *cover, bool is_negated, Text *text) {
    const Model *model = fit->sample->model;
    Context *context = model_context(model);
    for (size_t i = 0; i < cover->count; i++) {
        Clause *clause = &cover->at[i];
        bool is_grouped = cover->count > 1 && clause->count > 1;
        order_tests(fit, clause);
        text_add(context, text, "%s%s",
                 !i           ? ""
                 : is_negated ? " and "
                              : " or ",
                 is_grouped ? "(" : "");
        for (size_t j = 0; j < clause->count; j++) {
            if (j) text_add(context, text, is_negated ? " or " : " and ");
            atom_write(model, &fit->atoms.at[clause->at[j] / 2],
                       (clause->at[j] % 2 == 1) != is_negated, text);
        }
        if (is_grouped) text_add(context, text, ")");
    }
}

int fit_separate(const Fit *fit, const Bits *wanted, const Bits *banned, int most, Text *text,
                 Bits *holds) {
    Context *context = model_context(fit->sample->model);
    if (!bits_count(wanted) || !bits_count(banned)) {
        *holds = bits_count(wanted) ? fit->all : (Bits){0};
        return text_add(context, text, bits_count(wanted) ? "true" : "false");
    }
    Search search = {.fit = fit, .context = context};
    search.hits = memory_new(context, 2 * fit->atoms.count, sizeof *search.hits);
    if (!search.hits) return 0;
    search.misses = search.hits + fit->atoms.count;
    for (size_t i = 1; i <= FIT_LIMIT; i++) search.logarithm[i] = logf((float)i);
    Cover direct, negated;
    bool has_direct = find_cover(&search, wanted, banned, most, &direct);
    bool has_negated =
        find_cover(&search, banned, wanted, has_direct ? direct.cost - 1 : most, &negated);
    memory_free(context, search.hits);
    if (!has_direct && !has_negated) return 0;
    Cover *cover = has_negated ? &negated : &direct;
    Bits covered = covered_by(fit, cover, SIZE_MAX);
    *holds = bits_and(fit->all, &covered, has_negated);
    write_cover(fit, cover, has_negated, text);
    return context_ok(context) ? cover->cost : 0;
}
