/* Indicators that are too many to list, of which each row has few: those of a nominal column with
 * many values, or many columns of 0 and 1. A row is x = f (e - p), where e marks its indicators, p
 * holds their shares and f their factors. So
 *     x(i) . x(j) = (the sum of f^2 over those that both have) - o(i) - o(j) + |f p|^2,
 * where o is a row's sum of f^2 p. That needs no vector. A missing cell is 0 throughout. */
#ifndef AC_CATEGORIES_H
#define AC_CATEGORIES_H

#include "base/roster.h"
#include "distance/distance.h"

typedef struct {
    int32_t levels;
    ac_roster marks;                /* each row's indicators */
    bool one_each;                  /* a row with none has a missing cell */
    double *share, *squared_factor; /* p and f^2 */
    double constant;                /* |f p|^2 */
    double total;                   /* the sum of squares over all rows */
} ac_categories;

/* An indicator's f^2 is this weight times its column's. */
typedef struct {
    double weight;
    bool standardised; /* over its variance */
    bool with_squares; /* and with its squared deviations added, as k-plus has them */
} ac_weighting;

ac_categories ac_categories_of_column(ac_pool *pool, const anticlust_distance *distance,
                                      int32_t column, ac_weighting weighting);

/* Of all the columns for which ac_is_flag holds. */
ac_categories ac_categories_of_flags(ac_pool *pool, const anticlust_distance *distance,
                                     ac_weighting weighting);

/* One row's squared length. */
double ac_category_square(const ac_categories *categories, int32_t item);

/* What is needed for products between the sums of blocks of rows. */
typedef struct {
    const ac_categories *categories;
    const ac_roster *blocks;
    double *present, *overlap; /* for each block: its rows with a cell, and their sum of o */
    double *squares;           /* and the squared length of its sum */
    ac_roster by_level;        /* for each indicator, the blocks that have it */
    int32_t *counts;           /* beside those: in how many rows */
} ac_category_blocks;

ac_category_blocks ac_category_blocks_take(ac_pool *pool, const ac_categories *categories,
                                           const ac_roster *blocks);

/* Adds the weighted product of one block's sum with each block's. */
void ac_add_category_products(const ac_category_blocks *tallied, int32_t block, double weight,
                              double *products);

#endif
