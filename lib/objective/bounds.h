/* Cheap upper limits. They use the sizes and ignore every rule, so they hold under any rules. */
#ifndef AC_BOUNDS_H
#define AC_BOUNDS_H

#include "objective/evaluate.h"

typedef struct {
    int32_t groups;
    int32_t least, greatest; /* over all the groups */
    int32_t most_placed;
    bool all_placed;
} ac_size_range;

ac_size_range ac_size_range_of(int32_t items, int32_t groups, const int32_t *least,
                               const int32_t *greatest, bool leaves_out);

/* A limit that is not known, or not affordable within the budget, is infinite. */
anticlust_status ac_cheap_bounds(const anticlust_distance *distance, ac_size_range sizes,
                                 ac_budget budget, ac_values *bounds);

#endif
