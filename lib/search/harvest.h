/* The partitions that one restart passes. Its running values drift with rounding, so they wait here
 * and are evaluated afresh before they enter a front. */
#ifndef AC_HARVEST_H
#define AC_HARVEST_H

#include "objective/model.h"
#include "pareto/archive.h"

typedef struct {
    const ac_model *model;
    const anticlust_archive *known; /* what this clearly beats is not worth keeping */
    double margin;                  /* how far a running value may be off */
    anticlust_archive waiting;
    ac_roster roster;
    anticlust_status status;
} ac_harvest;

ac_harvest ac_harvest_take(ac_pool *pool, const ac_model *model, const anticlust_archive *known);

static inline bool ac_harvest_wants(const ac_harvest *harvest, double value, double dispersion)
{
    return value + harvest->margin >= ac_front_best_at(harvest->known, dispersion) &&
           value > ac_front_best_at(&harvest->waiting, dispersion);
}

/* A failure is reported by ac_harvest_commit. */
void ac_harvest_add(ac_harvest *harvest, double value, double dispersion, const int32_t *labels);

/* Moves what waits into `front`. */
anticlust_status ac_harvest_commit(ac_harvest *harvest, anticlust_archive *front, int64_t origin,
                                   ac_budget *budget);

#endif
