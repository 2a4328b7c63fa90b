/* Lays out and draws a plot. Lengths are in points. */
#include "client/bench/report/svg.h"

#include <math.h>

enum {
    WIDTH = 340,        /* the text of a one-column paper */
    FRAME_HEIGHT = 170, /* where the plot has no rows */
    FONT = 8,
    LINE = 12,
    LEFT = 42,   /* for the ticks and title of y */
    BEYOND = 16, /* from the end of x to infinity */
    RIGHT = 22,  /* for that, or half of the last tick's label */
    BOTTOM = 30, /* for the ticks and title of x */
    SAMPLE = 22, /* of a series, in the legend */
    LANE = 5,    /* of one series, in a row */
    MOST_TICKS = 7,
};

static const double letter_width =
    0.6 * FONT; /* enough for the wide fonts that stand in for Helvetica */

/* Okabe and Ito's colours, which the colour-blind can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "5 2", "1.2 1.6", "6 2 1.2 2", "3 3"};
static const char *const marks[] = {"m-2.3 0a2.3 2.3 0 1 0 4.6 0a2.3 2.3 0 1 0-4.6 0z",
                                    "m-2-2h4v4h-4z", "m0-2.8l2.7 4.7h-5.4z",
                                    "m0-2.9l2.9 2.9-2.9 2.9-2.9-2.9z"};

typedef struct {
    bool logarithmic;
    double low, high, step; /* exponents, if it is logarithmic */
    double start, end;      /* on the page */
} scale;

typedef struct {
    const sb_plot *plot;
    sb_text *svg;
    scale x, y;
} drawing;

static double scaled(bool logarithmic, double value) {
    return logarithmic ? log10(fmax(value, 1)) : value;
}

static double place_scaled(const scale *s, double value) {
    return s->start + (s->end - s->start) * fmin(fmax((value - s->low) / (s->high - s->low), 0), 1);
}

static double place(const scale *s, double value) {
    return place_scaled(s, scaled(s->logarithmic, value));
}

/* The least of 1, 2 and 5 times a power of ten that gives few enough ticks. */
static double tick_step(double span) {
    double least = span / (MOST_TICKS - 1), power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static scale fit(const sb_plot *plot, const sb_plot_axis *axis, double start, double end) {
    bool along_x = axis == &plot->x, whiskers = along_x == (plot->style == SB_PLOT_ROWS);
    double low = axis->from_zero ? 0 : NAN, high = NAN;
    for (size_t i = 0; i < plot->series.count; i++)
        for (size_t j = 0; j < plot->series.items[i].points.count; j++) {
            sb_plot_point point = plot->series.items[i].points.items[j];
            double values[] = {along_x ? point.x : point.y, point.low, point.high};
            for (size_t k = 0; k < (whiskers ? SB_COUNT(values) : 1); k++)
                if (isfinite(values[k]) && (values[k] > 0 || !k)) {
                    low = fmin(low, scaled(axis->logarithmic, values[k]));
                    high = fmax(high, scaled(axis->logarithmic, values[k]));
                }
        }
    high = axis->most > 0 ? axis->most : fmax(high, 1);
    low = fmin(low, high - 1);
    double step = axis->logarithmic ? 1 : fmax(1, tick_step(high - low));
    return (scale){axis->logarithmic,
                   floor(low / step) * step,
                   axis->most > 0 ? high : ceil(high / step) * step,
                   step,
                   start,
                   end};
}

static double width_of(const char *text) {
    double letters = 0;
    for (; *text; text++)
        letters += (*text & 0xc0) != 0x80;
    return letters * letter_width;
}

static void open_text(sb_text *svg, double x, double y, const char *anchor) {
    sb_text_printf(svg, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">", x, y + FONT / 3.0,
                   anchor);
}

static void add_text(sb_text *svg, double x, double y, const char *anchor, const char *text) {
    open_text(svg, x, y, anchor);
    for (; *text; text++)
        sb_text_printf(svg, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    sb_text_add(svg, "</text>\n");
}

static void add_tick_label(sb_text *svg, const scale *s, double tick) {
    if (s->logarithmic)
        sb_text_printf(svg, "10<tspan dy=\"-3\" font-size=\"6\">%.0f</tspan>", tick);
    else if (tick > 0 && s->step >= 1e5)
        sb_text_printf(svg, "%gM", tick / 1e6);
    else if (tick > 0 && s->step >= 1e3)
        sb_text_printf(svg, "%gk", tick / 1e3);
    else
        sb_text_printf(svg, "%g", tick);
    sb_text_add(svg, "</text>\n");
}

static void add_rule(sb_text *svg, double x, double y, char direction, double to) {
    sb_text_printf(svg, "<path d=\"M%.1f %.1f%c%.1f\" stroke=\"#d8d8d8\" stroke-width=\"0.4\"/>\n",
                   x, y, direction, to);
}

static void add_ticks(const drawing *d, const scale *s) {
    for (int i = 0; s->low + i * s->step <= s->high; i++) {
        double tick = s->low + i * s->step, at = place_scaled(s, tick);
        if (s == &d->x) {
            add_rule(d->svg, at, d->y.start, 'V', d->y.end);
            open_text(d->svg, at, d->y.start + FONT + 1, "middle");
        } else {
            add_rule(d->svg, d->x.start, at, 'H', d->x.end);
            open_text(d->svg, d->x.start - 3, at, "end");
        }
        add_tick_label(d->svg, s, tick);
    }
}

static bool reaches_infinity(const sb_plot *plot) {
    for (size_t i = 0; i < plot->series.count; i++)
        for (size_t j = 0; j < plot->series.items[i].points.count; j++)
            if (isinf(plot->series.items[i].points.items[j].x))
                return true;
    return false;
}

static void add_axes(const drawing *d) {
    const sb_plot *plot = d->plot;
    add_ticks(d, &d->x);
    if (reaches_infinity(plot))
        add_text(d->svg, d->x.end + BEYOND, d->y.start + FONT + 1, "middle", "∞");
    add_text(d->svg, (d->x.start + d->x.end) / 2, d->y.start + BOTTOM - FONT, "middle",
             plot->x.title);
    for (size_t i = 0; i < plot->rows.count; i++) {
        add_rule(d->svg, d->x.start, place(&d->y, (double)i + 0.5), 'H', d->x.end);
        add_text(d->svg, d->x.start - 4, place(&d->y, (double)i), "end", plot->rows.items[i]);
    }
    if (plot->style != SB_PLOT_ROWS) {
        add_ticks(d, &d->y);
        sb_text_add(d->svg, "<g transform=\"rotate(-90)\">");
        add_text(d->svg, -(d->y.start + d->y.end) / 2, FONT, "middle", plot->y.title);
        sb_text_add(d->svg, "</g>\n");
    }
    sb_text_printf(
        d->svg,
        "<path d=\"M%.1f %.1fV%.1fH%.1f\" fill=\"none\" stroke=\"#000\" stroke-width=\"0.6\"/>\n",
        d->x.start, d->y.end, d->y.start, d->x.end);
}

static void open_line(sb_text *svg, size_t series) {
    sb_text_printf(
        svg, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"1.2\" stroke-dasharray=\"%s\" d=\"",
        colours[series % SB_COUNT(colours)], dashes[series % SB_COUNT(dashes)]);
}

static void add_mark(sb_text *svg, size_t series, double x, double y, bool hollow) {
    const char *colour = colours[series % SB_COUNT(colours)];
    sb_text_printf(svg,
                   "<path d=\"M%.1f %.1f%s\" fill=\"%s\" stroke=\"%s\" stroke-width=\"0.7\"/>\n", x,
                   y, marks[series % SB_COUNT(marks)], hollow ? "#fff" : colour, colour);
}

static bool has_marks(const sb_plot *plot) {
    return plot->style == SB_PLOT_LINES || plot->style == SB_PLOT_ROWS;
}

static void add_line(const drawing *d, size_t index) {
    const sb_plot_series *series = &d->plot->series.items[index];
    bool steps = d->plot->style == SB_PLOT_STEPS;
    open_line(d->svg, index);
    if (steps)
        sb_text_printf(d->svg, "M%.1f %.1f", d->x.start, d->y.start);
    for (size_t i = 0; i < series->points.count; i++)
        sb_text_printf(d->svg,
                       steps ? "H%.1fV%.1f"
                       : i   ? "L%.1f %.1f"
                             : "M%.1f %.1f",
                       place(&d->x, series->points.items[i].x),
                       place(&d->y, series->points.items[i].y));
    if (steps)
        sb_text_printf(d->svg, "H%.1f", d->x.end);
    sb_text_add(d->svg, "\"/>\n");
}

static void add_point(const drawing *d, size_t series, sb_plot_point point) {
    bool rows = d->plot->style == SB_PLOT_ROWS;
    double x = place(&d->x, point.x), y = place(&d->y, point.y);
    if (rows)
        y += LANE * ((double)series - (double)(d->plot->series.count - 1) / 2);
    const scale *along = rows ? &d->x : &d->y;
    if (!isnan(point.low))
        sb_text_printf(
            d->svg, "<path d=\"M%.1f %.1f%c%.1f\" stroke=\"%s\" stroke-width=\"0.8\"/>\n",
            rows ? place(along, point.low) : x, rows ? y : place(along, point.low),
            rows ? 'H' : 'V', place(along, point.high), colours[series % SB_COUNT(colours)]);
    add_mark(d->svg, series, isinf(point.x) ? x + BEYOND : x, y, point.hollow);
}

/* With the title. Gives the height that they take. */
static double add_legend(const sb_plot *plot, double width, sb_text *svg) {
    double x = FONT, y = FONT;
    if (plot->title) {
        add_text(svg, width / 2, y, "middle", plot->title);
        y += LINE;
    }
    for (size_t i = 0; i < plot->series.count; i++) {
        double needed = SAMPLE + width_of(plot->series.items[i].label) + LINE;
        if (i && x + needed > width) {
            x = FONT;
            y += LINE;
        }
        if (plot->style != SB_PLOT_ROWS) {
            open_line(svg, i);
            sb_text_printf(svg, "M%.1f %.1fh%d\"/>\n", x, y, SAMPLE - 4);
        }
        if (has_marks(plot))
            add_mark(svg, i, x + (SAMPLE - 4) / 2.0, y, false);
        add_text(svg, x + SAMPLE, y, "start", plot->series.items[i].label);
        x += needed;
    }
    return y + LINE;
}

void sb_plot_add_svg(const sb_plot *plot, sb_text *svg) {
    double left = LEFT, rows = (double)plot->rows.count;
    for (size_t i = 0; i < plot->rows.count; i++)
        left = fmax(left, width_of(plot->rows.items[i]) + FONT);
    double width = fmax(WIDTH, left + WIDTH / 2.0);
    sb_text body = {0};
    double top = add_legend(plot, width, &body);
    double bottom = top + (rows > 0 ? rows * fmax(LINE, LANE * (double)(plot->series.count + 1))
                                    : FRAME_HEIGHT);
    drawing d = {plot, &body, fit(plot, &plot->x, left, width - RIGHT),
                 rows > 0 ? (scale){false, rows - 0.5, -0.5, 1, bottom, top}
                          : fit(plot, &plot->y, bottom, top)};
    add_axes(&d);
    for (size_t i = 0; i < plot->series.count; i++) {
        if (plot->style != SB_PLOT_ROWS)
            add_line(&d, i);
        for (size_t j = 0; has_marks(plot) && j < plot->series.items[i].points.count; j++)
            add_point(&d, i, plot->series.items[i].points.items[j]);
    }
    sb_text_printf(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0fpt\" height=\"%.0fpt\" "
        "viewBox=\"0 0 %.0f %.0f\" font-family=\"Helvetica, Arial, sans-serif\" "
        "font-size=\"%d\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
        width, bottom + BOTTOM, width, bottom + BOTTOM, FONT, sb_text_string(&body));
    sb_vec_free(&body);
}

void sb_plot_free(sb_plot *plot) {
    for (size_t i = 0; i < plot->series.count; i++)
        sb_vec_free(&plot->series.items[i].points);
    sb_vec_free(&plot->series);
    sb_vec_free(&plot->rows);
}
