#include "os/host.h"

#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Keep in step with the flags in cmake/Simd.cmake. */
static Isa processor_isa(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return ISA_PORTABLE;
#ifdef ZERMELO_EMULATE_AVX512
    return ISA_AVX512;
#endif
    bool has_avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl");
    return has_avx512 ? ISA_AVX512 : ISA_AVX2;
#else
    return ISA_PORTABLE;
#endif
}

Isa host_isa(void) {
    Isa isa = processor_isa();
    const char *cap = getenv("ZERMELO_ISA");
    if (cap && strcmp(cap, "portable") == 0) return ISA_PORTABLE;
    if (cap && strcmp(cap, "avx2") == 0 && isa > ISA_AVX2) return ISA_AVX2;
    return isa;
}

int host_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

size_t host_stack(uintptr_t *lowest) {
    /* Kept, since the C library reads a file to answer for the main thread. */
    static _Thread_local void *end;
    static _Thread_local size_t size;
    pthread_attr_t attributes;
    if (!size && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &size);
        pthread_attr_destroy(&attributes);
    }
    *lowest = (uintptr_t)end;
    return size;
}

/* A limit's file holds a number of bytes, or "max". */
static size_t lowered_by_file(size_t bytes, const char *folder, const char *name) {
    char path[PATH_MAX], line[32] = "";
    FILE *file =
        snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
    if (!file) return bytes;
    uint64_t limit = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return limit > 0 && limit < bytes ? (size_t)limit : bytes;
}

/* The group's ancestors bind it too. A mount shows only the groups from its `root` down. */
static size_t lowered_by_group(size_t bytes, const char *group, const char *root,
                               const char *mount_point) {
    size_t hidden = strcmp(root, "/") == 0 ? 0 : strlen(root);
    bool is_shown = strncmp(group, root, hidden) == 0 && group[hidden] == '/';
    char folder[PATH_MAX];
    if (snprintf(folder, PATH_MAX, "%s%s", mount_point, is_shown ? group + hidden : "") >= PATH_MAX)
        return bytes;
    for (char *end = strchr(folder, '\0'); end; end = strrchr(folder + strlen(mount_point), '/')) {
        *end = '\0';
        bytes = lowered_by_file(bytes, folder, "memory.max");
        bytes = lowered_by_file(bytes, folder, "memory.high"); /* past it, the kernel stalls us */
        bytes = lowered_by_file(bytes, folder, "memory.limit_in_bytes"); /* version 1 */
    }
    return bytes;
}

/* Lines are "ID:CONTROLLERS:GROUP", with no controllers in version 2. `group` has PATH_MAX bytes.
 */
static bool find_group(const char *groups_path, bool is_version_2, char *group) {
    FILE *file = fopen(groups_path, "re");
    bool is_found = false;
    for (char line[PATH_MAX], names[256]; file && !is_found && fgets(line, PATH_MAX, file);)
        is_found = is_version_2 ? sscanf(line, "0::%4095[^\n]", group) == 1
                                : sscanf(line, "%*[^:]:%255[^:]:%4095[^\n]", names, group) == 2 &&
                                      strstr(names, "memory");
    if (file) fclose(file);
    return is_found;
}

/* Lines are "ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS". */
size_t host_group_memory(const char *groups_path, const char *mounts_path) {
    size_t bytes = SIZE_MAX;
    FILE *mounts = fopen(mounts_path, "re");
    char line[PATH_MAX], root[PATH_MAX], mount_point[PATH_MAX], group[PATH_MAX];
    while (mounts && fgets(line, PATH_MAX, mounts)) {
        const char *version_1 = strstr(line, " - cgroup ");
        bool is_version_2 = strstr(line, " - cgroup2 ");
        if ((is_version_2 || (version_1 && strstr(version_1, "memory"))) &&
            sscanf(line, "%*s %*s %*s %4095s %4095s", root, mount_point) == 2 &&
            find_group(groups_path, is_version_2, group))
            bytes = lowered_by_group(bytes, group, root, mount_point);
    }
    if (mounts) fclose(mounts);
    return bytes;
}

size_t host_memory(void) {
    size_t bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
    if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur < bytes) bytes = limit.rlim_cur;
    size_t of_group = host_group_memory("/proc/self/cgroup", "/proc/self/mountinfo");
    return of_group < bytes ? of_group : bytes;
}

bool host_would_give(size_t bytes) {
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED && munmap(block, bytes) == 0;
}
