/* Chooses group sizes within their limits, for the plain sum of distances. */
#ifndef AC_PATTERN_H
#define AC_PATTERN_H

#include "objective/model.h"
#include "rules/partition.h"

bool ac_sizes_need_choosing(const ac_model *model);

/* Replaces the partition's partition, whose value is given, by a random one with promising sizes.
 */
anticlust_status ac_draw_pattern(const ac_model *model, ac_partition *partition, double value,
                                 ac_random *random, ac_budget *budget);

#endif
