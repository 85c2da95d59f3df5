/* What the computer offers this process. */
#pragma once

#include "base/context.h"

/* The widest vector path that the processor has and $ZERMELO_ISA allows. */
Isa host_isa(void);
int host_cores(void);
/* The size of the running thread's stack, or 0 if it is unknown. */
size_t host_stack(uintptr_t *lowest);
/* Physical memory, or less if a resource limit or the control group says so. */
size_t host_memory(void);
/* The lowest limit of a process's control group and its ancestors, or SIZE_MAX. The files are
 * its `cgroup` and `mountinfo` in /proc. */
size_t host_group_memory(const char *groups_path, const char *mounts_path);
/* Whether so much more memory could be had just now. */
bool host_would_give(size_t bytes);
