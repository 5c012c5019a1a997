#include "objective/categories.h"

#include <math.h>

/* Or -1 for a missing cell. */
static int32_t level_of(const ac_categories *categories, int32_t item)
{
    double cell = ac_raw_cell(categories->distance, item, categories->column);
    return isnan(cell) ? -1 : (int32_t)cell;
}

/* An indicator's squared deviations are the indicator again once standardised, unless half of the
 * rows have the value: then they are constant. */
static double kplus_factor(double count, double present, double rows)
{
    double variance = count * (1 - count / present) / fmax(1, rows - 1);
    return variance > 0 ? (2 * count == present ? 1 : 2) / variance : 0;
}

ac_categories ac_categories_take(ac_pool *pool, const anticlust_distance *distance, int32_t column,
                                 bool kplus)
{
    const ac_column *cells = &distance->columns[column];
    ac_categories categories = {.distance = distance,
                                .column = column,
                                .levels = cells->levels,
                                .share = AC_TAKE(pool, double, cells->levels),
                                .squared_factor = AC_TAKE(pool, double, cells->levels)};
    if (pool->failed)
        return categories;
    for (int32_t i = 0; i < distance->items; i++)
        if (level_of(&categories, i) >= 0)
            categories.share[level_of(&categories, i)]++;
    double present = distance->items - cells->missing;
    for (int32_t level = 0; level < cells->levels; level++) {
        double count = categories.share[level], share = count / present;
        double factor = cells->weight * (kplus ? kplus_factor(count, present, distance->items) : 1);
        categories.share[level] = share;
        categories.squared_factor[level] = factor;
        categories.constant += factor * share * share;
        categories.total += factor * count * (1 - share);
    }
    return categories;
}

double ac_category_square(const ac_categories *categories, int32_t item)
{
    int32_t level = level_of(categories, item);
    if (level < 0)
        return 0;
    return categories->squared_factor[level] * (1 - 2 * categories->share[level]) +
           categories->constant;
}

/* The part of a product that does not ask which rows have equal values. */
static double centring(const ac_category_blocks *tallied, int32_t a, int32_t b)
{
    const double *present = tallied->present, *overlap = tallied->overlap;
    return present[a] * (present[b] * tallied->categories->constant - overlap[b]) -
           present[b] * overlap[a];
}

/* `counts` has a place for each value, and is 0 before and after. */
static void tally_block(ac_category_blocks *tallied, int32_t block, const int32_t *levels,
                        int32_t *counts)
{
    const ac_categories *categories = tallied->categories;
    int32_t from = tallied->blocks->first[block], to = tallied->blocks->first[block + 1];
    double equal = 0;
    for (const int32_t *level = levels + from; level < levels + to; level++) {
        if (*level < 0)
            continue;
        tallied->present[block]++;
        tallied->overlap[block] += categories->squared_factor[*level] * categories->share[*level];
        equal += categories->squared_factor[*level] * (2 * counts[*level]++ + 1);
    }
    for (const int32_t *level = levels + from; level < levels + to; level++)
        counts[AC_MAX(0, *level)] = 0;
    tallied->squares[block] = fmax(0, equal + centring(tallied, block, block));
}

ac_category_blocks ac_category_blocks_take(ac_pool *pool, const ac_categories *categories,
                                           const ac_roster *blocks)
{
    int32_t items = blocks->first[blocks->groups];
    ac_category_blocks tallied = {.categories = categories,
                                  .blocks = blocks,
                                  .present = AC_TAKE(pool, double, blocks->groups),
                                  .overlap = AC_TAKE(pool, double, blocks->groups),
                                  .squares = AC_TAKE(pool, double, blocks->groups),
                                  .by_level = ac_roster_take(pool, items, categories->levels)};
    int32_t *levels = AC_TAKE(pool, int32_t, items), *block_at = AC_TAKE(pool, int32_t, items);
    int32_t *counts = AC_TAKE(pool, int32_t, categories->levels);
    if (pool->failed)
        return tallied;
    for (int32_t b = 0; b < blocks->groups; b++) {
        for (int32_t place = blocks->first[b]; place < blocks->first[b + 1]; place++) {
            levels[place] = level_of(categories, blocks->members[place]);
            block_at[place] = b;
        }
        tally_block(&tallied, b, levels, counts);
    }
    ac_roster_fill(&tallied.by_level, levels, items);
    for (int32_t i = 0; i < tallied.by_level.first[categories->levels]; i++)
        tallied.by_level.members[i] = block_at[tallied.by_level.members[i]];
    return tallied;
}

void ac_add_category_products(const ac_category_blocks *tallied, int32_t block, double weight,
                              double *products)
{
    const ac_categories *categories = tallied->categories;
    for (int32_t b = 0; b < tallied->blocks->groups; b++)
        products[b] += weight * centring(tallied, block, b);
    for (int32_t m = 0; m < ac_roster_size(tallied->blocks, block); m++) {
        int32_t level = level_of(categories, ac_roster_of(tallied->blocks, block)[m]);
        for (int32_t i = 0; level >= 0 && i < ac_roster_size(&tallied->by_level, level); i++)
            products[ac_roster_of(&tallied->by_level, level)[i]] +=
                weight * categories->squared_factor[level];
    }
}
