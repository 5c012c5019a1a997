#include "report/statistics.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* The columns were checked as they were read, so the library's calls need no context to explain a
 * failure in. */
static void require(anticlust_status status)
{
    if (status != ANTICLUST_OK)
        fail(EXIT_INPUT, "%s", anticlust_status_text(status));
}

/* ---- Rosters -------------------------------------------------------------------------------- */

roster roster_of(int32_t rows, int32_t groups, const int32_t *labels)
{
    anticlust_balance *balance;
    require(anticlust_balance_new(NULL, rows, groups, labels, &balance));
    return (roster){
        .rows = rows, .groups = groups, .balance = balance, .ticket = own_balance(balance)};
}

void roster_release(roster *members)
{
    release(members->ticket);
}

int32_t roster_size(const roster *members, int32_t group)
{
    return anticlust_balance_size(members->balance, group);
}

/* ---- Categories ----------------------------------------------------------------------------- */

/* Flags the `wanted` levels that have the most rows; of equals, the earlier. */
static bool *commonest_levels(const column *field, int32_t rows, int32_t wanted)
{
    int32_t *counts = NEW(int32_t, field->levels);
    bool *taken = NEW(bool, field->levels);
    for (int32_t row = 0; row < rows; row++)
        if (!isnan(field->values[row]))
            counts[(int32_t)field->values[row]]++;
    while (wanted-- > 0) {
        int32_t best = 0;
        for (int32_t level = 1; level < field->levels; level++)
            if (counts[level] > counts[best])
                best = level;
        taken[best] = true;
        counts[best] = -1;
    }
    release(counts);
    return taken;
}

column_view view_of(const column *field, int32_t rows, int32_t most_categories)
{
    column_view view = {.field = field, .category_of = NEW(uint8_t, field->levels)};
    int32_t named = field->levels > most_categories ? most_categories - 1 : field->levels;
    bool *has_name = commonest_levels(field, named > 0 ? rows : 0, named);
    for (int32_t level = 0; level < field->levels; level++) {
        view.category_of[level] = (uint8_t)(has_name[level] ? view.categories : named);
        if (has_name[level])
            view.names[view.categories++] = field->level_names[level];
    }
    if (named < field->levels)
        view.names[view.categories++] = format_text("(%d others)", field->levels - named);
    release(has_name);
    return view;
}

/* ---- The library's figures ------------------------------------------------------------------ */

double *statistic_of(const double *values, const roster *members, int32_t statistic)
{
    double *figures = NEW(double, members->groups + 1);
    require(anticlust_balance_statistic(NULL, members->balance, values, statistic, figures));
    return figures;
}

double difference_of(const double *values, const roster *members)
{
    double difference;
    require(anticlust_balance_difference(NULL, members->balance, values, &difference));
    return difference;
}

static void count_categories(const column_view *view, const roster *members, description *groups)
{
    const double *levels = view->field->values;
    double *categories = NEW(double, members->rows);
    for (int32_t row = 0; row < members->rows; row++)
        categories[row] =
            isnan(levels[row]) ? NAN : (double)view->category_of[(int32_t)levels[row]];
    size_t width = (size_t)view->categories;
    int32_t *counts = allocate((size_t)members->groups + 1, width * sizeof *counts);
    require(anticlust_balance_counts(NULL, members->balance, categories, view->categories, counts));
    for (int32_t group = 0; group <= members->groups; group++)
        memcpy(groups[group].counts, counts + (size_t)group * width, width * sizeof *counts);
    release(counts);
    release(categories);
}

static void describe_numbers(const column *field, const roster *members, description *groups)
{
    double *means = statistic_of(field->values, members, ANTICLUST_STATISTIC_MEAN);
    double *sds = statistic_of(field->values, members, ANTICLUST_STATISTIC_SD);
    for (int32_t group = 0; group <= members->groups; group++) {
        groups[group].mean = means[group];
        groups[group].sd = sds[group];
    }
    release(means);
    release(sds);
}

description *describe(const column_view *view, const roster *members)
{
    description *groups = NEW(description, members->groups + 1);
    double *missing = statistic_of(view->field->values, members, ANTICLUST_STATISTIC_MISSING);
    for (int32_t group = 0; group <= members->groups; group++)
        groups[group] = (description){.size = roster_size(members, group),
                                      .missing = (int32_t)missing[group],
                                      .mean = NAN,
                                      .sd = NAN};
    release(missing);
    if (view->field->type == ANTICLUST_NUMERIC)
        describe_numbers(view->field, members, groups);
    else if (view->categories > 0)
        count_categories(view, members, groups);
    return groups;
}

double *quantiles_of(const double *values, const roster *members, int32_t count,
                     const double *shares)
{
    double *quantiles = allocate((size_t)members->groups + 1, (size_t)count * sizeof *quantiles);
    require(anticlust_balance_quantiles(NULL, members->balance, values, count, shares, quantiles));
    return quantiles;
}

static imbalance imbalance_of(const column *field, const roster *members, int32_t aspect)
{
    imbalance found;
    int32_t levels = field->type == ANTICLUST_NUMERIC ? 0 : field->levels;
    require(anticlust_balance_imbalance(NULL, members->balance, field->values, levels, aspect,
                                        &found.share, &found.expected));
    return found;
}

imbalance imbalance_of_values(const column *field, const roster *members)
{
    return imbalance_of(field, members, ANTICLUST_ASPECT_VALUES);
}

imbalance imbalance_of_missing(const column *field, const roster *members)
{
    if (field->missing == 0) /* spares most columns a pass */
        return (imbalance){.share = NAN, .expected = NAN};
    return imbalance_of(field, members, ANTICLUST_ASPECT_MISSING);
}
