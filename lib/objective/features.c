#include "objective/features.h"

#include "base/order.h"
#include "base/roster.h"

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
static void average(const ac_features *features, bool squares, double *means)
{
    const anticlust_distance *distance = features->distance;
    AC_CLEAR(means, features->width);
    for (int32_t i = 0; i < distance->items; i++)
        for (int32_t f = 0; f < features->width; f++) {
            const ac_feature *feature = &features->list[f];
            double value = unscaled(feature, ac_raw_cell(distance, i, feature->column));
            means[f] += squares ? value * value : value;
        }
    for (int32_t f = 0; f < features->width; f++)
        means[f] /=
            AC_MAX(1, distance->items - distance->columns[features->list[f].column].missing);
}

static void list_features(ac_features *features, int32_t copies)
{
    const anticlust_distance *distance = features->distance;
    int32_t count = 0;
    for (int32_t copy = 0; copy < copies; copy++)
        for (int32_t c = 0; c < distance->column_count; c++) {
            const ac_column *column = &distance->columns[c];
            if (column->type != ANTICLUST_NOMINAL)
                features->list[count++] =
                    (ac_feature){c,
                                 -1,
                                 false,
                                 column->mean,
                                 0,
                                 1,
                                 ldexp(1, -ilogb(ac_column_unit(column, AC_SCALE_RANGE)))};
            for (int32_t level = 0; column->type == ANTICLUST_NOMINAL && level < column->levels;
                 level++)
                features->list[count++] = (ac_feature){c, level, false, 0, 0, 1, 1};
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

static void centre(ac_features *features, bool kplus, double *means)
{
    if (!kplus && moments_known(features, means))
        return;
    average(features, false, means);
    for (int32_t f = 0; f < features->width; f++)
        features->list[f].mean += means[f] / features->list[f].shrink;
    average(features, true, means);
    for (int32_t f = features->width / 2; kplus && f < features->width; f++) {
        features->list[f].squared = true;
        features->list[f].mean_square = means[f];
    }
    if (kplus)
        average(features, true, means);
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

anticlust_status ac_features_make(ac_run *run, const anticlust_distance *distance, ac_pool *pool,
                                  ac_features *features)
{
    bool kplus = run->options->objective == AC_KPLUS;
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
    *features = (ac_features){distance, (int32_t)width * (1 + kplus), NULL, 0};
    features->list = AC_TAKE(pool, ac_feature, features->width);
    double *means = AC_TAKE(pool, double, features->width);
    AC_TRY(ac_pool_status(pool));
    int32_t scaling = run->options->scale ? run->options->scale : distance->scale;
    if (!kplus && scaling == AC_SCALE_NONE)
        ac_warn_if_swamped(run->context, distance->columns, distance->column_count);
    list_features(features, 1 + kplus);
    centre(features, kplus, means);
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

anticlust_status ac_features_evaluate(const ac_features *features, int32_t groups,
                                      const int32_t *labels, double *within, double *imbalance)
{
    ac_pool pool = {0};
    int32_t n = features->distance->items, width = features->width, placed = 0;
    double *sums = AC_TAKE(&pool, double, ((size_t)groups + 1) * width);
    int32_t *sizes = AC_TAKE(&pool, int32_t, groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_sum squares = {0};
    for (int32_t i = 0; i < n; i++)
        if (labels[i] >= 0) {
            ac_sum_add(&squares, ac_features_add(features, i, sums + (size_t)labels[i] * width));
            sizes[labels[i]]++;
            placed++;
        }
    double *all = sums + (size_t)groups * width, between = 0;
    for (int32_t g = 0; g < groups; g++) {
        between += squared_length(sums + (size_t)g * width, width) / AC_MAX(1, sizes[g]);
        for (int32_t f = 0; f < width; f++)
            all[f] += sums[(size_t)g * width + f];
    }
    /* The rows of a subset have a mean of their own, and rounding leaves one in any case. */
    double shift = squared_length(all, width) / AC_MAX(1, placed);
    double total = ac_sum_total(squares) - shift;
    *within = fmax(0, ac_sum_total(squares) - between);
    *imbalance = total > 0 ? fmin(1, fmax(0, between - shift) / total) : 0;
    return ac_pool_end(&pool, ANTICLUST_OK);
}
