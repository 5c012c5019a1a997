#ifndef AC_PROBLEM_H
#define AC_PROBLEM_H

#include "objective/term.h"

struct anticlust_problem {
    ac_pool pool;
    const anticlust_distance *distance;
    ac_spec spec;
    int32_t rule_capacity;
    int32_t each; /* how many groups a row goes to; 0 unless the caller has set it */
    ac_strata strata;
    double objective_weight;
    int32_t avoid_after; /* the rank of the caller's that AVOID rules follow */
    ac_term *terms;
    int32_t term_count;
    /* Wishes that the library adds to a problem that it derives, or NULL. The first takes the place
     * of the AVOID rules. */
    const ac_term *first_wish, *last_wish;
    int32_t **starts, start_count, start_capacity;
    bool *listed; /* scratch for each item and group, false between calls */
};

/* How many labels its assignments have together, which the sizes add up to. */
static inline int32_t ac_places_of(const anticlust_problem *problem)
{
    return problem->spec.items * AC_MAX(1, problem->each);
}

#endif
