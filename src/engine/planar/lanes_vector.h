/* Vectors of SIMD_BYTES bytes in lanes of LANE_BITS bits, for engine/planar/lanes_loops.h. */
#ifndef ZERMELO_ENGINE_PLANAR_LANES_VECTOR_H
#define ZERMELO_ENGINE_PLANAR_LANES_VECTOR_H

#include <string.h>

#include "engine/planar/lanes.h"

#if defined(__AVX2__) && SIMD_BYTES == 32
#include <immintrin.h>
#define HAS_INTRINSICS
#endif

#if LANE_BITS == 32
typedef int32_t Lane;
typedef uint32_t WrappingLane;
#define LANE_MOST INT32_MAX
#else
typedef int64_t Lane;
typedef uint64_t WrappingLane;
#define LANE_MOST INT64_MAX
#endif
#define LANE_NONE (-LANE_MOST - 1)
#define WIDTH (SIMD_BYTES * 8 / LANE_BITS)
#define INLINE static inline __attribute__((always_inline))

typedef Lane Vector __attribute__((vector_size(SIMD_BYTES)));
typedef WrappingLane WrappingVector __attribute__((vector_size(SIMD_BYTES)));

INLINE Vector load(const Lane *from) {
    Vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

INLINE void store(Lane *to, Vector vector) {
    memcpy(to, &vector, sizeof vector);
}

INLINE Vector spread(Lane value) {
    return (Vector){0} + value;
}

INLINE Vector plus(Vector a, Vector b) {
    return (Vector)((WrappingVector)a + (WrappingVector)b);
}

INLINE Vector minus(Vector a, Vector b) {
    return (Vector)((WrappingVector)a - (WrappingVector)b);
}

INLINE Vector blend(Vector mask, Vector where_set, Vector elsewhere) {
#ifdef HAS_INTRINSICS
    return (Vector)_mm256_blendv_ps((__m256)elsewhere, (__m256)where_set, (__m256)mask);
#else
    return (where_set & mask) | (elsewhere & ~mask);
#endif
}

INLINE Vector larger(Vector a, Vector b) {
#if defined(HAS_INTRINSICS) && LANE_BITS == 32
    return (Vector)_mm256_max_epi32((__m256i)a, (__m256i)b);
#else
    return blend(a > b, a, b);
#endif
}

INLINE bool any(Vector mask) {
#ifdef HAS_INTRINSICS
    return _mm256_movemask_ps((__m256)mask) != 0;
#else
    typedef uint64_t Chunks __attribute__((vector_size(SIMD_BYTES)));
    uint64_t bits = 0;
#pragma GCC unroll 8
    for (int i = 0; i < SIMD_BYTES / 8; i++) bits |= ((Chunks)mask)[i];
    return bits != 0;
#endif
}

/* Lane i of SHUFFLE(vector, source, step) is lane source(i, step) of the vector. */
#define LANES_2(source, step, i) source(i, step), source((i) + 1, step)
#define LANES_4(source, step, i) LANES_2(source, step, i), LANES_2(source, step, (i) + 2)
#define LANES_8(source, step, i) LANES_4(source, step, i), LANES_4(source, step, (i) + 4)
#define LANES_16(source, step, i) LANES_8(source, step, i), LANES_8(source, step, (i) + 8)
#if WIDTH == 2
#define ALL_LANES LANES_2
#elif WIDTH == 4
#define ALL_LANES LANES_4
#elif WIDTH == 8
#define ALL_LANES LANES_8
#else
#define ALL_LANES LANES_16
#endif
#ifdef __clang__
#define SHUFFLE(vector, source, step)                                                              \
    __builtin_shufflevector(vector, vector, ALL_LANES(source, step, 0))
#else
#define SHUFFLE(vector, source, step)                                                              \
    __builtin_shuffle(vector, (Vector){ALL_LANES(source, step, 0)})
#endif

#define SAME_LANE(i, lane) (lane)
/* In groups of 2 * step lanes, the lower half looks at the first lane of the upper half. */
#define UPPER_HALF(i, step) (((i) & (step) ? (i) : ((i) & -(step)) | (step)) % WIDTH)

INLINE Vector spread_first(Vector vector) {
    return SHUFFLE(vector, SAME_LANE, 0);
}

/* Each lane becomes the maximum of itself and all later lanes. */
INLINE Vector suffix_maxima(Vector vector) {
    vector = larger(vector, SHUFFLE(vector, UPPER_HALF, 1));
    if (WIDTH > 2) vector = larger(vector, SHUFFLE(vector, UPPER_HALF, 2));
    if (WIDTH > 4) vector = larger(vector, SHUFFLE(vector, UPPER_HALF, 4));
    if (WIDTH > 8) vector = larger(vector, SHUFFLE(vector, UPPER_HALF, 8));
    return vector;
}

#endif
