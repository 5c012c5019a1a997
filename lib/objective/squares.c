#include "objective/squares.h"

#include "base/order.h"

static double squared_length(const double *vector, int32_t width)
{
    double sum = 0;
    for (int32_t f = 0; f < width; f++)
        sum += vector[f] * vector[f];
    return sum;
}

/* Sums of squares: of the placed rows, of each group's sum over its size, and of the sum of all. */
typedef struct {
    ac_sum rows;
    double groups, all;
} moments;

/* A group at a time would need less memory, but reading the rows in order is much faster. */
static anticlust_status add_listed(const ac_features *features, const ac_roster *groups,
                                   const int32_t *labels, moments *found)
{
    ac_pool pool = {0};
    int32_t width = features->width;
    double *sums = AC_TAKE(&pool, double, ((size_t)groups->groups + 1) * width);
    AC_TRY(ac_pool_status(&pool));
    for (int32_t i = 0; i < features->distance->items; i++)
        if (labels[i] >= 0)
            ac_sum_add(&found->rows,
                       ac_features_add(features, i, sums + (size_t)labels[i] * width));
    double *all = sums + (size_t)groups->groups * width;
    for (int32_t g = 0; g < groups->groups; g++) {
        found->groups +=
            squared_length(sums + (size_t)g * width, width) / AC_MAX(1, ac_roster_size(groups, g));
        for (int32_t f = 0; f < width; f++)
            all[f] += sums[(size_t)g * width + f];
    }
    found->all += squared_length(all, width);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status add_sparse(const ac_categories *categories, const ac_roster *groups,
                                   moments *found)
{
    ac_pool pool = {0};
    int32_t placed = groups->first[groups->groups];
    const ac_roster as_one = {
        .groups = 1, .first = (int32_t[]){0, placed}, .members = groups->members};
    ac_category_blocks each = ac_category_blocks_take(&pool, categories, groups);
    ac_category_blocks all = ac_category_blocks_take(&pool, categories, &as_one);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    for (int32_t i = 0; i < placed; i++)
        ac_sum_add(&found->rows, ac_category_square(categories, groups->members[i]));
    for (int32_t g = 0; g < groups->groups; g++)
        found->groups += each.squares[g] / AC_MAX(1, ac_roster_size(groups, g));
    found->all += all.squares[0];
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status evaluate(const ac_features *features, ac_roster *groups,
                                 const int32_t *labels, ac_squares *squares)
{
    moments found = {0};
    ac_roster_fill(groups, labels, features->distance->items);
    AC_TRY(add_listed(features, groups, labels, &found));
    for (int32_t c = 0; c < features->sparse_count; c++)
        AC_TRY(add_sparse(&features->sparse[c], groups, &found));
    /* The rows of a subset have a mean of their own, and rounding leaves one in any case. */
    double shift = found.all / AC_MAX(1, groups->first[groups->groups]);
    double total = ac_sum_total(found.rows) - shift;
    *squares = (ac_squares){
        .within = fmax(0, ac_sum_total(found.rows) - found.groups),
        .between = features->among_placed ? fmax(0, found.groups - shift) : found.groups,
        .imbalance = total > 0 ? fmin(1, fmax(0, found.groups - shift) / total) : 0};
    return ANTICLUST_OK;
}

anticlust_status ac_squares_of(const ac_features *features, int32_t groups, const int32_t *labels,
                               ac_squares *squares)
{
    ac_pool pool = {0};
    ac_roster roster = ac_roster_take(&pool, features->distance->items, groups);
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY
                                          : evaluate(features, &roster, labels, squares));
}
