/* Which points a result keeps. Solving and merging both decide that here. */
#ifndef AC_SELECT_H
#define AC_SELECT_H

#include "result/result.h"

/* The exact value, else the estimate, else NaN. */
double ac_point_known(const ac_point *point, int32_t measure);

/* Sets the point's wishes from its measures. */
void ac_point_rank_wishes(ac_point *point);

/* Sets the total and the dispersion that the point is ranked by. `measure` is ANTICLUST_TOTAL, or
 * one that stands in for it. */
void ac_point_rank(ac_point *point, int32_t measure);

/* Of the candidates that best meet the wishes, adds to an empty result the front, or the best one
 * for a single objective. Sets the knee and the concordance. There is at least one candidate.
 * `knee`, unless NULL, receives the knee's index among the candidates. */
anticlust_status ac_result_select(anticlust_result *result, const ac_point *candidates,
                                  int32_t count, int32_t *knee);

#endif
