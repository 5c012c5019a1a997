/* The partitions that one run passes. Its running values drift with rounding, so they wait here and
 * are evaluated afresh before they enter a front. */
#ifndef AC_PENDING_H
#define AC_PENDING_H

#include "objective/model.h"

typedef struct {
    const ac_model *model;
    const anticlust_archive *known; /* what this clearly beats is not worth keeping */
    double margin;                  /* how far a running value may be off */
    anticlust_archive waiting;
    ac_roster roster;
    int32_t *items;
    anticlust_status status;
} ac_pending;

/* Free `waiting` afterwards. */
ac_pending ac_pending_take(ac_pool *pool, const ac_model *model, const anticlust_archive *known);

static inline bool ac_pending_wants(const ac_pending *pending, ac_merit merit)
{
    return merit.value + pending->margin >= ac_front_best_at(pending->known, merit.dispersion) &&
           merit.value > ac_front_best_at(&pending->waiting, merit.dispersion);
}

static inline ac_merit ac_pending_evaluate(ac_pending *pending, const int32_t *labels)
{
    return ac_model_evaluate(pending->model, labels, &pending->roster, pending->items);
}

/* A failure is reported by ac_pending_commit. */
void ac_pending_add(ac_pending *pending, ac_merit merit, const int32_t *labels);

/* Moves what waits into `front`. */
anticlust_status ac_pending_commit(ac_pending *pending, anticlust_archive *front, int64_t origin,
                                   ac_budget *budget);

#endif
