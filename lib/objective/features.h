/* The centred features whose sums variance, k-plus and balance make equal in all groups. They are
 * computed from the raw cells when they are asked for. */
#ifndef AC_FEATURES_H
#define AC_FEATURES_H

#include "objective/categories.h"
#include "rules/spec.h"

/* What a feature makes of its cell. */
enum ac_shape {
    AC_DEVIATION,
    AC_SQUARE,
    AC_PRODUCT, /* of its deviation and that of a second cell */
    AC_RANK,
    AC_WAVE,   /* the cosine of a multiple of the rank; a few of them fix a whole distribution */
    AC_ABSENCE /* 1 if the cell is missing */
};

/* A cell's deviation from `mean`, or that of an indicator for one of its values. */
typedef struct {
    int32_t column;
    int32_t level; /* the value that it indicates, or -1 */
    double mean;
    double shrink;         /* a power of two that keeps fourth powers within range */
    const ac_roster *sets; /* if the column's cells list several values; else NULL */
} ac_source;

typedef struct {
    ac_source source, second;
    enum ac_shape shape;
    int32_t frequency; /* of a wave */
    double centre, factor;
} ac_feature;

/* Each item's stratum from 0, or -1. Without strata the count is 0. */
typedef struct {
    int32_t count;
    const int32_t *of_item;
} ac_strata;

enum { AC_RANK_STEPS = 4096 };

typedef struct {
    const anticlust_distance *distance;
    int32_t measure; /* ANTICLUST_VARIANCE, ANTICLUST_KPLUS or, for balance, ANTICLUST_IMBALANCE */
    bool among_placed; /* the groups of a subset match each other, and not all the items */

    /* The first `common` features are for every item. Then each stratum has `stratified` of its
     * own, which are 0 outside it. */
    int32_t width, common, stratified;
    ac_feature *list;
    ac_strata strata;

    uint16_t *ranks; /* a row for each item, in steps; NULL if no feature needs them */
    double *cosines; /* of each step, over a whole turn */

    int32_t sparse_count;
    ac_categories *sparse; /* the columns that have no features in the list */
    double total;          /* the total sum of squares */
} ac_features;

/* What the features are made for. */
typedef struct {
    const anticlust_distance *distance;
    int32_t measure;
    ac_strata strata;
} ac_feature_request;

anticlust_status ac_features_make(ac_run *run, const ac_feature_request *request, ac_pool *pool,
                                  ac_features *features);

/* Adds an item's listed features to `sums`, and returns the sum of their squares. */
double ac_features_add(const ac_features *features, int32_t item, double *sums);

/* ---- For those who list the features: moments.c and profile.c ---- */

ac_source ac_source_of(const anticlust_distance *distance, int32_t column, int32_t level);

/* Each feature's sum and sum of squares before its factor, over the items that have its cells. */
typedef struct {
    double count, sum, squares;
} ac_moments;

anticlust_status ac_features_measure(ac_run *run, const ac_features *features, ac_moments *moments);

/* Whether a nominal column has too many values to give each an indicator. */
bool ac_has_many_levels(const ac_run *run, const ac_column *column, int32_t rows);

/* Whether the table is wide and its columns of 0 and 1 are mostly 0, as labels and words are. */
bool ac_flags_are_sparse(const ac_run *run, const anticlust_distance *distance);

/* These make the common features. `stratified` tells how many of the first ones a stratum gets. */
anticlust_status ac_list_moments(ac_run *run, ac_features *features, ac_pool *pool);
anticlust_status ac_list_profile(ac_run *run, ac_features *features, ac_pool *pool);

#endif
