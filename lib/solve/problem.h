#ifndef AC_PROBLEM_H
#define AC_PROBLEM_H

#include "distance/distance.h"
#include "rules/spec.h"

struct anticlust_problem {
    ac_pool pool;
    const anticlust_distance *distance;
    ac_spec spec;
    int32_t rule_capacity;
    int32_t **starts, start_count, start_capacity;
    bool *listed; /* scratch for each item and group, false between calls */
};

/* Whether the diversity to maximise is the average, for groups of these sizes. */
bool ac_is_averaged(const ac_options *options, const ac_spec *spec, const int32_t *sizes);

#endif
