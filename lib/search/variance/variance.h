/* Variance beyond a whole model. It needs only each group's sum of rows, so a million rows can be
 * assigned in batches and then refined by swaps. It swaps units of one size only, and sees only the
 * features that are listed. */
#ifndef AC_VARIANCE_H
#define AC_VARIANCE_H

#include "objective/model.h"

typedef struct {
    ac_run *run;
    const ac_rules *rules;
    const ac_objective *objective;
    const ac_features *features; /* its only term's */
    ac_partition partition;
    ac_random random;
    bool build_on;         /* the partition is worth keeping as a start */
    int64_t passes, asked; /* done, and the most to do unless 0 */
} ac_variance;

anticlust_status ac_match_means(ac_variance *search, ac_budget *budget);

#endif
