/* The sizes that a result's bounds and proofs hold for: a range for each group, with as many items
 * placed as in the result's points. They are recorded only if the problem allows others. */
#ifndef AC_PROVED_SIZES_H
#define AC_PROVED_SIZES_H

#include "result/result.h"
#include "rules/spec.h"

/* Copies the ranges. On failure the result is unchanged. */
anticlust_status ac_proved_sizes_set(anticlust_result *result, const int32_t *least,
                                     const int32_t *greatest);

/* For a search that kept each size at its share, rounded up or down. */
anticlust_status ac_proved_for_shares(anticlust_result *result, const ac_spec *spec);

/* For bounds that took every size to lie in one range. */
anticlust_status ac_proved_for_range(anticlust_result *result, const ac_spec *spec, int32_t least,
                                     int32_t greatest);

/* Whether a partition is among those that the result's proofs hold for. The result has a point.
 * `sizes` is scratch for each group. */
bool ac_proved_sizes_cover(const anticlust_result *result, const int32_t *labels, int32_t *sizes);

/* Narrows the result's ranges to what they share with another's. */
anticlust_status ac_proved_sizes_intersect(anticlust_result *result, const anticlust_result *other);

#endif
