#include "objective/features.h"

#include "base/order.h"
#include "base/roster.h"

/* A nominal column is sparse if its indicators would be many and large, or not fit at all. */
enum { FEW_LEVELS = 8, MANY_LEVELS = 256 };
static const double MANY_CELLS = 0x1p22;

static bool is_sparse(const ac_run *run, const ac_column *column, int32_t rows)
{
    double cells = (double)rows * column->levels;
    if (column->levels <= FEW_LEVELS || cells <= MANY_CELLS)
        return false;
    /* The two forms round differently, and the results of MBPI must stay as they are. */
    bool released = run->options->method == AC_MBPI;
    return 16 * cells > run->memory || (column->levels > MANY_LEVELS && !released);
}

/* A missing cell counts as the column's mean, and so pulls no group either way. */
static inline double unscaled(const ac_feature *feature, double cell)
{
    if (isnan(cell))
        return 0;
    double deviation = (feature->level < 0 ? cell : cell == feature->level) - feature->mean;
    deviation *= feature->shrink;
    return feature->squared ? deviation * deviation - feature->mean_square : deviation;
}

/* Writes each feature's mean, or mean square, over the cells that are present. */
static anticlust_status average(ac_run *run, const ac_features *features, bool squares,
                                double *means)
{
    const anticlust_distance *distance = features->distance;
    AC_CLEAR(means, features->width);
    for (int32_t i = 0; i < distance->items; i++) {
        for (int32_t f = 0; f < features->width; f++) {
            const ac_feature *feature = &features->list[f];
            double value = unscaled(feature, ac_raw_cell(distance, i, feature->column));
            means[f] += squares ? value * value : value;
        }
        if (i % 256 == 255 && ac_run_cancelled(run))
            return ANTICLUST_ERROR_CANCELLED;
    }
    for (int32_t f = 0; f < features->width; f++)
        means[f] /=
            AC_MAX(1, distance->items - distance->columns[features->list[f].column].missing);
    return ANTICLUST_OK;
}

static void list_column(ac_features *features, int32_t c)
{
    const ac_column *column = &features->distance->columns[c];
    if (column->type != ANTICLUST_NOMINAL)
        features->list[features->width++] =
            (ac_feature){.column = c,
                         .level = -1,
                         .mean = column->mean,
                         .factor = 1,
                         .shrink = ldexp(1, -ilogb(ac_column_unit(column, AC_SCALE_RANGE)))};
    for (int32_t level = 0; column->type == ANTICLUST_NOMINAL && level < column->levels; level++)
        features->list[features->width++] =
            (ac_feature){.column = c, .level = level, .factor = 1, .shrink = 1};
}

/* For k-plus the list stands twice, and its second half becomes the squared deviations. */
static void list_features(const ac_run *run, ac_features *features, bool kplus, ac_pool *pool)
{
    const anticlust_distance *distance = features->distance;
    for (int32_t c = 0; c < distance->column_count; c++) {
        if (!is_sparse(run, &distance->columns[c], distance->items)) {
            list_column(features, c);
            continue;
        }
        features->sparse[features->sparse_count] = ac_categories_take(pool, distance, c, kplus);
        features->total += features->sparse[features->sparse_count++].total;
    }
    if (kplus) {
        AC_COPY(features->list + features->width, features->list, features->width);
        features->width *= 2;
    }
}

/* The table already knows the moments of its numeric columns. */
static bool moments_known(const ac_features *features, double *mean_squares)
{
    for (int32_t f = 0; f < features->width; f++) {
        const ac_feature *feature = &features->list[f];
        const ac_column *column = &features->distance->columns[feature->column];
        double present = features->distance->items - column->missing,
               sd = column->sd * feature->shrink;
        if (feature->level >= 0)
            return false;
        mean_squares[f] = sd * sd * (present - 1) / fmax(1, present);
    }
    return true;
}

static anticlust_status centre(ac_run *run, ac_features *features, bool kplus, double *means)
{
    if (!kplus && moments_known(features, means))
        return ANTICLUST_OK;
    AC_TRY(average(run, features, false, means));
    for (int32_t f = 0; f < features->width; f++)
        features->list[f].mean += means[f] / features->list[f].shrink;
    AC_TRY(average(run, features, true, means));
    for (int32_t f = features->width / 2; kplus && f < features->width; f++) {
        features->list[f].squared = true;
        features->list[f].mean_square = means[f];
    }
    return kplus ? average(run, features, true, means) : ANTICLUST_OK;
}

static void scale(ac_features *features, bool kplus, int32_t scaling, const double *mean_squares)
{
    int32_t n = features->distance->items;
    for (int32_t f = 0; f < features->width; f++) {
        ac_feature *feature = &features->list[f];
        const ac_column *column = &features->distance->columns[feature->column];
        double squares = mean_squares[f] * (n - column->missing),
               sd = sqrt(squares / AC_MAX(1, n - 1));
        /* Two values held equally often have squared deviations that differ by rounding alone. */
        bool constant = column->least == column->greatest || !(sd > 1e-9 * feature->mean_square);
        double unit = kplus                ? sd
                      : feature->level < 0 ? ac_column_unit(column, scaling) * feature->shrink
                                           : 1;
        feature->factor = constant ? 0 : sqrt(column->weight) / unit;
        if (feature->factor > 0)
            features->total += squares * feature->factor * feature->factor;
    }
}

anticlust_status ac_features_make(ac_run *run, const anticlust_distance *distance, int32_t measure,
                                  ac_pool *pool, ac_features *features)
{
    bool kplus = measure == ANTICLUST_KPLUS;
    const char *name = kplus ? "kplus" : "variance";
    if (!distance->columns)
        return AC_FAIL(run->context, OPTION, "the objective %s needs a table, not distances alone",
                       name);
    int64_t width = 0;
    for (const ac_column *c = distance->columns; c < distance->columns + distance->column_count;
         c++) {
        width += c->type == ANTICLUST_NOMINAL ? c->levels : 1;
        if (width > ANTICLUST_MAX_COLUMNS)
            return AC_FAIL(run->context, LIMIT,
                           "%s has %d values, which takes %s past its limit of %d columns",
                           c->name.text, c->levels, name, ANTICLUST_MAX_COLUMNS);
    }
    width *= 1 + kplus;
    *features = (ac_features){.distance = distance,
                              .measure = measure,
                              .list = AC_TAKE(pool, ac_feature, width),
                              .sparse = AC_TAKE(pool, ac_categories, distance->column_count)};
    double *means = AC_TAKE(pool, double, width);
    AC_TRY(ac_pool_status(pool));
    int32_t scaling = run->options->scale ? run->options->scale : distance->scale;
    if (!kplus && scaling == AC_SCALE_NONE)
        ac_warn_if_swamped(run->context, distance->columns, distance->column_count);
    list_features(run, features, kplus, pool);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(centre(run, features, kplus, means));
    scale(features, kplus, scaling, means);
    return ANTICLUST_OK;
}

double ac_features_add(const ac_features *features, int32_t item, double *sums)
{
    const anticlust_distance *distance = features->distance;
    const ac_word *row = distance->raw + ac_block_offset(item, 0, distance->column_count);
    double squares = 0;
    for (int32_t f = 0; f < features->width; f++) {
        const ac_feature *feature = &features->list[f];
        double value =
            unscaled(feature, row[(size_t)feature->column * AC_BLOCK].real) * feature->factor;
        sums[f] += value;
        squares += value * value;
    }
    return squares;
}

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
    *squares =
        (ac_squares){.within = fmax(0, ac_sum_total(found.rows) - found.groups),
                     .between = found.groups,
                     .imbalance = total > 0 ? fmin(1, fmax(0, found.groups - shift) / total) : 0};
    return ANTICLUST_OK;
}

anticlust_status ac_features_evaluate(const ac_features *features, int32_t groups,
                                      const int32_t *labels, ac_squares *squares)
{
    ac_pool pool = {0};
    ac_roster roster = ac_roster_take(&pool, features->distance->items, groups);
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY
                                          : evaluate(features, &roster, labels, squares));
}
