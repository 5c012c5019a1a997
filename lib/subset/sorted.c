/* What "too close" means, and an order of the items in which most far pairs can be skipped. */
#include "subset/close.h"

#include "base/order.h"

#include <float.h>

/* However large the cells, no more than this share of the radius is put down to their rounding. */
static const double MOST_ERROR = 1e-5;

/* Rows in proportion are at distance 0 under cosine and Jensen-Shannon, but for this length. */
static const double SCALING_ERROR = 1e-14;

/* Far more than the relative error of any computed distance. */
static const double MARGIN = 1e-9;

static bool is_squared(const anticlust_distance *distance)
{
    return distance->metric == AC_SQEUCLIDEAN || distance->metric == AC_COSINE;
}

double ac_length_of(const anticlust_distance *distance, double value)
{
    if (distance->metric == AC_MATRIX || distance->metric == AC_CALLBACK || distance->partial)
        return INFINITY;
    return is_squared(distance) ? sqrt(value) : value;
}

double ac_value_of_length(const anticlust_distance *distance, double length)
{
    return is_squared(distance) ? length * length : length;
}

ac_closeness ac_closeness_at(const anticlust_distance *distance, double radius, bool strict)
{
    double slope = is_squared(distance) ? 2 * sqrt(radius) : 1, error = AC_ROUNDING * radius;
    if (distance->metric == AC_COSINE || distance->metric == AC_JENSEN_SHANNON)
        error += slope * SCALING_ERROR + ac_value_of_length(distance, SCALING_ERROR);
    double limit = strict ? nextafter(radius + error, INFINITY) : radius - error;
    /* A distance of 0 is below any radius above 0, however small. */
    if (radius > 0)
        limit = fmax(limit, DBL_TRUE_MIN);
    double most = MOST_ERROR * (is_squared(distance) ? sqrt(radius) : radius);
    return (ac_closeness){limit, strict ? -slope : slope, most};
}

/* A cell typed in decimals is off by up to half its last binary place, and a difference inherits
 * that in full however small it is: 1000.35 - 1000.30 is not 0.05. */
static double rounding_error(const anticlust_distance *distance, int32_t item)
{
    int32_t metric = distance->metric;
    bool squares = metric == AC_EUCLIDEAN || metric == AC_SQEUCLIDEAN;
    if (!squares && metric != AC_MANHATTAN && metric != AC_GOWER)
        return 0;
    double sum = 0, weight = 0;
    for (int32_t c = 0; c < distance->column_count; c++) {
        double cell = fabs(ac_raw_cell(distance, item, c)), factor = distance->scalings[c].factor;
        weight += isnan(cell) ? 0 : distance->columns[c].weight;
        if (cell > 0 && (metric != AC_GOWER || distance->columns[c].type == ANTICLUST_NUMERIC))
            sum += cell * (squares ? sqrt(factor) : factor);
    }
    /* Gower divides by a range, which is off by as much again. */
    return DBL_EPSILON * (metric == AC_GOWER && weight > 0 ? 2 * sum / weight : sum);
}

bool ac_span_within(ac_budget *budget, const anticlust_distance *distance, int32_t item,
                    const ac_packed_rows *packed, int32_t from, int32_t to, double *out)
{
    bool callback = distance->metric == AC_CALLBACK && !distance->matrix;
    double work = ac_distance_work(distance);
    int32_t step = callback || work > 100 ? AC_BLOCK : 64 * AC_BLOCK;
    for (int32_t end; from < to; from = end) {
        end = AC_MIN(to, from - from % AC_BLOCK + step);
        /* A callback may take any time at all. */
        if (!ac_spend(budget, work * (end - from)) || (callback && !ac_budget_poll(budget)))
            return false;
        ac_distance_span(budget->run, distance, item, packed, from, end, out);
    }
    return true;
}

static anticlust_status measure_from_outlier(ac_run *run, ac_sorted_items *sorted,
                                             const int32_t *items, double *keys)
{
    ac_budget budget = ac_budget_until(run, INFINITY);
    ac_pack(&sorted->packed, sorted->distance, items, sorted->count);
    for (int32_t pass = 0, from = 0; pass < 2; pass++) {
        if (!ac_span_within(&budget, sorted->distance, items[from], &sorted->packed, 0,
                            sorted->count, keys))
            return ANTICLUST_ERROR_CANCELLED;
        for (int32_t i = 0; i < sorted->count; i++)
            from = keys[i] > keys[from] ? i : from;
    }
    return ANTICLUST_OK;
}

anticlust_status ac_sort_items(ac_run *run, const anticlust_distance *distance,
                               const int32_t *items, int32_t count, ac_pool *pool,
                               ac_sorted_items *sorted)
{
    bool sliced = distance->metric == AC_TANIMOTO;
    *sorted = (ac_sorted_items){distance,
                                count,
                                AC_TAKE(pool, int32_t, count),
                                AC_TAKE(pool, double, count),
                                AC_TAKE(pool, double, count),
                                ac_packed_take(pool, distance, sliced ? 0 : count),
                                NULL};
    AC_TRY(ac_pool_status(pool));
    double *unsorted = sorted->errors;
    for (int32_t i = 0; sliced && i < count; i++)
        unsorted[i] = (double)distance->cells[ac_block_offset(items[i], 0, distance->width)].bits;
    if (!sliced)
        AC_TRY(measure_from_outlier(run, sorted, items, unsorted));
    AC_TRY(ac_order_by(unsorted, count, sorted->items));
    for (int32_t i = 0; i < count; i++) {
        sorted->keys[i] = unsorted[sorted->items[i]];
        sorted->items[i] = items[sorted->items[i]];
    }
    for (int32_t i = 0; i < count; i++)
        sorted->errors[i] = rounding_error(distance, sorted->items[i]);
    if (sliced)
        return ac_slice_fingerprints(run, sorted, pool);
    ac_pack(&sorted->packed, distance, sorted->items, count);
    return ANTICLUST_OK;
}

/* Fingerprints of a <= b bits are at least 1 - a / b apart; otherwise the triangle inequality. */
static double least_key_in_reach(const ac_sorted_items *sorted, double key, double reach)
{
    if (sorted->slices)
        return key * (1 - reach - MARGIN);
    const anticlust_distance *distance = sorted->distance;
    double length = ac_length_of(distance, key);
    if (isinf(length))
        return 0;
    double least = length * (1 - MARGIN) - ac_length_of(distance, fmax(reach, 0)) * (1 + MARGIN);
    return least > SCALING_ERROR ? ac_value_of_length(distance, least - SCALING_ERROR) : 0;
}

int32_t ac_first_in_reach(const ac_sorted_items *sorted, int32_t place, double reach)
{
    double least = least_key_in_reach(sorted, sorted->keys[place], reach);
    return ac_count_below(sorted->keys, place, least);
}
