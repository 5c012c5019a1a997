/* Minus the between-group sum of squares of centred features: the sum over the groups of
 * -|r|^2 / size, where r adds up the group's rows. Expanding the square gives each pair of units
 * the value -2 x(u) . x(v), where x adds up a unit's rows. */
#include "objective/model.h"
#include "objective/squares.h"

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    (void)work;
    ac_squares squares;
    AC_TRY(ac_squares_of(term->features, term->spec->groups, labels, &squares));
    reading->value = -squares.between;
    reading->measures[term->features->measure] = squares.within;
    reading->measures[ANTICLUST_IMBALANCE] = squares.imbalance;
    return ANTICLUST_OK;
}

typedef struct {
    const ac_term *term;
    ac_model *model;
    size_t blocks;
    double *columns; /* for each feature, each block's sum */
} compilation;

static anticlust_status add_up_blocks(const compilation *job, const ac_roster *blocks, double *row)
{
    const ac_features *features = job->term->features;
    for (int32_t b = 0; b < blocks->groups; b++) {
        AC_CLEAR(row, features->width);
        for (int32_t m = 0; m < ac_roster_size(blocks, b); m++)
            ac_features_add(features, ac_roster_of(blocks, b)[m], row);
        for (int32_t f = 0; f < features->width; f++)
            job->columns[f * job->blocks + b] = row[f];
        if (ac_run_cancelled(job->term->run))
            return ANTICLUST_ERROR_CANCELLED;
    }
    return ANTICLUST_OK;
}

static anticlust_status add_row(void *user, int64_t unit, int32_t worker)
{
    (void)worker;
    const compilation *job = user;
    double *pairs = job->model->pairs + unit * job->model->stride;
    for (int32_t f = 0; f < job->term->features->width; f++) {
        const double *column = job->columns + f * job->blocks;
        job->model->kernels->add_multiple(pairs, column, -2 * job->term->weight * column[unit],
                                          (int32_t)job->blocks);
    }
    return ac_run_cancelled(job->term->run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

static void add_held_totals(const compilation *job)
{
    const ac_model *model = job->model;
    for (int32_t f = 0; f < job->term->features->width; f++)
        for (int32_t slot = 0; slot < model->rules->slots; slot++) {
            double sum = job->columns[f * job->blocks + model->units + slot];
            model->held_total[slot] -= job->term->weight * sum * sum;
        }
}

static anticlust_status add_categories(const compilation *job, const ac_categories *categories,
                                       const ac_roster *blocks)
{
    const ac_model *model = job->model;
    double weight = job->term->weight;
    ac_pool pool = {0};
    ac_category_blocks tallied = ac_category_blocks_take(&pool, categories, blocks);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    for (int32_t u = 0; u < model->units; u++)
        ac_add_category_products(&tallied, u, -2 * weight, model->pairs + u * model->stride);
    for (int32_t slot = 0; model->held_total && slot < model->rules->slots; slot++)
        model->held_total[slot] -= weight * tallied.squares[model->units + slot];
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status add_features(compilation *job, const ac_layout *layout, ac_pool *pool)
{
    const ac_features *features = job->term->features;
    job->columns = AC_TAKE(pool, double, (job->blocks * features->width));
    double *row = AC_TAKE(pool, double, features->width);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(add_up_blocks(job, layout->blocks, row));
    if (job->model->held_total)
        add_held_totals(job);
    for (int32_t c = 0; c < features->sparse_count; c++)
        AC_TRY(add_categories(job, &features->sparse[c], layout->blocks));
    return ac_parallel(job->term->run, layout->workers, job->model->units, add_row, job);
}

static anticlust_status compile(const ac_term *term, const ac_layout *layout, ac_model *model)
{
    ac_pool pool = {0};
    compilation job = {.term = term, .model = model, .blocks = (size_t)layout->blocks->groups};
    return ac_pool_end(&pool, add_features(&job, layout, &pool));
}

static double compile_work(const ac_term *term, double units, double blocks, double items)
{
    const ac_features *features = term->features;
    double work = features->width * (3 * items + 0.2 * units * blocks);
    for (const ac_categories *sparse = features->sparse;
         sparse < features->sparse + features->sparse_count; sparse++) {
        double marks = (double)sparse->marks.first[sparse->marks.groups] / sparse->marks.groups;
        work += (25 + 5 * marks) * items + (1 + 0.1 * marks) * units * blocks;
    }
    return work;
}

/* In a subset, the sum of squares within groups also depends on which rows were chosen. */
static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    (void)scope, (void)budget;
    bounds->least = -term->features->total;
    bounds->greatest = 0;
    if (!ac_leaves_out(term->spec) && term->features->measure != ANTICLUST_IMBALANCE)
        bounds->measures[term->features->measure] = term->features->total;
    return ANTICLUST_OK;
}

const ac_term_kind ac_variance_term = {
    .evaluate = evaluate, .compile = compile, .compile_work = compile_work, .bound = bound};
