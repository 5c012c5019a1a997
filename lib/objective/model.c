#include "objective/model.h"

#include "base/order.h"

typedef struct {
    ac_run *run;
    const ac_rules *rules;
    double *sums, *inner;
    /* For distances. */
    const anticlust_distance *distance;
    ac_roster blocks;
    double *near, *inner_near, *rows;
    /* For features: each unit's sum. */
    const double *vectors;
    int32_t width;
} builder;

static anticlust_status merge_rows(void *user, int64_t index, int32_t worker)
{
    const builder *job = user;
    if (ac_run_cancelled(job->run))
        return ANTICLUST_ERROR_CANCELLED;
    int32_t n = job->rules->items, units = job->rules->units, unit = (int32_t)index;
    double *row = job->rows + worker * (ac_whole_blocks(n) + AC_SLACK);
    double *sums = job->sums + (size_t)unit * units;
    double *near = job->near ? job->near + (size_t)unit * units : NULL;
    ac_packed_rows all = ac_all_rows(job->distance);
    ac_run_progress(job->run, (double)unit / units);
    for (int32_t v = 0; near && v < units; v++)
        near[v] = INFINITY;
    for (int32_t m = 0; m < ac_roster_size(&job->blocks, unit); m++) {
        int32_t item = ac_roster_of(&job->blocks, unit)[m];
        ac_distance_span(job->run, job->distance, item, &all, 0, n, row);
        for (int32_t j = 0; j < n; j++) {
            int32_t v = job->rules->unit_of[j];
            sums[v] += row[j];
            if (near && j != item)
                near[v] = AC_MIN(near[v], row[j]);
        }
    }
    job->inner[unit] = sums[unit] / 2;
    sums[unit] = 0;
    if (near)
        job->inner_near[unit] = near[unit];
    return ANTICLUST_OK;
}

static anticlust_status merge_matrix(builder *job, bool dispersion, ac_pool *pool)
{
    const ac_rules *rules = job->rules;
    size_t cells = (size_t)rules->units * (size_t)rules->units;
    int32_t n = rules->items, workers = ac_workers_for(job->run, 4.0 * n * n);
    job->sums = AC_TAKE(pool, double, cells);
    job->near = dispersion && rules->units < n ? AC_TAKE(pool, double, cells) : NULL;
    job->rows = AC_TAKE(pool, double, (workers * (ac_whole_blocks(n) + AC_SLACK)));
    job->blocks = ac_roster_take(pool, n, rules->units);
    AC_TRY(ac_pool_status(pool));
    ac_roster_fill(&job->blocks, rules->unit_of, n);
    ac_run_stage(job->run, "distance");
    return ac_parallel(job->run, workers, rules->units, merge_rows, job);
}

anticlust_status ac_model_of_distances(ac_run *run, anticlust_distance *distance,
                                       const ac_rules *rules, bool averaged, bool dispersion,
                                       ac_pool *pool, ac_model *model)
{
    builder job = {.run = run,
                   .rules = rules,
                   .distance = distance,
                   .inner = AC_TAKE(pool, double, rules->units),
                   .inner_near = AC_TAKE(pool, double, rules->units)};
    AC_TRY(ac_pool_status(pool));
    for (int32_t u = 0; u < rules->units; u++)
        job.inner_near[u] = INFINITY;
    bool units_are_items = rules->movable == rules->items;
    AC_TRY(units_are_items ? ac_distance_store(run, distance, pool)
                           : merge_matrix(&job, dispersion, pool));
    const double *sums = units_are_items ? distance->matrix : job.sums;
    *model = (ac_model){rules,
                        ac_kernels_for(run->options->kernel),
                        rules->units,
                        averaged,
                        sums,
                        job.inner,
                        !dispersion ? NULL
                        : job.near  ? job.near
                                    : sums,
                        job.inner_near};
    return ANTICLUST_OK;
}

static anticlust_status multiply_rows(void *user, int64_t unit, int32_t worker)
{
    (void)worker;
    const builder *job = user;
    size_t units = (size_t)job->rules->units, width = (size_t)job->width;
    double *sums = job->sums + unit * units;
    for (size_t f = 0; f < width; f++) {
        const double *column = job->vectors + f * units;
        double factor = -2 * column[unit];
        for (size_t v = 0; v < units; v++)
            sums[v] += factor * column[v];
    }
    job->inner[unit] = sums[unit] / 2;
    sums[unit] = 0;
    return ac_run_cancelled(job->run) ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
}

anticlust_status ac_model_of_features(ac_run *run, const ac_features *features,
                                      const ac_rules *rules, ac_pool *pool, ac_model *model)
{
    size_t units = (size_t)rules->units, width = (size_t)features->width;
    double *vectors = AC_TAKE(pool, double, (units * width)), *row = AC_TAKE(pool, double, width);
    builder job = {.run = run,
                   .rules = rules,
                   .sums = AC_TAKE(pool, double, (units * units)),
                   .inner = AC_TAKE(pool, double, units),
                   .vectors = vectors,
                   .width = features->width};
    AC_TRY(ac_pool_status(pool));
    for (int32_t i = 0; i < rules->items; i++) {
        AC_CLEAR(row, width);
        ac_features_add(features, i, row);
        for (size_t f = 0; f < width; f++)
            vectors[f * units + rules->unit_of[i]] += row[f];
    }
    *model = (ac_model){
        rules, ac_kernels_for(run->options->kernel), rules->units, true, job.sums, job.inner, NULL,
        NULL};
    int32_t workers = ac_workers_for(run, (double)(units * units * width));
    return ac_parallel(run, workers, rules->units, multiply_rows, &job);
}

bool ac_coefficients_equal(const ac_model *model)
{
    return !ac_has_outside(model->rules) && (!model->averaged || ac_sizes_equal(model->rules));
}

static double group_total(const ac_model *model, const int32_t *members, int32_t count,
                          double *dispersion)
{
    ac_sum total = {0};
    for (int32_t i = 0; i < count; i++) {
        const double *sums = ac_row(model, model->sums, members[i]);
        const double *near = model->near ? ac_row(model, model->near, members[i]) : sums;
        double sum = model->inner[members[i]], least = INFINITY;
        for (int32_t j = i + 1; j < count; j++) {
            sum += sums[members[j]];
            least = AC_MIN(least, near[members[j]]);
        }
        ac_sum_add(&total, sum);
        if (model->near)
            *dispersion = fmin(*dispersion, fmin(least, model->inner_near[members[i]]));
    }
    return ac_sum_total(total);
}

double ac_model_evaluate(const ac_model *model, const int32_t *labels, ac_roster *roster,
                         double values[2])
{
    ac_roster_fill(roster, labels, model->units);
    ac_sum value = {0};
    double work = 15.0 * model->units;
    values[1] = INFINITY;
    for (int32_t u = 0; u < model->units; u++) {
        if (labels[u] >= model->rules->groups || *ac_roster_of(roster, labels[u]) != u)
            continue;
        const int32_t *members = ac_roster_of(roster, labels[u]);
        int32_t count = ac_roster_size(roster, labels[u]), size = 0;
        for (int32_t i = 0; i < count; i++)
            size += model->rules->unit_size[members[i]];
        double total = group_total(model, members, count, &values[1]);
        ac_sum_add(&value, model->averaged ? total / size : total);
        work += (double)count * count;
    }
    values[0] = ac_sum_total(value);
    return work;
}
