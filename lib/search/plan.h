/* What one annealing run on a whole model sets out to do. It depends on the front and the run's
 * number alone. */
#ifndef AC_PLAN_H
#define AC_PLAN_H

#include "search/anneal.h"
#include "search/search.h"

typedef struct {
    int64_t number;
    ac_random random;
    const ac_entry *from;
    bool afresh; /* start from a new partition, and use the entry only for its temperature */
    ac_cooling cooling;
} ac_plan;

/* `index` counts this shard's runs. A run `for_value` has no threshold. */
ac_plan ac_plan_run(const ac_search *search, int64_t index, bool for_value);

#endif
