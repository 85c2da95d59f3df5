#include "render/raster.h"

#include <png.h>

#include "base/memory.h"

enum {
    SIDE_LIMIT = 1000000, /* pixels; libpng reads no more */
    MAP_SIDE = 640,       /* small maps are enlarged up to this */
    PLOT_WIDTH = 1000,
    PLOT_HEIGHT = 500,
    PLOT_MARGIN = 12
};

static bool raster_new(Context *context, size_t width, size_t height, Raster *raster) {
    *raster = (Raster){width, height, NULL};
    if (width > SIDE_LIMIT || height > SIDE_LIMIT || width * height > INT32_MAX)
        return context_fail(
            context, ZM_LIMIT,
            "a picture has at most %d cells a side and 2^31 in all; try shorter axes", SIDE_LIMIT);
    raster->shades = memory_new(context, width, height);
    return raster->shades != NULL;
}

static void fill(Raster *raster, size_t left, size_t top, size_t width, size_t height,
                 uint8_t shade) {
    for (size_t y = top; y < top + height; y++)
        memset(raster->shades + y * raster->width + left, shade, width);
}

bool raster_map(const View *view, const Palette *palette, Raster *raster) {
    const zm_table *table = view->table;
    size_t rows = axis_length(&table->axes[0]), columns = axis_length(&table->axes[1]);
    size_t side = rows > columns ? rows : columns, scale = side < MAP_SIDE ? MAP_SIDE / side : 1;
    if (!raster_new(view->context, columns * scale, rows * scale, raster)) return false;
    for (size_t i = 0; i < rows && context_tick(view->context, 5 * (int64_t)columns); i++)
        for (size_t j = 0; j < columns; j++)
            fill(raster, j * scale, i * scale, scale, scale,
                 palette_shade(palette, view, table->cells[i * columns + j]));
    return context_ok(view->context);
}

/* Keeps the dots clear of the frame. */
static double inset(double fraction, double gap) {
    return gap + fraction * (1 - 2 * gap);
}

double plot_across(const zm_axis *axis, size_t offset) {
    return inset(extent_fraction((Extent){axis->low, axis->high}, axis_at(axis, offset)), 0.02);
}

double plot_down(const Palette *palette, int64_t value) {
    return inset(1 - extent_fraction(palette->extent, value), 0.04);
}

bool raster_plot(const View *view, const Palette *palette, size_t width, size_t height,
                 size_t margin, Raster *raster) {
    const zm_table *table = view->table;
    if (!raster_new(view->context, width + 2 * margin, height + 2 * margin, raster)) return false;
    if (margin) {
        fill(raster, margin - 1, margin - 1, width + 2, height + 2, SHADE_RULE);
        fill(raster, margin, margin, width, height, SHADE_BLANK);
    }
    size_t dot = table->cell_count <= 150 ? 6 : table->cell_count <= 2000 ? 4 : 2;
    for (size_t i = 0; i < table->cell_count && context_tick(view->context, 20); i++) {
        int64_t cell = table->cells[i];
        if (!view_shows(view, cell)) continue;
        size_t x = (size_t)(plot_across(&table->axes[0], i) * (double)width);
        size_t y = (size_t)(plot_down(palette, cell) * (double)height);
        fill(raster, margin + x - dot / 2, margin + y - dot / 2, dot, dot,
             palette_shade(palette, view, cell));
    }
    return context_ok(view->context);
}

/* Compressing a byte takes far longer than the sink allows for. */
static ssize_t take_png(void *user, const char *bytes, size_t length) {
    Sink *sink = user;
    sink_bytes(sink, bytes, length);
    return context_poll(sink->context) ? (ssize_t)length : 0;
}

void raster_write_png(const Raster *raster, const Palette *palette, Sink *sink) {
    uint8_t colours[SHADE_LIMIT][3];
    for (int i = 0; i < palette->shade_count; i++)
        for (int channel = 0; channel < 3; channel++)
            colours[i][channel] = (uint8_t)(palette->colours[i] >> (16 - 8 * channel));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)raster->width,
                       .height = (png_uint_32)raster->height,
                       .format = PNG_FORMAT_RGB_COLORMAP,
                       .colormap_entries = (png_uint_32)palette->shade_count};
    FILE *stream = fopencookie(sink, "w", (cookie_io_functions_t){.write = take_png});
    if (!stream) {
        memory_exhausted(sink->context);
        return;
    }
    if (!png_image_write_to_stdio(&image, stream, 0, raster->shades, 0, colours))
        context_fail(sink->context, ZM_SYSTEM, "cannot make the PNG: %s", image.message);
    fclose(stream);
}

void write_png(const View *view, Sink *sink) {
    Palette palette;
    palette_choose(view, &palette);
    Raster raster;
    if (view->table->axis_count == 1
            ? raster_plot(view, &palette, PLOT_WIDTH, PLOT_HEIGHT, PLOT_MARGIN, &raster)
            : raster_map(view, &palette, &raster))
        raster_write_png(&raster, &palette, sink);
    memory_free(view->context, raster.shades);
}
