/* An order in which near units come together, from any distance, and a start stratified along it.
 */
#ifndef AC_NEARNESS_H
#define AC_NEARNESS_H

#include "search/search.h"

/* Halves the list again and again between two far-apart units, down to runs of at most `leaf`. */
anticlust_status ac_order_by_nearness(const ac_search *search, int32_t *units, int32_t count,
                                      int32_t leaf, ac_random *random, ac_budget *budget);

/* Deals the labels of units that the rules cannot tell apart evenly along the search's order. */
anticlust_status ac_stratify(const ac_search *search, ac_partition *partition, ac_random *random);

/* Without rules: fills each slot with units that follow each other in that order. */
void ac_gather(const ac_search *search, ac_partition *partition);

#endif
