/* A random table, and its distances straight from their definitions. */
#ifndef TESTS_PLAIN_TABLE_H
#define TESTS_PLAIN_TABLE_H

#include "support/data.h"

typedef enum {
    GOWER,
    OVERLAP,
    EUCLIDEAN,
    SQEUCLIDEAN,
    MANHATTAN,
    COSINE,
    JENSEN_SHANNON,
    TANIMOTO,
    METRICS
} metric;
extern const char *const METRIC_NAMES[METRICS];

typedef enum { UNSCALED, BY_SD, BY_RANGE, SCALINGS } scaling;

typedef struct {
    metric metric;
    scaling scaling;
    int32_t rows, columns;
    int32_t *types;
    double *weights;
    double **cells; /* column by column */
} plain_table;

/* Numeric columns of weight 1, from values given row by row. */
plain_table numeric_table(metric kind, int32_t rows, int32_t columns, const double *values);

/* Ties, duplicate rows, and whatever the metric takes of types, weights and missing cells. */
plain_table random_table(metric kind, int32_t rows, int32_t columns);

/* What a column is divided by. */
double plain_unit(const double *cells, int32_t rows, scaling by);

double *plain_matrix(const plain_table *table);

/* The library's distance for this table. Sets the options "distance" and "scale". */
anticlust_distance *distance_for(const plain_table *table);

/* Returns how many values it replaced. */
int32_t replace_nan_by_mean(double *values, int32_t count);

#endif
