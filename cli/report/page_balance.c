/* The page's figures on each column, for as many points as there is room and time for. */
#include "base/interrupt.h"
#include "base/memory.h"
#include "report/chance.h"
#include "report/page_data.h"

#include <math.h>

enum {
    QUARTILES = 5, /* from the least to the greatest */
    PAGE_COLUMNS = 200,
    PAGE_GROUPS = 200,
    CHART_ROWS = 4000, /* groups times columns */
    BALANCE_BYTES = 1500000,
    BALANCE_CELLS = 10000000 /* rows times columns times points */
};

static json_t *json_band(band middle)
{
    return isnan(middle.low) ? json_null() : json_pack("[ff]", middle.low, middle.high);
}

static json_t *json_column(const column_view *view, band values, band missing)
{
    const column *field = view->field;
    json_t *levels = field->type == ANTICLUST_NUMERIC ? json_null() : json_array();
    for (int32_t category = 0; category < view->categories; category++)
        json_array_append_new(levels, json_excerpt(view->names[category]));
    return json_pack("{so so sb sb so so}", "name", json_excerpt(field->name), "levels", levels,
                     "ordered", field->type == ANTICLUST_ORDINAL, "date",
                     field->writing == WRITTEN_AS_DATES, "band", json_band(values), "missingBand",
                     json_band(missing));
}

/* [size, missing, mean, SD, five quartiles] or, without quartiles, [size, missing, each category's
 * count]. */
static json_t *json_description(const column_view *view, const description *groups,
                                const double *quartiles, int32_t group)
{
    const description *found = &groups[group];
    json_t *figures = json_pack("[ii]", found->size, found->missing);
    for (int32_t category = 0; category < view->categories; category++)
        json_array_append_new(figures, json_integer(found->counts[category]));
    if (!quartiles)
        return figures;
    json_array_append_new(figures, json_number_or_null(found->mean));
    json_array_append_new(figures, json_number_or_null(found->sd));
    for (int32_t i = 0; i < QUARTILES; i++)
        json_array_append_new(figures, json_number_or_null(quartiles[group * QUARTILES + i]));
    return figures;
}

static json_t *json_imbalance(imbalance found)
{
    return json_pack("{so so}", "imbalance", json_number_or_null(found.share), "expected",
                     json_number_or_null(found.expected));
}

static json_t *json_column_balance(const column_view *view, const roster *members, int32_t charted)
{
    static const double shares[QUARTILES] = {0, 0.25, 0.5, 0.75, 1};
    const column *field = view->field;
    description *described = describe(view, members);
    double *quartiles = field->type == ANTICLUST_NUMERIC
                            ? quantiles_of(field->values, members, QUARTILES, shares)
                            : NULL;
    json_t *groups = json_array();
    for (int32_t group = 0; group < charted; group++)
        json_array_append_new(groups, json_description(view, described, quartiles, group));
    json_t *all = json_description(view, described, quartiles, members->groups);
    release(quartiles);
    release(described);
    return json_pack("{so so so so}", "all", all, "groups", groups, "values",
                     json_imbalance(imbalance_of_values(field, members)), "missing",
                     json_imbalance(imbalance_of_missing(field, members)));
}

static json_t *json_balance(const outcome *found, int32_t point, column_choice choice)
{
    int32_t room = CHART_ROWS / choice.count;
    int32_t charted = (int32_t)fmin(found->groups, fmin(PAGE_GROUPS, room));
    roster members = roster_of(found->rows, found->groups, found->front[point].labels);
    json_t *columns = json_array();
    for (int32_t i = 0; i < choice.count; i++)
        json_array_append_new(columns, json_column_balance(&choice.views[i], &members, charted));
    roster_release(&members);
    return columns;
}

static void add_columns(json_t *report, const outcome *found, column_choice choice)
{
    column_bands bands = bands_of(found, choice);
    json_t *columns = json_array();
    for (int32_t i = 0; i < choice.count; i++)
        json_array_append_new(columns,
                              json_column(&choice.views[i], bands.values[i], bands.missing[i]));
    json_object_update_new(report, json_pack("{so si si}", "columns", columns, "columnCount",
                                             choice.total, "splits", bands.draws));
}

/* A line's column is its place among those shown, or -1. */
static json_t *json_verdict(verdict judged, column_choice choice)
{
    static const char *const kinds[] = {"answer", "warning", "asked", "advice"};
    json_t *lines = json_array();
    for (int32_t i = 0; i < judged.count; i++) {
        const verdict_line *line = &judged.lines[i];
        int32_t place = choice.count - 1;
        while (place >= 0 && choice.views[place].field != line->field)
            place--;
        json_array_append_new(lines, json_pack("{ss so si}", "kind", kinds[line->kind], "text",
                                               json_any_text(line->text), "column", place));
    }
    return lines;
}

void page_add_balance(json_t *report, anticlust_context *context, const grouping *plan,
                      const outcome *found, verdict judged, const int32_t *order)
{
    roster chosen = roster_of(found->rows, found->groups, found->front[found->chosen].labels);
    column_choice choice = choose_columns(plan, &chosen, PAGE_COLUMNS, MOST_CATEGORIES);
    roster_release(&chosen);
    if (choice.count == 0)
        return;
    add_columns(report, found, choice);

    json_t *points = json_object_get(report, "points");
    size_t bytes = 0;
    for (int32_t done = 1; done <= found->points; done++) {
        int32_t point = order[done - 1];
        if (point != found->chosen)
            judged = verdict_on(context, plan, found->front[point].labels, false);
        json_t *figures = json_pack("{so so}", "balance", json_balance(found, point, choice),
                                    "verdict", json_verdict(judged, choice));
        bytes += json_dumpb(figures, NULL, 0, PAGE_JSON_FLAGS);
        json_object_update_new(json_array_get(points, (size_t)point), figures);
        double next_bytes = (double)bytes / done * (done + 1);
        double next_cells = (double)found->rows * choice.count * (done + 1);
        if (next_bytes > BALANCE_BYTES || next_cells > BALANCE_CELLS || interrupted())
            break;
    }
}
