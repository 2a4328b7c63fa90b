/* A plot as an SVG file that is fit to print: its series differ in shape as well as in colour. */
#pragma once

#include "common/base/text.h"

typedef struct {
    double x, y;
    double low,
        high; /* a whisker, if they are not NAN; along x in a plot of rows, or else along y */
    bool hollow;
} sb_plot_point;

typedef struct {
    const char *label;
    SB_VEC(sb_plot_point) points; /* one at an infinite x is drawn at the right edge */
} sb_plot_series;

typedef struct {
    const char *title;
    bool logarithmic; /* values below 1 are then drawn at 1 */
    bool from_zero;
    double most; /* where it ends, or 0 to fit the points */
} sb_plot_axis;

typedef enum {
    SB_PLOT_LINES, /* marks, joined */
    SB_PLOT_CURVES,
    SB_PLOT_STEPS,
    SB_PLOT_ROWS, /* marks, whose y is an index into `rows` */
} sb_plot_style;

typedef struct {
    sb_plot_style style;
    const char *title; /* or NULL */
    sb_plot_axis x, y;
    SB_VEC(sb_plot_series) series;
    SB_VEC(const char *) rows;
} sb_plot;

void sb_plot_add_svg(const sb_plot *plot, sb_text *svg);

/* The texts are borrowed. */
void sb_plot_free(sb_plot *plot);
