/* What the subset suites share: plain answers, and calls whose results last until the test ends. */
#ifndef TESTS_SUBSET_SUPPORT_H
#define TESTS_SUBSET_SUPPORT_H

#include "support/data.h"

DEFINE_OWN(subset)

anticlust_subset *diverse(const anticlust_distance *distance, const double *scores, double cutoff,
                          double radius);
anticlust_subset *spread(const anticlust_distance *distance, int32_t count);
anticlust_distance *distance_of_bits(int32_t items, int32_t bytes, const uint8_t *bits);
anticlust_distance *euclidean_of(int32_t rows, int32_t columns, const double *values);

/* The size of the largest subset of at most 128 items with no distance below `limit`, by trying
 * each item both in and out. `allowed` may be NULL. */
int32_t plain_largest(int32_t items, const double *matrix, double limit, const bool *allowed);

/* The subset's smallest distance. Requires its items to rise. */
double smallest_distance(const anticlust_subset *subset, int32_t items, const double *matrix);

Suite *answers_suite(void);
Suite *properties_suite(void);
Suite *methods_suite(void);
Suite *limits_suite(void);

#endif
