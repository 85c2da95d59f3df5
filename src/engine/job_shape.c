#include "engine/job_shape.h"

const Shape *job_shape(Job *job) {
    if (!job->shape) job->shape = shape_new(job->context, job->rules, job->machine);
    if (!job->shape || !job->shape->misfit) return job->shape;
    job_decline(job, job->shape->misfit_line, "%s", job->shape->misfit);
    return NULL;
}

bool job_is_impartial(Job *job) {
    if (job->shape->is_partisan)
        job_decline(job, job->rules->partisan_at.line, "the rules are partisan");
    return !job->shape->is_partisan;
}
