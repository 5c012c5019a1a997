/* The features of the objective balance: all that people compare between groups. */
#include "base/order.h"
#include "objective/features.h"

/* A standardised column's weight is 1. The other weights were fitted on generated tables, so that
 * means stay near those of k-plus and distributions near those of diversity. */
static const double SQUARE_WEIGHT = 0.03, RANK_WEIGHT = 0.1;
static const double WAVE_WEIGHT = 0.07; /* over the frequency to the power 1.5 */
static const double CATEGORY_WEIGHT = 0.1, ABSENCE_WEIGHT = 0.12;
static const double CELL_WEIGHT = 0.04;    /* of a cross-table */
static const double PRODUCT_WEIGHT = 0.01; /* shared among a number's numeric partners */
static const double MIXED_WEIGHT = 0.0008; /* and among those with categories */

/* The means of a few numbers can be made quite equal, and users then expect it. So in a table with
 * fewer numeric cells than this, their shapes weigh less. */
static const double FEW_NUMBERS = 100;

enum { MOST_WAVES = 32, MOST_INDICATORS = 64, MOST_GRADES = 12 };

/* Waves and pairs of columns are listed as far as they fit into both of these. */
static const double MOST_FEATURES = 1000, MOST_CELLS = 2e7;

enum role { UNUSED, NUMBER, CATEGORY, SPARSE };

typedef struct {
    enum role role;
    int32_t from, to; /* the values that get an indicator */
    int32_t distinct; /* how many values a number takes */
} column_plan;

typedef struct {
    ac_run *run;
    ac_features *features;
    const ac_column *columns;
    int32_t column_count;
    column_plan *plans;
    int32_t numbers, categories; /* how many columns have those roles */
    int32_t capacity;            /* of the list */
    double shape_weight;
} profiler;

/* ---- Columns -------------------------------------------------------------------------------- */

static bool has_few_grades(const ac_column *column)
{
    return column->type == ANTICLUST_ORDINAL && column->least >= 0 &&
           column->greatest <= MOST_GRADES;
}

static column_plan plan_of(const profiler *job, const ac_column *column, bool sparse_flags)
{
    int32_t rows = job->features->distance->items;
    if (column->least == column->greatest || (sparse_flags && ac_is_flag(column)))
        return (column_plan){.role = UNUSED};
    if (column->levels > MOST_INDICATORS || ac_has_many_levels(job->run, column, rows))
        return (column_plan){.role = SPARSE};
    if (column->type == ANTICLUST_NOMINAL)
        return (column_plan){.role = CATEGORY, .to = column->levels};
    if (column->binary)
        return (column_plan){.role = CATEGORY, .from = 1, .to = 2};
    return (column_plan){.role = NUMBER,
                         .to = has_few_grades(column) ? (int32_t)column->greatest + 1 : 0};
}

static void plan_columns(profiler *job, bool sparse_flags)
{
    for (int32_t c = 0; c < job->column_count; c++) {
        column_plan plan = job->plans[c] = plan_of(job, &job->columns[c], sparse_flags);
        job->numbers += plan.role == NUMBER;
        job->categories += plan.role == CATEGORY;
    }
}

/* Equal cells share the middle of their ranks. Returns how many different ones there are. */
static int32_t write_ranks(profiler *job, int32_t column, const double *keys, const int32_t *order)
{
    int32_t present = job->features->distance->items - job->columns[column].missing, distinct = 0;
    for (int32_t from = 0, to = 0; from < present; from = to, distinct++) {
        while (to < present && keys[order[to]] == keys[order[from]])
            to++;
        uint16_t rank = (uint16_t)lround(0.5 * (from + to) / present * AC_RANK_STEPS);
        for (int32_t i = from; i < to; i++)
            job->features->ranks[(size_t)order[i] * job->column_count + column] = rank;
    }
    return distinct;
}

static anticlust_status rank_numbers(profiler *job, ac_pool *scratch)
{
    const anticlust_distance *distance = job->features->distance;
    double *keys = AC_TAKE(scratch, double, distance->items);
    int32_t *order = AC_TAKE(scratch, int32_t, distance->items);
    AC_TRY(ac_pool_status(scratch));
    for (int32_t c = 0; c < job->column_count; c++) {
        if (job->plans[c].role != NUMBER)
            continue;
        for (int32_t i = 0; i < distance->items; i++) {
            double cell = ac_raw_cell(distance, i, c);
            keys[i] = isnan(cell) ? INFINITY : cell;
        }
        AC_TRY(ac_order_by(keys, distance->items, order));
        job->plans[c].distinct = write_ranks(job, c, keys, order);
        if (ac_run_cancelled(job->run))
            return ANTICLUST_ERROR_CANCELLED;
    }
    for (int32_t step = 0; step < 2 * AC_RANK_STEPS; step++)
        job->features->cosines[step] = cos(M_PI * step / AC_RANK_STEPS);
    return ANTICLUST_OK;
}

static double shape_weight_for(const profiler *job)
{
    double cells = (double)job->numbers * job->features->distance->items;
    return fmin(1, pow(cells / FEW_NUMBERS, 3));
}

/* ---- Features ------------------------------------------------------------------------------- */

/* Until the list is scaled, a feature's factor is its weight. Past the capacity it only counts. */
static void add(profiler *job, ac_feature feature, double weight)
{
    ac_features *features = job->features;
    feature.factor = weight;
    if (features->width < job->capacity)
        features->list[features->width] = feature;
    features->width++;
}

static ac_source source_of(const profiler *job, int32_t column, int32_t level)
{
    return ac_source_of(job->features->distance, column, level);
}

static void add_shape(profiler *job, int32_t column, enum ac_shape shape, double weight)
{
    add(job, (ac_feature){.source = source_of(job, column, -1), .shape = shape},
        weight * job->columns[column].weight);
}

static void add_margins(profiler *job, int32_t c)
{
    const column_plan *plan = &job->plans[c];
    if (plan->role == NUMBER) {
        add_shape(job, c, AC_DEVIATION, 1);
        add_shape(job, c, AC_SQUARE, SQUARE_WEIGHT * job->shape_weight);
        add_shape(job, c, AC_RANK, RANK_WEIGHT * job->shape_weight);
    }
    for (int32_t level = plan->from; level < plan->to; level++)
        add(job, (ac_feature){.source = source_of(job, c, level)},
            CATEGORY_WEIGHT * job->columns[c].weight);
    if (job->columns[c].missing > 1)
        add_shape(job, c, AC_ABSENCE, ABSENCE_WEIGHT);
}

/* The first wave is much like the rank, and v values leave room for only v - 1 features. */
static void add_waves(profiler *job, int32_t c, int32_t highest)
{
    for (int32_t j = 2; j <= highest && j < job->plans[c].distinct; j++)
        add(job, (ac_feature){.source = source_of(job, c, -1), .shape = AC_WAVE, .frequency = j},
            WAVE_WEIGHT * job->shape_weight * job->columns[c].weight / (j * sqrt(j)));
}

static void add_products(profiler *job, int32_t a, int32_t b, double weight)
{
    column_plan first = job->plans[a], second = job->plans[b];
    if (first.role == NUMBER)
        first = (column_plan){.from = -1};
    if (second.role == NUMBER)
        second = (column_plan){.from = -1};
    weight *= sqrt(job->columns[a].weight * job->columns[b].weight);
    for (int32_t i = first.from; i < first.to; i++)
        for (int32_t j = second.from; j < second.to; j++)
            add(job,
                (ac_feature){.source = source_of(job, a, i),
                             .second = source_of(job, b, j),
                             .shape = AC_PRODUCT},
                weight);
}

/* All the pairs of columns with these roles, or none if they would pass the room. */
static void add_pairs(profiler *job, enum role first, enum role second, double weight, int32_t room)
{
    int32_t before = job->features->width;
    for (int32_t a = 0; a < job->column_count; a++)
        for (int32_t b = first == second ? a + 1 : 0;
             job->plans[a].role == first && b < job->column_count; b++) {
            if (job->plans[b].role == second)
                add_products(job, a, b, weight);
            if (job->features->width > room) {
                job->features->width = before;
                return;
            }
        }
}

static void list_features(profiler *job, int32_t room)
{
    ac_features *features = job->features;
    features->width = 0;
    for (int32_t c = 0; c < job->column_count; c++)
        add_margins(job, c);
    features->stratified = features->width;
    int32_t spare = (room - features->width) / 2 / AC_MAX(1, job->numbers);
    for (int32_t c = 0; c < job->column_count; c++)
        add_waves(job, c, AC_MIN(MOST_WAVES, 1 + spare));
    add_pairs(job, CATEGORY, CATEGORY, CELL_WEIGHT, room);
    add_pairs(job, NUMBER, NUMBER, PRODUCT_WEIGHT / AC_MAX(1, job->numbers - 1), room);
    add_pairs(job, NUMBER, CATEGORY, MIXED_WEIGHT / AC_MAX(1, job->categories), room);
    features->common = features->width;
}

static bool counts_cells(const ac_feature *feature)
{
    return feature->shape == AC_PRODUCT && feature->source.level >= 0 && feature->second.level >= 0;
}

/* Drops what is constant. A cell of a cross-table counts in rows, and all else in SDs. */
static void centre_and_scale(ac_features *features, const ac_moments *moments)
{
    int32_t kept = 0, stratified = features->stratified;
    for (int32_t f = 0; f < features->width; f++) {
        ac_feature feature = features->list[f];
        feature.centre = moments[f].sum / fmax(1, moments[f].count);
        double squares = moments[f].squares - feature.centre * moments[f].sum;
        if (!(squares > 1e-10 * moments[f].squares)) {
            features->stratified -= f < stratified;
            continue;
        }
        double variance = counts_cells(&feature) ? 1 : squares / moments[f].count;
        features->total += feature.factor * squares / variance;
        feature.factor = sqrt(feature.factor / variance);
        features->list[kept++] = feature;
    }
    features->common = features->width = kept;
}

static void list_sparse(const profiler *job, bool sparse_flags, ac_pool *pool)
{
    ac_features *features = job->features;
    ac_weighting weighting = {.weight = CATEGORY_WEIGHT, .standardised = true};
    if (sparse_flags)
        features->sparse[features->sparse_count++] =
            ac_categories_of_flags(pool, features->distance, weighting);
    for (int32_t c = 0; c < job->column_count; c++)
        if (job->plans[c].role == SPARSE)
            features->sparse[features->sparse_count++] =
                ac_categories_of_column(pool, features->distance, c, weighting);
}

static anticlust_status profile(profiler *job, ac_pool *pool, ac_pool *scratch)
{
    ac_features *features = job->features;
    int32_t n = features->distance->items;
    bool sparse_flags = ac_flags_are_sparse(job->run, features->distance);
    job->plans = AC_TAKE(scratch, column_plan, job->column_count);
    AC_TRY(ac_pool_status(scratch));
    plan_columns(job, sparse_flags);
    job->shape_weight = shape_weight_for(job);
    if (job->numbers > 0) {
        features->ranks = AC_TAKE(pool, uint16_t, (size_t)n * job->column_count);
        features->cosines = AC_TAKE(pool, double, 2 * AC_RANK_STEPS);
        AC_TRY(ac_pool_status(pool));
        AC_TRY(rank_numbers(job, scratch));
    }
    int32_t room = (int32_t)fmin(MOST_FEATURES, MOST_CELLS / n);
    list_features(job, room);
    job->capacity = features->width;
    features->list = AC_TAKE(pool, ac_feature, job->capacity);
    ac_moments *moments = AC_TAKE(scratch, ac_moments, features->width);
    list_sparse(job, sparse_flags, pool);
    if (pool->failed || scratch->failed)
        return ANTICLUST_ERROR_MEMORY;
    list_features(job, room);
    AC_TRY(ac_features_measure(job->run, features, moments));
    centre_and_scale(features, moments);
    return ANTICLUST_OK;
}

anticlust_status ac_list_profile(ac_run *run, ac_features *features, ac_pool *pool)
{
    ac_pool scratch = {0};
    profiler job = {.run = run,
                    .features = features,
                    .columns = features->distance->columns,
                    .column_count = features->distance->column_count};
    return ac_pool_end(&scratch, profile(&job, pool, &scratch));
}
