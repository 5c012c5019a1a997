/* The objectives from scratch. A label of -1 leaves an item out. */
#ifndef TESTS_PLAIN_OBJECTIVES_H
#define TESTS_PLAIN_OBJECTIVES_H

#include "plain/table.h"

typedef struct {
    double diversity, average_diversity;
    double dispersion; /* infinite when there is no pair */
} plain_values;

plain_values plain_evaluate(int32_t items, const double *matrix, const int32_t *labels);

/* The columns that variance or kplus is taken on, from a table without weights or missing cells. */
plain_table variance_features(const plain_table *table);
plain_table kplus_features(const plain_table *table);

typedef struct {
    double within, between;
    double drift; /* like `between`, but around the mean of all the items, left out or not */
} sums_of_squares;

sums_of_squares plain_squares(const plain_table *features, int32_t groups, const int32_t *labels);

/* The labels 0, 0, ..., 1, 1, ... for these sizes. */
int32_t *labels_in_order(int32_t groups, const int32_t *sizes);

/* Positive sizes that add up to `items`. */
int32_t *random_sizes(int32_t items, int32_t groups);

int32_t *sizes_of(int32_t items, int32_t groups, const int32_t *labels);

#endif
