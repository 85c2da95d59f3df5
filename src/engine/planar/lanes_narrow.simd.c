#define LANE_BITS 32
#include "engine/planar/lanes_loops.h"

const Lanes *SIMD_NAME(narrow_lanes)(void) {
    return &LOOPS;
}
