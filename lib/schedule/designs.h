/* Schedules without repeats for rows that nothing tells apart. Their rows are called points. */
#ifndef AC_DESIGNS_H
#define AC_DESIGNS_H

#include "base/random.h"
#include "base/run.h"

typedef struct {
    int32_t points, groups;
    int32_t rounds;  /* how many are known so far */
    int32_t room;    /* and how many are wanted */
    int32_t *labels; /* a row of `points` for each round */
} ac_design;

static inline int32_t *ac_design_round(const ac_design *design, int32_t round)
{
    return design->labels + (size_t)round * design->points;
}

/* Fills in the best known construction for groups of `size`, which may be none. If the points do
 * not fill the groups, the last ones are absent. */
anticlust_status ac_construct_design(ac_design *design, int32_t size);

/* Searches among the schedules with a cyclic symmetry, for groups of these sizes. It gives each
 * symmetry so much work without a gain, and changes the design only if it finds all the rounds. */
anticlust_status ac_search_design(ac_design *design, const int32_t *sizes, double patience,
                                  ac_random *random, ac_budget *budget);

#endif
