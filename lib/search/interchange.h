/* Pairwise interchange: swap two units whenever that raises the weighted sum of the objectives. */
#ifndef AC_INTERCHANGE_H
#define AC_INTERCHANGE_H

#include "rules/partition.h"
#include "search/nearest.h"
#include "search/pending.h"

typedef struct {
    const ac_model *model;
    ac_partition *partition;
    ac_pending *pending;
    ac_nearest nearest;
    size_t stride;
    bool weighted;        /* the slots' coefficients may differ */
    double *table;        /* for each slot and unit: what the unit adds to the slot's total */
    double *own, *weight; /* for each unit: that times the coefficient, and the coefficient */
    double *total, *coefficient; /* for each slot */
    double *to_group;
    double value, emphasis, floor, work;
} ac_interchange;

ac_interchange ac_interchange_take(ac_pool *pool, const ac_model *model, ac_partition *partition,
                                   ac_pending *pending);

/* Improves the partition's partition for this weight on diversity, making no swap that takes the
 * dispersion below `floor`. Every partition tried that can enter a front goes to the pending. */
void ac_interchange_run(ac_interchange *search, double weight, double floor, ac_budget *budget);

#endif
