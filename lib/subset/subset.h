/* Measures of how diverse the best-scoring items are. */
#ifndef AC_SUBSET_H
#define AC_SUBSET_H

#include "distance/distance.h"

struct anticlust_subset {
    ac_pool pool;
    int32_t *items;
    int32_t size, candidates, bound, stop;
    double radius, radius_bound;
};

/* Items, best score first and earlier first among equals. */
typedef struct {
    const anticlust_distance *distance;
    int32_t *items;
    int32_t count;
} ac_candidates;

/* Those whose score reaches the cutoff, or all if there are no scores. Warns of missing scores. */
anticlust_status ac_find_candidates(anticlust_context *context, const anticlust_distance *distance,
                                    const double *scores, double cutoff, ac_pool *pool,
                                    ac_candidates *found);

/* NaN without a pair. */
anticlust_status ac_mean_distance(ac_run *run, const ac_candidates *among, double *mean);

/* Both fill `items`, in any order, which has room for every candidate; and `size` and the bounds.
 * `work` is the search's budget when there is no time limit. */
anticlust_status ac_diverse_subset(ac_run *run, const ac_candidates *among, int32_t start_count,
                                   const int32_t *start, double work, anticlust_subset *subset);
anticlust_status ac_spread_subset(ac_run *run, const ac_candidates *among, int32_t count,
                                  double work, anticlust_subset *subset);

#endif
