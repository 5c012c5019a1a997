/* The features of variance, which are the columns, and of k-plus, which adds their squares. */
#include "objective/features.h"

#include <math.h>

static bool is_kplus(const ac_features *features)
{
    return features->measure == ANTICLUST_KPLUS;
}

static void list_column(ac_features *features, int32_t c)
{
    const ac_column *column = &features->distance->columns[c];
    bool nominal = column->type == ANTICLUST_NOMINAL;
    for (int32_t level = nominal ? 0 : -1; level < column->levels; level++)
        features->list[features->width++].source = ac_source_of(features->distance, c, level);
}

/* For k-plus the list stands twice, and its second half becomes the squared deviations. */
static void list_features(const ac_run *run, ac_features *features, int32_t scaling, ac_pool *pool)
{
    const anticlust_distance *distance = features->distance;
    bool kplus = is_kplus(features), sparse_flags = ac_flags_are_sparse(run, distance);
    ac_weighting weighting = {.weight = 1, .standardised = kplus, .with_squares = kplus};
    for (int32_t c = 0; c < distance->column_count; c++) {
        if (ac_has_many_levels(run, &distance->columns[c], distance->items))
            features->sparse[features->sparse_count++] =
                ac_categories_of_column(pool, distance, c, weighting);
        else if (!sparse_flags || !ac_is_flag(&distance->columns[c]))
            list_column(features, c);
    }
    weighting.standardised |= scaling == AC_SCALE_SD;
    if (sparse_flags)
        features->sparse[features->sparse_count++] =
            ac_categories_of_flags(pool, distance, weighting);
    if (kplus) {
        AC_COPY(features->list + features->width, features->list, features->width);
        features->width *= 2;
    }
    features->common = features->stratified = features->width;
}

/* The table already knows the moments of its numeric columns. */
static bool moments_known(const ac_features *features, ac_moments *moments)
{
    for (int32_t f = 0; f < features->width; f++) {
        const ac_source *source = &features->list[f].source;
        const ac_column *column = &features->distance->columns[source->column];
        double present = features->distance->items - column->missing,
               sd = column->sd * source->shrink;
        if (source->level >= 0)
            return false;
        moments[f] = (ac_moments){.count = present, .squares = sd * sd * (present - 1)};
    }
    return true;
}

static double mean_square(ac_moments moments)
{
    return moments.squares / fmax(1, moments.count);
}

static anticlust_status centre(ac_run *run, ac_features *features, ac_moments *moments)
{
    bool kplus = is_kplus(features);
    if (!kplus && moments_known(features, moments))
        return ANTICLUST_OK;
    AC_TRY(ac_features_measure(run, features, moments));
    for (int32_t f = 0; f < features->width; f++) {
        ac_source *source = &features->list[f].source;
        source->mean += moments[f].sum / fmax(1, moments[f].count) / source->shrink;
    }
    AC_TRY(ac_features_measure(run, features, moments));
    for (int32_t f = features->width / 2; kplus && f < features->width; f++) {
        features->list[f].shape = AC_SQUARE;
        features->list[f].centre = mean_square(moments[f]);
    }
    return kplus ? ac_features_measure(run, features, moments) : ANTICLUST_OK;
}

static void scale(ac_features *features, int32_t scaling, const ac_moments *moments)
{
    int32_t n = features->distance->items;
    for (int32_t f = 0; f < features->width; f++) {
        ac_feature *feature = &features->list[f];
        const ac_source *source = &feature->source;
        const ac_column *column = &features->distance->columns[source->column];
        double squares = mean_square(moments[f]) * moments[f].count,
               sd = sqrt(squares / AC_MAX(1, n - 1));
        /* Two values held equally often have squared deviations that differ by rounding alone. */
        bool constant = column->least == column->greatest || !(sd > 1e-9 * feature->centre);
        double unit = is_kplus(features)  ? sd
                      : source->level < 0 ? ac_column_unit(column, scaling) * source->shrink
                                          : 1;
        feature->factor = constant ? 0 : sqrt(column->weight) / unit;
        if (feature->factor > 0)
            features->total += squares * feature->factor * feature->factor;
    }
}

anticlust_status ac_list_moments(ac_run *run, ac_features *features, ac_pool *pool)
{
    const anticlust_distance *distance = features->distance;
    bool kplus = is_kplus(features);
    int64_t width = 0;
    for (const ac_column *c = distance->columns; c < distance->columns + distance->column_count;
         c++) {
        width += c->type == ANTICLUST_NOMINAL ? c->levels : 1;
        if (width > ANTICLUST_MAX_COLUMNS)
            return AC_FAIL(run->context, LIMIT,
                           "%s has %d values, which takes %s past its limit of %d columns",
                           c->name.text, c->levels, kplus ? "kplus" : "variance",
                           ANTICLUST_MAX_COLUMNS);
    }
    width *= 1 + kplus;
    features->list = AC_TAKE(pool, ac_feature, width);
    ac_moments *moments = AC_TAKE(pool, ac_moments, width);
    AC_TRY(ac_pool_status(pool));
    int32_t scaling = run->options->scale ? run->options->scale : distance->scale;
    if (!kplus && scaling == AC_SCALE_NONE)
        ac_warn_if_swamped(run->context, distance->columns, distance->column_count);
    list_features(run, features, scaling, pool);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(centre(run, features, moments));
    scale(features, scaling, moments);
    return ANTICLUST_OK;
}
