/* The sum of a distance over the pairs within groups, and the least of them: with the problem's own
 * distance, diversity and dispersion. */
#include "objective/blocks.h"
#include "objective/bounds.h"
#include "objective/model.h"

static void name_values(const ac_values *values, double *measures)
{
    measures[ANTICLUST_DIVERSITY] = values->diversity;
    measures[ANTICLUST_AVERAGE_DIVERSITY] = values->average;
    measures[ANTICLUST_DISPERSION] = values->dispersion;
}

static anticlust_status evaluate(const ac_term *term, const int32_t *labels, double work,
                                 ac_reading *reading)
{
    ac_values values;
    bool exact;
    AC_TRY(ac_evaluate_within(term->run, term->distance, term->spec->groups, labels, work, &values,
                              &exact));
    reading->value = term->averaged ? values.average : values.diversity;
    reading->estimated = !exact;
    name_values(&values, reading->measures);
    return ANTICLUST_OK;
}

typedef struct {
    const ac_term *term;
    ac_model *model;
    ac_block_distances between;
} compilation;

static anticlust_status add_row(void *user, int64_t unit, int32_t worker)
{
    const compilation *job = user;
    const ac_term *term = job->term;
    size_t start = (size_t)unit * job->model->stride;
    ac_block_distances_of(&job->between, worker,
                          (ac_block_row){.block = (int32_t)unit,
                                         .to = job->between.blocks->groups,
                                         .weight = term->weight,
                                         .sums = job->model->pairs + start,
                                         .least = term->gives_dispersion && job->model->near
                                                      ? job->model->near + start
                                                      : NULL});
    return ac_run_cancelled(term->run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

static void add_held_totals(const compilation *job, double *sums)
{
    const ac_model *model = job->model;
    for (int32_t slot = 0; slot < model->rules->slots; slot++) {
        int32_t block = model->units + slot;
        ac_block_distances_of(&job->between, 0,
                              (ac_block_row){.block = block,
                                             .from = block,
                                             .to = block + 1,
                                             .weight = job->term->weight,
                                             .sums = sums});
        model->held_total[slot] += sums[block] / 2;
    }
}

static anticlust_status compile(const ac_term *term, const ac_layout *layout, ac_model *model)
{
    ac_pool pool = {0};
    compilation job = {
        term, model,
        ac_block_distances_take(term->run, &pool, term->distance, layout->blocks, layout->workers)};
    double *sums = AC_TAKE(&pool, double, layout->blocks->groups);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    if (model->held_total)
        add_held_totals(&job, sums);
    return ac_pool_end(&pool, ac_parallel(term->run, layout->workers, model->units, add_row, &job));
}

static double compile_work(const ac_term *term, double units, double blocks, double items)
{
    double unit_size = (double)term->spec->items / term->units;
    return items * (10 + 2 * term->distance->width) +
           units * unit_size *
               (items * (0.4 + ac_distance_work(term->distance)) +
                (unit_size > 1 ? 1.5 : 0.5) * blocks);
}

static anticlust_status bound(const ac_term *term, const ac_scope *scope, ac_budget budget,
                              ac_term_bounds *bounds)
{
    ac_size_range sizes = ac_size_range_of(term->spec->items, term->spec->groups, scope->least,
                                           scope->greatest, scope->leaves_out);
    ac_values values;
    AC_TRY(ac_cheap_bounds(term->distance, sizes, budget, &values));
    bounds->least = 0;
    bounds->greatest = term->averaged ? values.average : values.diversity;
    name_values(&values, bounds->measures);
    return ANTICLUST_OK;
}

const ac_term_kind ac_distance_term = {
    .evaluate = evaluate, .compile = compile, .compile_work = compile_work, .bound = bound};
