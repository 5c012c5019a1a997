/* The front as SVG. It is tiny beside its distance from random partitions, so one panel shows that
 * distance and a second enlarges the front. */
#include "base/memory.h"
#include "report/chance.h"
#include "report/parts.h"
#include "report/svg.h"

enum { LABEL_ROOM = 20, KEY_LINE = 20 };

/* Where things go. The heights are without the key. */
typedef struct {
    int width, height_of_one, height_of_two;
    svg_box only, first, second;
    bool stacked; /* the key has a line for each entry */
} plot_layout;

static const plot_layout wide_layout = {.width = 960,
                                        .height_of_one = 400,
                                        .height_of_two = 400,
                                        .only = {90, 40, 840, 300},
                                        .first = {90, 40, 360, 300},
                                        .second = {570, 40, 360, 300}};
static const plot_layout narrow_layout = {.width = 300,
                                          .height_of_one = 310,
                                          .height_of_two = 610,
                                          .only = {72, 56, 212, 200},
                                          .first = {72, 56, 212, 200},
                                          .second = {72, 356, 212, 200},
                                          .stacked = true};

static const svg_style cloud_style = {SVG_DOT, SVG_GREY, 2.5};
static const svg_style point_style = {SVG_DOT, SVG_BLUE, 4.5};
static const svg_style step_style = {SVG_LINE, "#8fb7d9", 1.5};
static const svg_style chosen_style = {SVG_RING, SVG_ORANGE, 8};
static const svg_style bound_style = {SVG_DASHES, SVG_GREEN, 1.5};

/* x is the diversity that was maximised, and y the dispersion. */
typedef struct {
    const outcome *found;
    double *x, *y;
    svg_axis x_axis, y_axis; /* around the front alone */
    double x_bound, y_bound;
    bool wants_cloud;
    cloud random;
} front_chart;

static double *coordinates(const outcome *found, int32_t measure, const char *name, svg_axis *axis)
{
    double *values = NEW(double, found->points);
    bool estimated = false;
    *axis = svg_axis_named(name);
    for (int32_t point = 0; point < found->points; point++) {
        values[point] = found->front[point].values[measure];
        if (isnan(values[point])) {
            values[point] = found->front[point].estimates[measure];
            estimated = true;
        }
        svg_axis_take(axis, values[point]);
    }
    if (estimated)
        axis->name = format_text("%s (estimated)", name);
    return values;
}

static front_chart chart_of(const outcome *found)
{
    int32_t diversity = outcome_diversity(found);
    front_chart chart = {.found = found,
                         .x_bound = found->bounds[diversity],
                         .y_bound = found->bounds[ANTICLUST_DISPERSION]};
    chart.x = coordinates(found, diversity,
                          diversity == ANTICLUST_TOTAL ? "Diversity less the similar columns'"
                          : found->averaged            ? "Average diversity"
                                                       : "Diversity",
                          &chart.x_axis);
    chart.y = coordinates(found, ANTICLUST_DISPERSION, "Dispersion", &chart.y_axis);
    return chart;
}

static bool is_drawable(const front_chart *chart)
{
    for (int32_t point = 0; point < chart->found->points; point++)
        if (!isfinite(chart->x[point]) || !isfinite(chart->y[point]))
            return false;
    return true;
}

/* A loose bound would squeeze all else into a corner, so it is left off the scale. */
static svg_axis reaching_bound(svg_axis axis, double bound, double spans)
{
    double span = axis.high - axis.low;
    if (span == 0 || bound <= axis.high + spans * span)
        svg_axis_take(&axis, bound);
    return axis;
}

/* A bound that is off the scale is written above the panel, clear of every point. */
static void draw_bounds(const svg_panel *panel, const front_chart *chart)
{
    double x = chart->x_bound, y = chart->y_bound;
    double right = panel->box.left + panel->box.width;
    /* A narrow panel's title leaves no room beside it. */
    double baseline = panel->box.top - (panel->box.width < 300 ? 30 : 5);
    if (x <= panel->x.high) {
        svg_line(panel, x, panel->y.low, x, panel->y.high, bound_style);
    } else if (isfinite(x)) {
        svg_text(panel->out, right, baseline, SVG_END, SVG_GREEN, format_text("limit %.7g →", x));
        baseline -= 14;
    }
    if (y <= panel->y.high)
        svg_line(panel, panel->x.low, y, panel->x.high, y, bound_style);
    else if (isfinite(y))
        svg_text(panel->out, right, baseline, SVG_END, SVG_GREEN, format_text("limit %.7g ↑", y));
}

/* The page finds the dots of a point by their data-point attribute, and moves the ring among them.
 */
static void draw_dots(const svg_panel *panel, const front_chart *chart, const char *kind,
                      double size)
{
    const outcome *found = chart->found;
    svg_style dot = point_style, ring = chosen_style;
    dot.size = size;
    ring.size = size < 3 ? 5 : ring.size;
    fprintf(panel->out, "<g class=\"ring\" data-among=\"%s\">", kind);
    svg_dot(panel, chart->x[found->chosen], chart->y[found->chosen], ring, NULL);
    fputs("</g>\n", panel->out);
    for (int32_t point = 0; point < found->points; point++) {
        fprintf(panel->out, "<g class=\"%s\" data-point=\"%d\">", kind, point);
        svg_dot(panel, chart->x[point], chart->y[point], dot,
                format_text("Point %d: diversity %.10g, dispersion %.10g", point + 1,
                            chart->x[point], chart->y[point]));
        fputs("</g>\n", panel->out);
    }
}

static void draw_points(const svg_panel *panel, const front_chart *chart)
{
    svg_steps(panel, chart->found->points, chart->x, chart->y, step_style);
    draw_dots(panel, chart, "point", chart->found->points > 40 ? 3 : point_style.size);
}

static bool are_crowded(const svg_panel *panel, const front_chart *chart, int32_t a, int32_t b)
{
    return fabs(svg_x(panel, chart->x[a]) - svg_x(panel, chart->x[b])) < 1.5 * LABEL_ROOM &&
           fabs(svg_y(panel, chart->y[a]) - svg_y(panel, chart->y[b])) < 0.75 * LABEL_ROOM;
}

/* Numbers go up and to the right, where no other point can be. The chosen point always has one. */
static void draw_numbers(const svg_panel *panel, const front_chart *chart)
{
    int32_t chosen = chart->found->chosen, last = chosen;
    for (int32_t point = 0; point < chart->found->points; point++) {
        if (point != chosen &&
            (are_crowded(panel, chart, point, chosen) || are_crowded(panel, chart, point, last)))
            continue;
        double gap = point == chosen ? 9 : 6;
        fprintf(panel->out, "<g class=\"%s\">", point == chosen ? "ring-number" : "point-number");
        svg_text(panel->out, svg_x(panel, chart->x[point]) + gap,
                 svg_y(panel, chart->y[point]) - gap, SVG_START,
                 point == chosen ? SVG_ORANGE : SVG_MUTED, format_text("%d", point + 1));
        fputs("</g>\n", panel->out);
        last = point;
    }
}

static void draw_front(FILE *file, const front_chart *chart, svg_box box, const char *title)
{
    svg_panel panel = svg_axes(file, box, title, reaching_bound(chart->x_axis, chart->x_bound, 0.5),
                               reaching_bound(chart->y_axis, chart->y_bound, 0.5));
    draw_bounds(&panel, chart);
    draw_points(&panel, chart);
    if (chart->found->points > 1)
        draw_numbers(&panel, chart);
}

static svg_panel draw_cloud(FILE *file, const front_chart *chart, svg_box box)
{
    const cloud *random = &chart->random;
    svg_axis x = chart->x_axis, y = chart->y_axis;
    for (int32_t i = 0; i < random->count; i++) {
        svg_axis_take(&x, random->diversity[i]);
        svg_axis_take(&y, random->dispersion[i]);
    }
    svg_panel panel =
        svg_axes(file, box, "Beside random partitions", reaching_bound(x, chart->x_bound, 1.5),
                 reaching_bound(y, chart->y_bound, 1.5));
    draw_bounds(&panel, chart);
    fputs("<g class=\"cloud\" fill-opacity=\"0.6\">\n", file);
    for (int32_t i = 0; i < random->count; i++)
        svg_dot(&panel, random->diversity[i], random->dispersion[i], cloud_style, NULL);
    fputs("</g>\n", file);
    return panel;
}

/* The front at the cloud's scale, in a frame that marks what the other panel enlarges. */
static void draw_framed_front(const svg_panel *panel, const front_chart *chart)
{
    const double margin = 9;
    double left = svg_x(panel, chart->x_axis.low), right = svg_x(panel, chart->x_axis.high);
    double top = svg_y(panel, chart->y_axis.high), bottom = svg_y(panel, chart->y_axis.low);
    fprintf(panel->out,
            "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"4\" fill=\"" SVG_BLUE
            "\" fill-opacity=\"0.08\" stroke=\"%s\"/>\n",
            left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin,
            step_style.colour);
    draw_dots(panel, chart, "small-point", 2.5);
}

static bool has_two_panels(const front_chart *chart)
{
    return chart->found->points > 1 && chart->random.count > 0;
}

static void draw_panels(FILE *file, const front_chart *chart, const plot_layout *layout)
{
    if (chart->random.count == 0) {
        draw_front(file, chart, layout->only,
                   chart->found->points > 1 ? "The front" : "The partition");
        return;
    }
    svg_panel panel = draw_cloud(file, chart, has_two_panels(chart) ? layout->first : layout->only);
    if (has_two_panels(chart)) {
        draw_framed_front(&panel, chart);
        draw_front(file, chart, layout->second, "The front, enlarged");
    } else {
        draw_points(&panel, chart);
    }
}

/* Where the key's next entry goes. */
typedef struct {
    FILE *file;
    double x, y;
    bool stacked;
} key_cursor;

static void add_key(key_cursor *at, svg_style style, const char *text)
{
    double next = svg_key(at->file, at->x, at->y, style, text);
    at->x = at->stacked ? at->x : next;
    at->y += at->stacked ? KEY_LINE : 0;
}

static void draw_key(key_cursor at, const front_chart *chart)
{
    const outcome *found = chart->found;
    if (found->points > 1)
        add_key(&at, point_style, format_text("%d front points", found->points));
    fputs("<g class=\"ring-key\">", at.file);
    add_key(&at, chosen_style,
            found->points > 1 ? format_text("Chosen: point %d", found->chosen + 1)
                              : "This partition");
    fputs("</g>\n", at.file);
    if (isfinite(chart->x_bound) || isfinite(chart->y_bound))
        add_key(&at, bound_style, found->proved_least ? "Limit (these sizes)" : "Proved limit");
    if (chart->random.count > 0)
        add_key(&at, cloud_style,
                format_text("%d random partitions (same sizes, no rules)", chart->random.count));
    else if (chart->wants_cloud)
        svg_text(at.file, at.x, at.y, SVG_START, SVG_MUTED,
                 "Random partitions are left out: too slow to score.");
}

static void draw_excuse(FILE *file, const front_chart *chart, int width)
{
    const char *why = chart->x[0] == 0 ? "No group has two members: there is no front."
                                       : "Diversity and dispersion were not computed.";
    svg_begin(file, width, 60, why);
    svg_text(file, width / 2.0, 34, SVG_MIDDLE, SVG_MUTED, why);
    svg_end(file);
}

static void draw(FILE *file, const front_chart *chart, const plot_layout *layout)
{
    if (!is_drawable(chart)) {
        draw_excuse(file, chart, layout->width);
        return;
    }
    int height = has_two_panels(chart) ? layout->height_of_two : layout->height_of_one;
    svg_begin(file, layout->width, height + (layout->stacked ? 4 : 1) * KEY_LINE,
              "Diversity against dispersion");
    draw_panels(file, chart, layout);
    draw_key(
        (key_cursor){file, layout->stacked ? 2 : layout->only.left, height + 8, layout->stacked},
        chart);
    svg_end(file);
}

static front_chart chart_with_cloud(const report_source *from)
{
    front_chart chart = chart_of(from->found);
    chart.wants_cloud = from->plan != NULL;
    if (chart.wants_cloud && is_drawable(&chart))
        chart.random = cloud_of(from->context, from->plan->data, from->found);
    return chart;
}

void report_plot(FILE *file, const report_source *from)
{
    front_chart chart = chart_with_cloud(from);
    draw(file, &chart, &wide_layout);
}

void report_plot_templates(FILE *file, const report_source *from)
{
    front_chart chart = chart_with_cloud(from);
    fputs("<template id=\"wide-plot\">", file);
    draw(file, &chart, &wide_layout);
    fputs("</template>\n<template id=\"narrow-plot\">", file);
    draw(file, &chart, &narrow_layout);
    fputs("</template>\n", file);
}
