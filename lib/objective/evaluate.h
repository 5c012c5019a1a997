/* The objectives from scratch, row by row. No search keeps its values with this code. */
#ifndef AC_EVALUATE_H
#define AC_EVALUATE_H

#include "distance/distance.h"

#include <math.h>

typedef struct {
    double diversity, average;
    double dispersion; /* infinite where there is no pair */
} ac_values;

/* The same bits however the groups are numbered, and on any number of threads. */
anticlust_status ac_evaluate(ac_run *run, const anticlust_distance *distance, int32_t groups,
                             const int32_t *labels, ac_values *values);

/* The same if that takes at most this much work, and otherwise an estimate from sampled pairs. */
anticlust_status ac_evaluate_within(ac_run *run, const anticlust_distance *distance, int32_t groups,
                                    const int32_t *labels, double work, ac_values *values,
                                    bool *exact);

/* The work of the exact values, for this many pairs within groups. */
double ac_evaluation_work(const anticlust_distance *distance, double pairs);

/* The most that an estimate takes, in place of exact values that were allowed this much. */
static inline double ac_estimate_work(double work)
{
    return fmax(1e7, fmin(2e8, work / 4));
}

#endif
