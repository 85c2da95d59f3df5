/* Takes a table's cells from each line as the sweep passes, so that no line need be kept. */
#include "engine/job_shape.h"
#include "engine/lattice/kernels.h"
#include "engine/lattice/lattice.h"

typedef struct {
    Context *context;
    const Lattice *lattice;
    const LatticeMethod *method;
    const Layers *layers;
    Request *request;
    Linears asked;
    uint64_t *counts; /* of each Grundy value; or of losses, then of wins */
    /* A cell's index is a linear form of its coordinates; its terms may wrap around. */
    size_t index_at_zero, index_of[STATE_LIMIT];
} Harvest;

int64_t lattice_cell(const LatticeMethod *method, const void *cells, size_t place) {
    if (method == &grundy_method) return (int64_t)((const uint32_t *)cells)[place] - 1;
    return ((const uint64_t *)cells)[place / 64] >> place % 64 & 1 ? ZM_LOSS : ZM_WIN;
}

static void count_outcomes(Harvest *harvest, const uint64_t *words, size_t first, size_t last) {
    CountBits *count = SIMD_PICK(harvest->context, count_bits);
    uint64_t before = words[first / 64] & ~(UINT64_MAX << first % 64);
    uint64_t after = words[last / 64] >> last % 64 >> 1;
    uint64_t losses = count(words + first / 64, last / 64 - first / 64 + 1);
    if (before | after) losses -= count((uint64_t[]){before, after}, 2);
    harvest->counts[0] += losses;
    harvest->counts[1] += last - first + 1 - losses;
}

static bool take_line(void *user, const Line *line, const void *cells) {
    Harvest *harvest = user;
    Interval asked = line_meeting(harvest->lattice, line, harvest->asked);
    if (interval_is_empty(asked)) return true;
    size_t first = layers_place(harvest->layers, asked.low),
           last = layers_place(harvest->layers, asked.high);
    int64_t *values = harvest->request->values;
    if (values) {
        size_t inner = lattice_inner(harvest->lattice), stride = harvest->index_of[inner];
        size_t index = harvest->index_at_zero + stride * (size_t)asked.low;
        for (size_t i = 0; i < inner; i++) index += harvest->index_of[i] * (size_t)line->at[i];
        for (size_t place = first; place <= last; place++, index += stride)
            values[index] = lattice_cell(harvest->method, cells, place);
        return context_tick(harvest->context, 4 * (asked.high - asked.low));
    }
    if (harvest->method == &outcome_method)
        count_outcomes(harvest, cells, first, last);
    else
        for (size_t place = first; place <= last; place++)
            harvest->counts[((const uint32_t *)cells)[place] - 1]++;
    return true;
}

static void find_index(Harvest *harvest) {
    const Request *request = harvest->request;
    for (size_t a = 0; a < request->axis_count; a++) {
        const Axis *axis = &request->axes[a];
        const Linear *variable = &harvest->lattice->state[axis->variable->index];
        harvest->index_at_zero -= axis->stride * (size_t)axis->low;
        for (size_t i = 0; i < STATE_LIMIT; i++)
            harvest->index_of[i] += axis->stride * (size_t)variable->of[i];
    }
}

Verdict lattice_table(Job *job, const Lattice *lattice, const LatticeMethod *method,
                      const Layers *layers, const Hull *asked, Request *request) {
    Context *context = job->context;
    Linear room[2 * STATE_LIMIT];
    Harvest harvest = {.context = context,
                       .lattice = lattice,
                       .method = method,
                       .layers = layers,
                       .request = request,
                       .asked = shape_box(job_shape(job), asked->of, room)};
    if (!lattice_convert(lattice, room, harvest.asked.count))
        return job_decline(job, 0, "a number is too large");
    find_index(&harvest);
    bool is_grundy = method == &grundy_method;
    size_t kinds = is_grundy ? lattice->steps.count + lattice->longest_rays + 1 : 2;
    harvest.counts = memory_new(context, kinds, sizeof *harvest.counts);
    bool ok = harvest.counts && method->sweep(context, lattice, layers, take_line, &harvest);
    for (size_t i = 0; ok && !request->values && i < kinds; i++)
        ok = tally_add(context, request->tally,
                       is_grundy ? (int64_t)i
                       : i       ? ZM_WIN
                                 : ZM_LOSS,
                       harvest.counts[i]);
    memory_free(context, harvest.counts);
    return ok ? ANSWERED : FAILED;
}
