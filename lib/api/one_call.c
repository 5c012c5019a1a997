/* The searches that take plain arrays. */
#include "api/check.h"
#include "search/interchange.h"
#include "search/search.h"
#include "solve/job.h"

/* A model of given sizes and no rules. */
typedef struct {
    ac_run run;
    ac_pool pool;
    anticlust_distance distance;
    ac_rules rules;
    ac_term term;
    ac_objective objective;
    ac_model model;
} plain_job;

static anticlust_status build(plain_job *job, const ac_spec *spec, bool averaged)
{
    AC_TRY(ac_rules_compile(job->run.context, spec, &job->rules));
    job->term = (ac_term){.kind = &ac_distance_term,
                          .weight = 1,
                          .run = &job->run,
                          .spec = spec,
                          .units = spec->items,
                          .averaged = averaged,
                          .distance = &job->distance,
                          .gives_dispersion = true};
    job->objective = (ac_objective){.terms = &job->term,
                                    .count = 1,
                                    .goal = AC_WHOLE_FRONT,
                                    .averaged = averaged,
                                    .distance = &job->distance};
    return ac_model_of(&job->run, &job->objective, &job->distance, &job->rules, &job->pool,
                       &job->model);
}

static anticlust_status end(plain_job *job, anticlust_status status)
{
    ac_pool_free(&job->rules.pool);
    return ac_run_end(&job->run, ac_pool_end(&job->pool, status));
}

static anticlust_status hand_over(const ac_rules *rules, anticlust_archive *found,
                                  anticlust_archive *archive)
{
    for (int32_t i = 0; i < found->size; i++)
        ac_labels_of_items(rules, found->entries[i]->labels, found->entries[i]->labels);
    return archive ? ac_archive_merge(archive, found) : ANTICLUST_OK;
}

static anticlust_status descend(plain_job *job, int32_t *labels, double weight,
                                anticlust_archive *archive)
{
    anticlust_archive found = ac_front_of(job->model.units);
    ac_partition partition = ac_partition_take(&job->pool, &job->rules);
    ac_pending pending = ac_pending_take(&job->pool, &job->model, &found);
    ac_interchange search = ac_interchange_take(&job->pool, &job->model, &partition, &pending);
    AC_TRY(ac_pool_status(&job->pool));
    ac_slots_of_units(&job->rules, labels, partition.label);
    ac_partition_load(&partition, partition.label);
    ac_budget budget = ac_budget_of(&job->run, INFINITY);
    ac_run_stage(&job->run, "search");
    ac_interchange_run(&search, weight, 0, &budget);
    anticlust_status status = ac_pending_commit(&pending, &found, 0, &budget);
    if (status == ANTICLUST_OK)
        status = hand_over(&job->rules, &found, archive);
    if (status == ANTICLUST_OK)
        ac_labels_of_items(&job->rules, partition.label, labels);
    ac_archive_free(&pending.waiting);
    ac_archive_free(&found);
    return status;
}

static anticlust_status interchange(plain_job *job, int32_t groups, int32_t *labels, double weight,
                                    anticlust_archive *archive)
{
    int32_t n = job->distance.items, *sizes = AC_TAKE(&job->pool, int32_t, groups);
    AC_TRY(ac_pool_status(&job->pool));
    for (int32_t i = 0; i < n; i++)
        if (labels[i] >= 0)
            sizes[labels[i]]++;
    ac_spec spec = {.items = n,
                    .groups = groups,
                    .sizing = AC_GIVEN_SIZES,
                    .subset = true,
                    .least = sizes,
                    .greatest = sizes};
    AC_TRY(build(job, &spec, ac_is_averaged(job->run.options, &spec, sizes)));
    return descend(job, labels, weight, archive);
}

anticlust_status anticlust_interchange(anticlust_context *context,
                                       const anticlust_distance *distance, int32_t groups,
                                       int32_t *labels, double weight, anticlust_archive *archive)
{
    ac_begin(context);
    AC_NEED(context, distance);
    AC_TRY(ac_check_groups(context, distance->items, groups));
    AC_TRY(ac_check_labels(context, distance->items, groups, labels));
    if (!(weight >= 0 && weight <= 1))
        return AC_FAIL(context, ARGUMENT, "the weight is %g, but it must be from 0 to 1", weight);
    if (archive && (archive->objectives != 2 || archive->items != distance->items))
        return AC_FAIL(context, ARGUMENT,
                       "the archive has %d objectives and %d items, not 2 and %d",
                       archive->objectives, archive->items, distance->items);
    plain_job job = {.distance = *distance};
    ac_run_begin(&job.run, context);
    return end(&job, interchange(&job, groups, labels, weight, archive));
}

static anticlust_status restart_on(anticlust_context *context, const anticlust_problem *problem,
                                   int64_t restarts, anticlust_archive *archive)
{
    plain_job job = {.distance = *problem->distance};
    ac_run_begin(&job.run, context);
    ac_run_heed_limits(&job.run, 8.0 * job.distance.items * job.distance.items);
    anticlust_status status = build(&job, &problem->spec, false);
    ac_search search = {.run = &job.run,
                        .rules = &job.rules,
                        .objective = &job.objective,
                        .model = &job.model,
                        .front = *archive};
    if (status == ANTICLUST_OK)
        status = ac_mbpi(&search, restarts);
    *archive = search.front;
    return end(&job, status);
}

anticlust_status anticlust_mbpi(anticlust_context *context, int32_t items, const double *matrix,
                                int32_t groups, const int32_t *sizes, int64_t restarts,
                                anticlust_archive **archive)
{
    AC_BEGIN_NEW(context, archive);
    if (restarts < 1)
        return AC_FAIL(context, ARGUMENT, "there are %lld restarts, but there must be at least 1",
                       (long long)restarts);
    anticlust_distance *distance;
    anticlust_problem *problem = NULL;
    AC_TRY(anticlust_distance_from_matrix(context, items, matrix, &distance));
    anticlust_status status = ac_check_groups(context, items, groups);
    if (status == ANTICLUST_OK)
        status = anticlust_problem_new(context, distance, &problem);
    if (status == ANTICLUST_OK)
        status = anticlust_problem_set_sizes(context, problem, groups, sizes);
    if (status == ANTICLUST_OK)
        status = anticlust_archive_new(context, 2, items, archive);
    if (status == ANTICLUST_OK)
        status = restart_on(context, problem, restarts, *archive);
    if (status != ANTICLUST_OK) {
        anticlust_archive_free(*archive);
        *archive = NULL;
    }
    anticlust_problem_free(problem);
    anticlust_distance_free(distance);
    return status;
}

anticlust_status anticlust_split(anticlust_context *context, int32_t rows, int32_t columns,
                                 const double *values, int32_t groups, int32_t *labels)
{
    ac_begin(context);
    AC_NEED(context, labels);
    anticlust_distance *distance;
    anticlust_problem *problem = NULL;
    anticlust_result *result = NULL;
    AC_TRY(anticlust_distance_from_array(context, rows, columns, values, &distance));
    char warnings[AC_WARNINGS_SIZE];
    memcpy(warnings, anticlust_warnings(context), strlen(anticlust_warnings(context)) + 1);
    anticlust_status status = anticlust_problem_new(context, distance, &problem);
    if (status == ANTICLUST_OK)
        status = anticlust_problem_set_groups(context, problem, groups);
    if (status == ANTICLUST_OK)
        status = anticlust_solve(context, problem, &result);
    if (status == ANTICLUST_OK)
        AC_COPY(labels, anticlust_result_labels(result, anticlust_result_knee(result)), rows);
    /* Each call clears the warnings, and those about the data came first. */
    if (context && warnings[0])
        memcpy(context->warnings, warnings, strlen(warnings) + 1);
    anticlust_result_free(result);
    anticlust_problem_free(problem);
    anticlust_distance_free(distance);
    return status;
}
