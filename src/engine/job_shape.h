/* The normal form of a job's rules, made once and shared by the engines. */
#ifndef ZERMELO_ENGINE_JOB_SHAPE_H
#define ZERMELO_ENGINE_JOB_SHAPE_H

#include "engine/engine.h"
#include "shape/shape.h"

/* NULL, after job_decline or a failure, unless the rules fit. It lives as long as the job. */
const Shape *job_shape(Job *job);
/* Declines unless both players have the same options. The job has its shape. */
bool job_is_impartial(Job *job);

#endif
