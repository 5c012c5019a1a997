/* Groups of two are a perfect matching. Its vertices are the units and, if they are odd, a partner
 * for the one that stays alone. */
#ifndef AC_PAIRS_H
#define AC_PAIRS_H

#include "exact/exact.h"

typedef struct {
    ac_search *search;
    ac_budget *budget;
    int32_t count;   /* of vertices */
    int32_t *counts; /* scratch for the counters */
} ac_pairing;

static inline double ac_gap_of_pair(const ac_pairing *pairs, int32_t u, int32_t v)
{
    const ac_model *model = pairs->search->model;
    return model->near && AC_MAX(u, v) < model->units ? ac_near_of(model, u)[v] : INFINITY;
}

static inline bool ac_may_pair(const ac_pairing *pairs, int32_t u, int32_t v, double threshold)
{
    const ac_rules *rules = pairs->search->rules;
    if (threshold > 0 && ac_gap_of_pair(pairs, u, v) < threshold)
        return false;
    int32_t units[] = {AC_MIN(u, v), AC_MAX(u, v)};
    pairs->budget->used += 3.0 * rules->counters;
    return !rules->counters || ac_cost_of_units(rules, units, 1 + (units[1] < rules->units),
                                                AC_ALL_RANKS, pairs->counts) == 0;
}

/* Both improve on the perfect matching in `mate`, and give a proved upper limit. */

/* ---- weighted.c: the most valuable among those that keep a threshold, as `mate` must ---- */
anticlust_status ac_best_matching(ac_pairing *pairs, double threshold, int32_t *mate,
                                  double *bound);

/* ---- bottleneck.c: one with the largest dispersion ---- */
anticlust_status ac_widest_matching(ac_pairing *pairs, int32_t *mate, double *bound);
double ac_dispersion_of_pairs(const ac_pairing *pairs, const int32_t *mate);

#endif
