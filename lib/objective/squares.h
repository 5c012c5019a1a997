/* The sums of squares of a partition's features. */
#ifndef AC_SQUARES_H
#define AC_SQUARES_H

#include "objective/features.h"

typedef struct {
    double within;    /* the within-group sum of squares */
    double between;   /* the between-group one, about the mean that the groups are to match */
    double imbalance; /* the between-group share of the total, about the mean of those placed */
} ac_squares;

anticlust_status ac_squares_of(const ac_features *features, int32_t groups, const int32_t *labels,
                               ac_squares *squares);

#endif
