#include "objective/features.h"

#include <math.h>

enum { FEW_LEVELS = 8, MANY_LEVELS = 256, MANY_FLAGS = 100 };
static const double MANY_CELLS = 0x1p22, SPARSE_SHARE = 0.1, MOST_ENLARGEMENT = 10;

/* The dense and the sparse form round differently, and the results of MBPI must stay as they are.
 */
static bool must_stay_dense(const ac_run *run)
{
    return run->options->method == AC_MBPI;
}

bool ac_has_many_levels(const ac_run *run, const ac_column *column, int32_t rows)
{
    double cells = (double)rows * column->levels;
    if (column->levels <= FEW_LEVELS || cells <= MANY_CELLS)
        return false;
    return 16 * cells > run->memory || (column->levels > MANY_LEVELS && !must_stay_dense(run));
}

bool ac_flags_are_sparse(const ac_run *run, const anticlust_distance *distance)
{
    double flags = 0, ones = 0;
    for (int32_t c = 0; c < distance->column_count; c++)
        if (ac_is_flag(&distance->columns[c])) {
            flags++;
            ones += distance->columns[c].mean;
        }
    return flags >= MANY_FLAGS && ones <= SPARSE_SHARE * flags && !must_stay_dense(run);
}

ac_source ac_source_of(const anticlust_distance *distance, int32_t column, int32_t level)
{
    const ac_column *cells = &distance->columns[column];
    if (level >= 0)
        return (ac_source){.column = column,
                           .level = level,
                           .shrink = 1,
                           .sets = cells->sets.first ? &cells->sets : NULL};
    return (ac_source){.column = column,
                       .level = -1,
                       .mean = cells->mean,
                       .shrink = ldexp(1, -ilogb(ac_column_unit(cells, AC_SCALE_RANGE)))};
}

static inline double cell_in(const ac_word *row, const ac_source *source)
{
    return row[(size_t)source->column * AC_BLOCK].real;
}

static bool lists_level(const ac_source *source, int32_t row)
{
    for (const int32_t *level = ac_roster_of(source->sets, row);
         level < ac_roster_of(source->sets, row + 1); level++)
        if (*level == source->level)
            return true;
    return false;
}

static inline double deviation_in(const ac_word *row, const ac_source *source)
{
    double cell = cell_in(row, source);
    if (source->level >= 0 && !isnan(cell))
        cell = source->sets ? lists_level(source, (int32_t)cell) : cell == source->level;
    return (cell - source->mean) * source->shrink;
}

static double by_rank(const ac_features *features, const ac_feature *feature, int32_t item)
{
    size_t width = (size_t)features->distance->column_count;
    int32_t rank = features->ranks[item * width + feature->source.column];
    if (feature->shape == AC_RANK)
        return rank;
    return features->cosines[feature->frequency * rank % (2 * AC_RANK_STEPS)];
}

/* NaN where a cell is missing. */
static inline double centred(const ac_features *features, const ac_feature *feature, int32_t item,
                             const ac_word *row)
{
    double value = deviation_in(row, &feature->source);
    if (feature->shape == AC_DEVIATION)
        return value - feature->centre;
    if (feature->shape == AC_SQUARE)
        value *= value;
    else if (feature->shape == AC_PRODUCT)
        value *= deviation_in(row, &feature->second);
    else if (feature->shape == AC_ABSENCE)
        value = isnan(value) != 0;
    else if (!isnan(value))
        value = by_rank(features, feature, item);
    return value - feature->centre;
}

static const ac_word *row_of(const ac_features *features, int32_t item)
{
    return features->distance->raw + ac_block_offset(item, 0, features->distance->column_count);
}

static int32_t stratum_of(const ac_features *features, int32_t item)
{
    return features->width > features->common ? features->strata.of_item[item] : -1;
}

/* The list ends with an indicator for each stratum. */
static int32_t first_indicator(const ac_features *features)
{
    return features->common + features->strata.count * features->stratified;
}

/* A missing cell counts as the mean, and so pulls no group either way. */
static inline double add_features(const ac_features *features, int32_t item, int32_t from,
                                  int32_t count, double *sums)
{
    const ac_word *row = row_of(features, item);
    double squares = 0;
    for (int32_t f = from; f < from + count; f++) {
        double value = centred(features, &features->list[f], item, row);
        value = isnan(value) ? 0 : value * features->list[f].factor;
        sums[f] += value;
        squares += value * value;
    }
    return squares;
}

static double add_strata(const ac_features *features, int32_t item, double *sums)
{
    int32_t own = stratum_of(features, item), first = first_indicator(features);
    double squares = 0;
    for (int32_t f = first; f < features->width; f++) {
        double value = ((f - first == own) - features->list[f].centre) * features->list[f].factor;
        sums[f] += value;
        squares += value * value;
    }
    if (own < 0)
        return squares;
    return squares + add_features(features, item, features->common + own * features->stratified,
                                  features->stratified, sums);
}

double ac_features_add(const ac_features *features, int32_t item, double *sums)
{
    double squares = add_features(features, item, 0, features->common, sums);
    return features->strata.count > 0 ? squares + add_strata(features, item, sums) : squares;
}

static void measure_item(const ac_features *features, int32_t item, int32_t from, int32_t count,
                         ac_moments *moments)
{
    const ac_word *row = row_of(features, item);
    for (int32_t f = from; f < from + count; f++) {
        double value = centred(features, &features->list[f], item, row);
        if (isnan(value))
            continue;
        moments[f].count++;
        moments[f].sum += value;
        moments[f].squares += value * value;
    }
}

anticlust_status ac_features_measure(ac_run *run, const ac_features *features, ac_moments *moments)
{
    AC_CLEAR(moments, features->width);
    for (int32_t i = 0; i < features->distance->items; i++) {
        int32_t stratum = stratum_of(features, i);
        measure_item(features, i, 0, features->common, moments);
        if (stratum >= 0)
            measure_item(features, i, features->common + stratum * features->stratified,
                         features->stratified, moments);
        if (i % 256 == 255 && ac_run_cancelled(run))
            return ANTICLUST_ERROR_CANCELLED;
    }
    return ANTICLUST_OK;
}

/* Means within a stratum can match only if each group has its share of it. A row too many then
 * counts as much as a typical row's deviations in all the features. */
static void indicate_strata(ac_features *features, double weight)
{
    ac_feature *indicators = features->list + first_indicator(features);
    int32_t n = features->distance->items;
    for (int32_t i = 0; i < n; i++)
        if (features->strata.of_item[i] >= 0)
            indicators[features->strata.of_item[i]].centre++;
    for (int32_t s = 0; s < features->strata.count; s++) {
        indicators[s].centre /= n;
        indicators[s].factor = sqrt(weight);
        features->total += weight * n * indicators[s].centre * (1 - indicators[s].centre);
    }
}

/* A stratum's means are judged by its own SD, which may be far below that of all the rows. */
static double enlargement(const ac_moments *all, double squares, double count)
{
    double variance = all->squares / fmax(1, all->count);
    return squares > 0 ? fmin(MOST_ENLARGEMENT, sqrt(variance * count / squares)) : 1;
}

static anticlust_status stratify(ac_run *run, ac_features *features, ac_pool *pool)
{
    int32_t strata = features->strata.count, each = features->stratified;
    int64_t width = features->common + (int64_t)strata * (each + 1);
    if (width > ANTICLUST_MAX_COLUMNS)
        return AC_FAIL(run->context, LIMIT,
                       "%d strata with %d features in each pass the limit of %d features", strata,
                       each + 1, ANTICLUST_MAX_COLUMNS);
    ac_feature *list = AC_TAKE(pool, ac_feature, width);
    ac_moments *moments = AC_TAKE(pool, ac_moments, width);
    AC_TRY(ac_pool_status(pool));
    AC_COPY(list, features->list, features->common);
    for (size_t s = 0; s < (size_t)strata; s++)
        AC_COPY(list + features->common + s * each, list, each);
    features->list = list;
    features->width = (int32_t)width;
    AC_TRY(ac_features_measure(run, features, moments));
    double typical_row = features->total / features->distance->items;
    for (int32_t f = features->common; f < first_indicator(features); f++) {
        double mean = moments[f].sum / fmax(1, moments[f].count);
        list[f].centre += mean;
        double squares = fmax(0, moments[f].squares - mean * moments[f].sum);
        if (features->measure != ANTICLUST_VARIANCE && list[f].shape == AC_DEVIATION &&
            list[f].source.level < 0)
            list[f].factor *=
                enlargement(&moments[(f - features->common) % each], squares, moments[f].count);
        features->total += squares * list[f].factor * list[f].factor;
    }
    indicate_strata(features, typical_row > 0 ? typical_row : 1);
    return ANTICLUST_OK;
}

anticlust_status ac_features_make(ac_run *run, const ac_feature_request *request, ac_pool *pool,
                                  ac_features *features)
{
    const anticlust_distance *distance = request->distance;
    bool balance = request->measure == ANTICLUST_IMBALANCE;
    if (!distance->columns)
        return AC_FAIL(run->context, OPTION, "the objective %s needs a table, not distances alone",
                       balance                               ? "balance"
                       : request->measure == ANTICLUST_KPLUS ? "kplus"
                                                             : "variance");
    *features = (ac_features){.distance = distance,
                              .measure = request->measure,
                              .strata = request->strata,
                              .sparse = AC_TAKE(pool, ac_categories, distance->column_count)};
    AC_TRY(ac_pool_status(pool));
    AC_TRY(balance ? ac_list_profile(run, features, pool) : ac_list_moments(run, features, pool));
    for (int32_t c = 0; c < features->sparse_count; c++)
        features->total += features->sparse[c].total;
    return features->strata.count > 0 ? stratify(run, features, pool) : ANTICLUST_OK;
}
