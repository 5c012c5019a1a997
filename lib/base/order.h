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
