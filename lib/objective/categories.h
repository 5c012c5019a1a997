/* A nominal column with too many values to give each an indicator of its own. Its rows are
 * x = f (e - p), where e marks the row's value, p holds the values' shares and f their factors. So
 *     x(i) . x(j) = f(i)^2 [the values are equal] - f(i)^2 p(i) - f(j)^2 p(j) + |f p|^2,
 * which needs no vector. A missing cell is 0 throughout. */
#ifndef AC_CATEGORIES_H
#define AC_CATEGORIES_H

#include "base/roster.h"
#include "distance/distance.h"

typedef struct {
    const anticlust_distance *distance;
    int32_t column, levels;
    double *share, *squared_factor; /* p and f^2 */
    double constant;                /* |f p|^2 */
    double total;                   /* the sum of squares over all rows */
} ac_categories;

ac_categories ac_categories_take(ac_pool *pool, const anticlust_distance *distance, int32_t column,
                                 bool kplus);

/* One row's squared length. */
double ac_category_square(const ac_categories *categories, int32_t item);

/* What is needed for products between the sums of blocks of rows. */
typedef struct {
    const ac_categories *categories;
    const ac_roster *blocks;
    double *present, *overlap; /* for each block: its cells, and their sum of f^2 p */
    double *squares;           /* and the squared length of its sum */
    ac_roster by_level;        /* for each value, the block of each row that has it */
} ac_category_blocks;

ac_category_blocks ac_category_blocks_take(ac_pool *pool, const ac_categories *categories,
                                           const ac_roster *blocks);

/* Adds the weighted product of one block's sum with each block's. */
void ac_add_category_products(const ac_category_blocks *tallied, int32_t block, double weight,
                              double *products);

#endif
