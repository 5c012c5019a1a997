/* Builds a partition quickly, and mends one that breaks rules or holds pairs that are too close. */
#ifndef AC_REPAIR_H
#define AC_REPAIR_H

#include "base/graph.h"
#include "base/random.h"
#include "rules/move.h"

/* A constraint is one slot's size, one stored counter in one group, one sparse counter in all, or
 * one close pair. */
typedef struct {
    ac_partition partition;
    const bool *pinned;    /* units that it does not move; or NULL */
    const ac_graph *close; /* or NULL */
    int32_t separated;     /* how many of its edges may not lie within a group */
    ac_random *random;
    float *penalty;         /* for each constraint: it grows while no move helps */
    int32_t *unmet, *place; /* the constraints not met, and each one's place there from 1 */
    int32_t unmet_count, wishes_unmet;
    int32_t *broken_groups; /* for each sparse counter */
    int32_t *sums;          /* scratch for each slot, 0 between uses */
    int64_t cost;           /* of the wishes among the counters */
    int32_t *order, *open;  /* for the construction */
    double work;
} ac_repair;

ac_repair ac_repair_take(ac_pool *pool, const ac_rules *rules, const ac_graph *close);

/* Fills the partition at random so that it keeps the placements, and tries to keep the rest.
 * Without rules it has the target sizes, and is valid. */
void ac_construct(ac_repair *repair, ac_random *random, ac_budget *budget);

/* Moves units until the partition is valid, separates its first `separated` close pairs, and costs
 * at most `cost`. False if the budget ends first. The placements must hold at the start. */
bool ac_repair_run(ac_repair *repair, int32_t separated, int64_t cost, ac_random *random,
                   ac_budget *budget);

/* Goes on from a run that succeeded, to a lower cost. */
bool ac_repair_resume(ac_repair *repair, int64_t cost, ac_budget *budget);

#endif
