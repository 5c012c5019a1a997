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

/* The same from a sample: each row is compared with about `reach` others of its group. */
anticlust_status ac_estimate(ac_run *run, const anticlust_distance *distance, int32_t groups,
                             const int32_t *labels, int32_t reach, ac_values *values);

#endif
