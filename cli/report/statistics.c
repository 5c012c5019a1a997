#include "report/statistics.h"

#include "base/memory.h"

#include <math.h>

/* A share below this is what rounding leaves of none. */
#define ROUNDING_SHARE 1e-12

/* ---- Rosters -------------------------------------------------------------------------------- */

roster roster_of(int32_t rows, int32_t groups, const int32_t *labels)
{
    roster members = {groups, NEW(int32_t, rows), NEW(int32_t, groups + 1)};
    for (int32_t row = 0; row < rows; row++)
        if (labels[row] >= 0)
            members.starts[labels[row]]++;
    for (int32_t group = 0; group < groups; group++)
        members.starts[group + 1] += members.starts[group];
    /* Filling each group from its end leaves `starts` at its beginning. */
    for (int32_t row = rows - 1; row >= 0; row--)
        if (labels[row] >= 0)
            members.rows[--members.starts[labels[row]]] = row;
    return members;
}

void roster_release(roster *members)
{
    release(members->rows);
    release(members->starts);
}

row_span roster_group(const roster *members, int32_t group)
{
    int32_t start = members->starts[group];
    return (row_span){members->rows + start, members->starts[group + 1] - start};
}

row_span roster_all(const roster *members)
{
    return (row_span){members->rows, members->starts[members->groups]};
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

/* ---- Describing rows ------------------------------------------------------------------------ */

/* Sums of deviations from `origin`. With one of the cells as the origin, a constant column sums to
 * exactly 0 and a large offset costs no digits. */
typedef struct {
    int32_t count;
    double sum, squares;
} moments;

static moments moments_of(const column *field, row_span span, double origin)
{
    moments found = {0};
    for (int32_t i = 0; i < span.count; i++) {
        double deviation = field->values[span.rows[i]] - origin;
        if (isnan(deviation))
            continue;
        found.count++;
        found.sum += deviation;
        found.squares += deviation * deviation;
    }
    return found;
}

static double first_value(const column *field, row_span span)
{
    for (int32_t i = 0; i < span.count; i++)
        if (!isnan(field->values[span.rows[i]]))
            return field->values[span.rows[i]];
    return NAN;
}

static double squares_about_mean(moments found)
{
    return fmax(0, found.squares - found.sum * found.sum / found.count);
}

static description describe_numbers(const column *field, row_span span)
{
    double origin = first_value(field, span);
    moments found = moments_of(field, span, origin);
    return (description){
        .size = span.count,
        .missing = span.count - found.count,
        .mean = found.count > 0 ? origin + found.sum / found.count : NAN,
        .sd = found.count > 1 ? sqrt(squares_about_mean(found) / (found.count - 1)) : NAN,
    };
}

description describe(const column_view *view, row_span span)
{
    if (view->field->type == ANTICLUST_NUMERIC)
        return describe_numbers(view->field, span);
    description found = {.size = span.count, .mean = NAN, .sd = NAN};
    for (int32_t i = 0; i < span.count; i++) {
        double level = view->field->values[span.rows[i]];
        if (isnan(level))
            found.missing++;
        else
            found.counts[view->category_of[(int32_t)level]]++;
    }
    return found;
}

/* Hoare's selection: puts at `rank` the value that sorting would, with none smaller after it. The
 * pivot is drawn by a hash so that no order of the rows makes it slow. */
static void select_rank(double *values, int32_t low, int32_t high, int32_t rank)
{
    for (uint64_t draw = 1; low < high;) {
        draw = draw * 6364136223846793005U + 1442695040888963407U;
        double pivot = values[low + (int32_t)((draw >> 33) % (uint64_t)(high - low + 1))];
        int32_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left > right)
                break;
            double held = values[left];
            values[left++] = values[right];
            values[right--] = held;
        }
        low = rank > right ? left : low;
        high = rank < left ? right : high;
    }
}

double quantile_of(double *values, int32_t count, double share)
{
    if (count == 0)
        return NAN;
    double position = share * (count - 1);
    int32_t rank = (int32_t)position;
    select_rank(values, 0, count - 1, rank);
    if (rank == position)
        return values[rank];
    double next = values[rank + 1];
    for (int32_t i = rank + 2; i < count; i++)
        next = values[i] < next ? values[i] : next;
    return values[rank] + (position - rank) * (next - values[rank]);
}

void quartiles_of(const column *field, row_span span, double quartiles[QUARTILES])
{
    double *values = NEW(double, span.count);
    int32_t count = 0;
    for (int32_t i = 0; i < span.count; i++)
        if (!isnan(field->values[span.rows[i]]))
            values[count++] = field->values[span.rows[i]];
    for (int32_t i = 0; i < QUARTILES; i++)
        quartiles[i] = quantile_of(values, count, (double)i / (QUARTILES - 1));
    release(values);
}

/* ---- Imbalance ------------------------------------------------------------------------------ */

/* A one-way analysis of variance, gathered group by group. */
typedef struct {
    int32_t groups, cells; /* a group counts if it has a cell */
    double explained;      /* each group's squared total over its count */
} analysis;

static void analysis_add(analysis *sums, int32_t cells, double squared_total)
{
    if (cells == 0)
        return;
    sums->groups++;
    sums->cells += cells;
    sums->explained += squared_total / cells;
}

static imbalance analysis_end(analysis sums, double squared_total, double squares)
{
    double common = sums.cells > 0 ? squared_total / sums.cells : 0;
    if (!(squares > common))
        return (imbalance){NAN, NAN};
    double share = (sums.explained - common) / (squares - common);
    return (imbalance){share < ROUNDING_SHARE ? 0 : fmin(share, 1),
                       (sums.groups - 1.0) / (sums.cells - 1.0)};
}

static imbalance imbalance_of_numbers(const column *field, const roster *members)
{
    double origin = first_value(field, roster_all(members)), total = 0, squares = 0;
    analysis sums = {0};
    for (int32_t group = 0; group < members->groups; group++) {
        moments found = moments_of(field, roster_group(members, group), origin);
        analysis_add(&sums, found.count, found.sum * found.sum);
        total += found.sum;
        squares += found.squares;
    }
    return analysis_end(sums, total * total, squares);
}

/* The sum of the levels' squared counts. `tally` is zero before and after. */
static moments level_moments(const column *field, row_span span, int32_t *tally)
{
    moments found = {0};
    for (int32_t i = 0; i < span.count; i++) {
        double level = field->values[span.rows[i]];
        if (isnan(level))
            continue;
        found.count++;
        found.squares += 2.0 * tally[(int32_t)level]++ + 1;
    }
    for (int32_t i = 0; i < span.count; i++)
        if (!isnan(field->values[span.rows[i]]))
            tally[(int32_t)field->values[span.rows[i]]] = 0;
    return found;
}

static imbalance imbalance_of_levels(const column *field, const roster *members)
{
    int32_t *tally = NEW(int32_t, field->levels);
    analysis sums = {0};
    for (int32_t group = 0; group < members->groups; group++) {
        moments found = level_moments(field, roster_group(members, group), tally);
        analysis_add(&sums, found.count, found.squares);
    }
    moments all = level_moments(field, roster_all(members), tally);
    release(tally);
    return analysis_end(sums, all.squares, all.count);
}

imbalance imbalance_of_values(const column *field, const roster *members)
{
    return field->type == ANTICLUST_NUMERIC ? imbalance_of_numbers(field, members)
                                            : imbalance_of_levels(field, members);
}

imbalance imbalance_of_missing(const column *field, const roster *members)
{
    analysis sums = {0};
    double total = 0;
    for (int32_t group = 0; field->missing > 0 && group < members->groups; group++) {
        row_span span = roster_group(members, group);
        double missing = span.count - moments_of(field, span, 0).count;
        analysis_add(&sums, span.count, missing * missing);
        total += missing;
    }
    return analysis_end(sums, total * total, total);
}
