/* Chooses group sizes within their limits, for the plain sum of distances. */
#ifndef AC_PATTERN_H
#define AC_PATTERN_H

#include "search/search.h"

bool ac_sizes_need_choosing(const ac_search *search);

/* Replaces the partition by a random one with promising sizes. With its value, which needs a whole
 * model, the sizes vary from call to call; with NaN they are those with the most pairs. */
anticlust_status ac_draw_pattern(const ac_search *search, ac_partition *partition, double value,
                                 ac_random *random, ac_budget *budget);

#endif
