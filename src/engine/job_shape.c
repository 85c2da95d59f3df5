#include "engine/job_shape.h"

static const char SHAPE_KEY;

static void discard_shape(Context *context, void *shape) {
    shape_free(context, shape);
}

const Shape *job_shape(Job *job) {
    Shape *shape = shelf_get(&job->shelf, &SHAPE_KEY);
    if (!shape) {
        shape = shape_new(job->context, job->rules, job->machine);
        if (!shape || !shelf_put(job->context, &job->shelf, &SHAPE_KEY, shape, discard_shape))
            return NULL;
    }
    if (!shape->misfit) return shape;
    job_decline(job, shape->misfit_line, "%s", shape->misfit);
    return NULL;
}
