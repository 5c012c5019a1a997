/* The centred columns that variance and k-plus are measured on, computed from the raw cells. */
#ifndef AC_FEATURES_H
#define AC_FEATURES_H

#include "objective/categories.h"

typedef struct {
    int32_t column;
    int32_t level; /* the category that it indicates, or -1 */
    bool squared;
    double mean, mean_square, factor;
    double shrink; /* a power of two that keeps fourth powers within range */
} ac_feature;

typedef struct {
    const anticlust_distance *distance;
    int32_t measure; /* ANTICLUST_VARIANCE or ANTICLUST_KPLUS */
    int32_t width;
    ac_feature *list;
    int32_t sparse_count;
    ac_categories *sparse; /* the columns that have no features in the list */
    double total;          /* the total sum of squares */
} ac_features;

anticlust_status ac_features_make(ac_run *run, const anticlust_distance *distance, int32_t measure,
                                  ac_pool *pool, ac_features *features);

/* Adds an item's listed features to `sums`, and returns the sum of their squares. */
double ac_features_add(const ac_features *features, int32_t item, double *sums);

typedef struct {
    double within;    /* the within-group sum of squares */
    double between;   /* the between-group one, about the mean of all items, placed or not */
    double imbalance; /* the between-group share of the total, about the mean of those placed */
} ac_squares;

anticlust_status ac_features_evaluate(const ac_features *features, int32_t groups,
                                      const int32_t *labels, ac_squares *squares);

#endif
