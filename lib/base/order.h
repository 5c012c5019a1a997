/* Sorting, selection and summation of doubles. */
#ifndef AC_ORDER_H
#define AC_ORDER_H

#include "base/run.h"

#include <math.h>

/* Writes the indices of `keys` in rising order, ties by index. No key is NaN. O(count). */
anticlust_status ac_order_by(const double *keys, int32_t count, int32_t *order);

/* The same, but once the run is over it leaves the order unfinished. */
anticlust_status ac_order_in_run(ac_run *run, const double *keys, int32_t count, int32_t *order);

/* Reorders `values` so that the k-th smallest, from 0, is at k with none larger before it. */
double ac_select(double *values, int32_t count, int32_t k);

/* How many of these rising values are below `limit`. */
static inline int32_t ac_count_below(const double *values, int32_t count, double limit)
{
    int32_t low = 0, high = count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (values[middle] < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Adds up the values from `from` up to `to`, and lowers `least` to the least of them. */
static inline double ac_sum_and_least(const double *row, int32_t from, int32_t to, double *least)
{
    double sum[2] = {0, 0}, low[2] = {*least, *least};
    for (; from + 1 < to; from += 2)
        for (int lane = 0; lane < 2; lane++) {
            sum[lane] += row[from + lane];
            low[lane] = AC_MIN(low[lane], row[from + lane]);
        }
    *least = AC_MIN(low[0], low[1]);
    if (from == to)
        return sum[0] + sum[1];
    *least = AC_MIN(*least, row[from]);
    return sum[0] + sum[1] + row[from];
}

/* 1 if the first list is ahead at the first place where they differ by more than rounding, -1 if it
 * is behind, else 0. */
static inline int ac_compare_in_order(const double *these, const double *those, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        if (fabs(these[i] - those[i]) > AC_ROUNDING * fmin(fabs(these[i]), fabs(those[i])))
            return these[i] > those[i] ? 1 : -1;
    return 0;
}

/* A sum that carries its rounding error along. */
typedef struct {
    double high, low;
} ac_sum;

static inline void ac_sum_add(ac_sum *sum, double value)
{
    double high = sum->high + value;
    double taken = high - sum->high;
    sum->low += (sum->high - (high - taken)) + (value - taken);
    sum->high = high;
}

static inline double ac_sum_total(ac_sum sum)
{
    return sum.high + sum.low;
}

#endif
