/* Finds a first valid partition, and settles the sizes that the search keeps to. */
#ifndef AC_START_H
#define AC_START_H

#include "base/random.h"
#include "rules/decide.h"

typedef struct {
    enum ac_feasibility feasibility;
    int32_t *labels;    /* of the units, in the rules' pool */
    const bool *pinned; /* units that repairs leave in place for now; or NULL */
    bool widened;       /* some size had to leave its share */
    ac_random random;   /* for improving it */
} ac_start;

/* Unless it is the last try, it gives up early. */
anticlust_status ac_find_start(ac_run *run, ac_rules *rules, bool last_try, ac_start *start);

/* Lowers the cost of the wishes among the counters, and bars later moves from raising it. */
anticlust_status ac_lower_cost(ac_run *run, ac_rules *rules, ac_start *start);

/* Says which sizes left their shares. */
anticlust_status ac_note_sizes(const ac_spec *spec, const int32_t *labels, bool for_wishes,
                               ac_findings *findings);

#endif
