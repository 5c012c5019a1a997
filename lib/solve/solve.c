#include "result/proved_sizes.h"
#include "result/select.h"
#include "rules/verify.h"
#include "solve/job.h"

/* What scoring a partition exactly may cost: about a minute. */
static const double SCORE_WORK = 6e10, SCORE_BOUND_WORK = 3e8;

static int32_t stop_reason(const ac_job *job, bool proved)
{
    const ac_options *options = job->run.options;
    double share = (double)options->restarts / options->shard.count;
    if (job->run.cancelled)
        return ANTICLUST_STOP_CANCELLED;
    if (options->restarts &&
        job->result->figures[ANTICLUST_FIGURE_RESTARTS] >= fmax(1, floor(share)))
        return ANTICLUST_STOP_RESTARTS;
    if (proved)
        return ANTICLUST_STOP_PROVED;
    /* A last round that would be too short to use is not begun. */
    bool late = ac_run_timed(&job->run) && job->run.deadline - ac_now() < options->time / 2;
    return late ? ANTICLUST_STOP_TIME : ANTICLUST_STOP_CONVERGED;
}

static anticlust_status solve(ac_job *job)
{
    anticlust_result *result = job->result;
    const ac_rules *rules = &job->rules;
    AC_TRY(ac_job_start(job));
    if (job->start.verdict != AC_FEASIBLE) {
        bool impossible = job->start.verdict == AC_INFEASIBLE;
        result->outcome = impossible ? ANTICLUST_IMPOSSIBLE : ANTICLUST_NOT_FOUND;
        result->stop = stop_reason(job, impossible);
        return impossible ? ac_explain_conflict(&job->run, &job->spec, &result->findings)
                          : ANTICLUST_OK;
    }
    job->averaged = ac_is_averaged(job->run.options, &job->spec, rules->target);
    AC_TRY(ac_job_search(job));
    AC_TRY(ac_job_collect(job));
    if (job->start.widened)
        AC_TRY(ac_note_sizes(&job->spec, result->points[result->knee].labels, &result->findings));
    else if (job->spec.sizing != AC_SIZE_LIMITS)
        AC_TRY(ac_proved_for_shares(result, &job->spec));
    bool proved = ac_job_conclude(job) &&
                  !(result->points[0].values[ANTICLUST_REPEATS] > (double)rules->fewest_repeats);
    result->outcome = proved ? ANTICLUST_OPTIMAL : ANTICLUST_VALID;
    result->stop = stop_reason(job, proved);
    return ANTICLUST_OK;
}

/* The bounds of a scored partition are those for its own sizes. */
static anticlust_status bound_for_sizes(ac_job *job, const int32_t *sizes)
{
    const ac_spec *spec = &job->spec;
    if (ac_by_features(job->run.options))
        return ANTICLUST_OK;
    int32_t placed = 0;
    for (int32_t g = 0; g < spec->groups; g++)
        placed += sizes[g];
    ac_size_range range =
        ac_size_range_of(spec->items, spec->groups, sizes, sizes, placed < spec->items);
    AC_TRY(ac_proved_for_range(job->result, spec, range.least, range.greatest));
    return ac_cheap_bounds(&job->distance, range, ac_budget_of(&job->run, SCORE_BOUND_WORK),
                           &job->bounds);
}

static anticlust_status score(ac_job *job, const int32_t *labels)
{
    anticlust_result *result = job->result;
    AC_TRY(ac_result_add_point(result, &(ac_point){.labels = (int32_t *)labels}));
    ac_point *point = result->points;
    ac_audit audit;
    AC_TRY(ac_verify(job->run.context, &job->spec, labels, &result->findings, &audit));
    ac_run_stage(&job->run, "evaluate");
    int32_t *sizes = AC_TAKE(&job->pool, int32_t, job->spec.groups);
    AC_TRY(ac_pool_status(&job->pool));
    for (int32_t i = 0; i < job->spec.items; i++)
        if (labels[i] >= 0)
            sizes[labels[i]]++;
    job->averaged = ac_is_averaged(job->run.options, &job->spec, sizes);
    AC_TRY(ac_job_measure(job, point,
                          ac_by_features(job->run.options) ? SCORE_WORK / 20 : SCORE_WORK));
    if (ac_spec_has(&job->spec, ANTICLUST_AVOID))
        point->values[ANTICLUST_REPEATS] = (double)audit.repeats;
    ac_point_rank_wishes(point);
    ac_point_rank(point, ANTICLUST_TOTAL);
    result->stop = ANTICLUST_STOP_SCORED;
    result->outcome = audit.broken ? ANTICLUST_BROKEN : ANTICLUST_VALID;
    AC_TRY(bound_for_sizes(job, sizes));
    ac_job_conclude(job);
    return ANTICLUST_OK;
}

static anticlust_status carry_out(ac_job *job, const int32_t *labels)
{
    if (!job->result)
        return ANTICLUST_ERROR_MEMORY;
    if (ac_by_features(job->run.options))
        AC_TRY(ac_features_make(&job->run, &job->distance, &job->pool, &job->features));
    AC_TRY(labels ? score(job, labels) : solve(job));
    double *figures = job->result->figures;
    figures[ANTICLUST_FIGURE_AVERAGED] = job->averaged;
    figures[ANTICLUST_FIGURE_SEARCH_SECONDS] =
        ac_now() - job->run.started - figures[ANTICLUST_FIGURE_DISTANCE_SECONDS];
    return job->result->findings.failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}

anticlust_status ac_run_job(anticlust_context *context, const anticlust_problem *problem,
                            const int32_t *labels, anticlust_result **result)
{
    ac_job job = {.problem = problem,
                  .result = ac_result_new(problem->spec.items, problem->spec.groups,
                                          ac_options_of(context)->objective),
                  .distance = *problem->distance,
                  .bounds = {INFINITY, INFINITY, INFINITY},
                  .exact_work = SCORE_WORK,
                  .spec = problem->spec};
    ac_run_begin(&job.run, context);
    anticlust_status status = ac_run_end(&job.run, carry_out(&job, labels));
    ac_archive_free(&job.front);
    ac_pool_free(&job.rules.pool);
    if (status == ANTICLUST_OK)
        *result = job.result;
    else
        anticlust_result_free(job.result);
    return ac_pool_end(&job.pool, status);
}
