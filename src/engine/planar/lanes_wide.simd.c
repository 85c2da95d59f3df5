#define LANE_BITS 64
#include "engine/planar/lanes_loops.h"

const Lanes *SIMD_NAME(wide_lanes)(void) {
    return &LOOPS;
}
