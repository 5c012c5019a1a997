/* One result from several of the same problem. */
#ifndef AC_MERGE_H
#define AC_MERGE_H

#include "result/result.h"

/* Fills an empty result. The parts agree in their items, groups and objective, none is BROKEN, and
 * each has points exactly if it is VALID or OPTIMAL. */
anticlust_status ac_result_merge(anticlust_result *merged, const anticlust_result *const *parts,
                                 int32_t count);

#endif
