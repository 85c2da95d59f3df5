#include "render/palette.h"

enum { GRADIENT_SHADES = 129 };

/* Loss, draw and win differ in lightness too, so they survive printing in grey. */
static const uint32_t OUTCOMES[] = {0x0B4F8A, 0xB06A9B, 0xF2C14E};
/* Okabe and Ito's colours, after a dark one for the least value. */
static const uint32_t CATEGORIES[] = {0x14213D, 0xE69F00, 0x56B4E9, 0x009E73,
                                      0xF0E442, 0x0072B2, 0xD55E00, 0xCC79A7};
/* Samples of Smith and van der Walt's viridis, whose lightness rises evenly. */
static const uint32_t RISING[] = {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C,
                                  0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725};
/* Its darker part: a yellow dot would not show on white. */
static const uint32_t RISING_DOTS[] = {0x440154, 0x414487, 0x2A788E, 0x22A884, 0x5EC962};
/* Blue below zero and orange above. */
static const uint32_t DIVERGING[] = {0x08306B, 0x4292C6, 0xCFCFCF, 0xF0A030, 0x7F2704};

static uint32_t blend(uint32_t from, uint32_t to, uint32_t part, uint32_t whole) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8)
        colour |= ((from >> shift & 255) * (whole - part) + (to >> shift & 255) * part) / whole
                  << shift;
    return colour;
}

static void add_gradient(Palette *palette, const uint32_t *stops, uint32_t stop_count) {
    uint32_t steps = (GRADIENT_SHADES - 1) / (stop_count - 1);
    for (uint32_t i = 0; i < GRADIENT_SHADES - 1; i++)
        palette->colours[palette->shade_count++] =
            blend(stops[i / steps], stops[i / steps + 1], i % steps, steps);
    palette->colours[palette->shade_count++] = stops[stop_count - 1];
    palette->is_gradient = true;
}

static void add_categories(Palette *palette, const uint32_t *colours) {
    for (int64_t i = 0; i <= palette->extent.high - palette->extent.low; i++)
        palette->colours[palette->shade_count++] = colours[i];
}

void palette_choose(const View *view, Palette *palette) {
    Extent extent = view_extent(view);
    *palette = (Palette){.extent = extent,
                         .shade_count = FIRST_VALUE_SHADE,
                         .colours = {0xFFFFFF, 0xEDEDED, 0x999999}};
    if (view->table->value == ZM_OUTCOME) {
        add_categories(palette, OUTCOMES + (extent.low - ZM_LOSS));
    } else if (view->table->axis_count == 1 && extent.low < extent.high) {
        add_gradient(palette, RISING_DOTS, COUNT_OF(RISING_DOTS));
    } else if ((uint64_t)extent.high - (uint64_t)extent.low < COUNT_OF(CATEGORIES)) {
        add_categories(palette, CATEGORIES);
    } else if (extent.low < 0 && extent.high > 0) {
        int64_t reach = -extent.low > extent.high ? -extent.low : extent.high;
        palette->extent = (Extent){-reach, reach};
        add_gradient(palette, DIVERGING, COUNT_OF(DIVERGING));
    } else {
        add_gradient(palette, RISING, COUNT_OF(RISING));
    }
}

uint8_t palette_shade(const Palette *palette, const View *view, int64_t cell) {
    if (!view_shows(view, cell)) return cell == ZM_NO_CELL ? SHADE_BLANK : SHADE_DROPPED;
    if (!palette->is_gradient) return (uint8_t)(FIRST_VALUE_SHADE + (cell - palette->extent.low));
    double place = extent_fraction(palette->extent, cell) * (GRADIENT_SHADES - 1);
    return (uint8_t)(FIRST_VALUE_SHADE + place + 0.5);
}
