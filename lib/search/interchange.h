/* Pairwise interchange: swap two units whenever that raises a weighted sum of the model's value
 * and the dispersion. */
#ifndef AC_INTERCHANGE_H
#define AC_INTERCHANGE_H

#include "search/gains.h"
#include "search/nearest.h"
#include "search/pending.h"

typedef struct {
    ac_gains_double gains;
    ac_nearest nearest;
    ac_pending *pending;
    double weight, threshold, work;
} ac_interchange;

ac_interchange ac_interchange_take(ac_pool *pool, const ac_model *model, ac_partition *partition,
                                   ac_pending *pending);

/* Improves the partition for this weight on the value, and makes no swap that takes the dispersion
 * below the threshold. Every partition tried that can enter a front goes to `pending`. */
void ac_interchange_run(ac_interchange *search, double weight, double threshold, ac_budget *budget);

#endif
