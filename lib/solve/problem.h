#ifndef AC_PROBLEM_H
#define AC_PROBLEM_H

#include "objective/term.h"

struct anticlust_problem {
    ac_pool pool;
    const anticlust_distance *distance;
    ac_spec spec;
    int32_t rule_capacity;
    ac_strata strata;
    double objective_weight;
    int32_t avoid_after; /* the rank of the caller's that AVOID rules follow */
    ac_term *terms;
    int32_t term_count;
    int32_t **starts, start_count, start_capacity;
    bool *listed; /* scratch for each item and group, false between calls */
};

#endif
