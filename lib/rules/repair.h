/* Builds a partition quickly, and mends one that breaks rules or holds pairs that are too close. */
#ifndef AC_REPAIR_H
#define AC_REPAIR_H

#include "base/graph.h"
#include "base/random.h"
#include "rules/partition.h"

/* A demand is one slot's size, one counter in one group, or one close pair. */
typedef struct {
    ac_partition partition;
    const ac_graph *close; /* or NULL */
    int32_t separated;     /* how many of its edges may not lie within a group */
    ac_random *random;
    float *urgency;         /* for each demand: it grows while no move helps */
    int32_t *unmet, *place; /* the demands not met, and each one's place there from 1 */
    int32_t unmet_count, wishes_unmet;
    int32_t *order, *open; /* for the construction */
    double work;
} ac_repair;

ac_repair ac_repair_take(ac_pool *pool, const ac_rules *rules, const ac_graph *close);

/* Fills the partition with a random partition that keeps the placements, and tries to keep the
 * rest. Without rules it has the target sizes, and is valid. */
void ac_construct(ac_repair *repair, ac_random *random, ac_budget *budget);

/* Moves units until the partition is valid, with its first `separated` close pairs separated and at
 * most `repeats` repeats. False if the budget ends first. The placements must hold at the start. */
bool ac_repair_run(ac_repair *repair, int32_t separated, int64_t repeats, ac_random *random,
                   ac_budget *budget);

/* Goes on from a run that succeeded, to fewer repeats. */
bool ac_repair_resume(ac_repair *repair, int64_t repeats, ac_budget *budget);

#endif
