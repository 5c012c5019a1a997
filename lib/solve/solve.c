/* The steps of solving and of scoring. */
#include "objective/bounds.h"
#include "result/proved_sizes.h"
#include "rules/verify.h"
#include "search/tuning.h"
#include "solve/effort.h"

/* What scoring a partition exactly may cost: about a minute. */
static const double SCORE_WORK = 6e10;

static int32_t stop_reason(const ac_job *job, bool proved)
{
    const ac_options *options = job->run.options;
    double share = (double)options->restarts / options->shard.count;
    if (job->run.cancelled)
        return job->run.overdue ? ANTICLUST_STOP_TIME : ANTICLUST_STOP_CANCELLED;
    if (options->restarts &&
        job->result->figures[ANTICLUST_FIGURE_RESTARTS] >= fmax(1, floor(share)))
        return ANTICLUST_STOP_RESTARTS;
    if (proved)
        return ANTICLUST_STOP_PROVED;
    /* A last round that would be too short to use is not begun. */
    bool late = ac_run_timed(&job->run) && job->run.deadline - ac_now() < options->time / 2;
    return late || job->hurried ? ANTICLUST_STOP_TIME : ANTICLUST_STOP_CONVERGED;
}

anticlust_status ac_job_give_up(ac_job *job)
{
    anticlust_result *result = job->result;
    bool impossible = job->start.feasibility == AC_INFEASIBLE;
    result->outcome = impossible ? ANTICLUST_IMPOSSIBLE : ANTICLUST_NOT_FOUND;
    result->stop = stop_reason(job, impossible);
    return impossible ? ac_explain_conflict(&job->run, &job->spec, &result->findings)
                      : ANTICLUST_OK;
}

static anticlust_status find_front(ac_job *job)
{
    bool ties = ac_job_breaks_ties(job);
    double reserved = ties ? TIE_SHARE * job->run.options->time : 0;
    job->run.deadline -= reserved;
    AC_TRY(ac_job_search(job));
    job->run.deadline += reserved;
    enum ac_goal goal = job->preset->goal;
    if (goal != AC_WHOLE_FRONT)
        ac_front_keep_only(&job->front, goal == AC_BEST_DISPERSION ? job->front.size - 1 : 0);
    if (ties)
        AC_TRY(ac_job_break_ties(job));
    if (ac_has_outside(&job->rules) && job->preset->kind == &ac_distance_term &&
        job->distance.columns && job->rules.groups > 1 && job->problem->objective_weight > 0)
        AC_NOTE(&job->result->findings,
                "For a subset, this objective picks the extremes: the rows that lie furthest "
                "apart. The objective balance picks groups that match each other.");
    return ac_job_collect(job);
}

/* Nothing is claimed of draws, which are not meant to be the best, or of rules that bent. */
static anticlust_status claim(ac_job *job, bool *proved)
{
    anticlust_result *result = job->result;
    *proved = false;
    if (job->relaxed)
        return ac_job_note_bends(job);
    if (job->start.widened)
        AC_TRY(ac_note_sizes(&job->spec, result->points[result->knee].labels,
                             job->widened_for_wishes, &result->findings));
    else if (job->spec.sizing != AC_SIZE_LIMITS)
        AC_TRY(ac_proved_for_shares(result, &job->spec));
    ac_job_conclude_wishes(job);
    if (!job->draws)
        AC_TRY(ac_job_conclude(job, proved));
    result->outcome = *proved ? ANTICLUST_OPTIMAL : ANTICLUST_VALID;
    return ANTICLUST_OK;
}

static anticlust_status solve(ac_job *job, double effort)
{
    AC_TRY(ac_job_start(job));
    if (job->start.feasibility != AC_FEASIBLE)
        return ac_job_give_up(job);
    job->run.effort = effort;
    AC_TRY(ac_job_list_terms(job, job->rules.target));
    ac_job_fit_deadline(job);
    if (!job->draws)
        AC_TRY(ac_job_take_starts(job));
    AC_TRY(ac_job_meet_wishes(job));
    AC_TRY(ac_job_spread_missing(job));
    if (job->draws) {
        AC_TRY(ac_job_draw(job));
        AC_TRY(ac_job_collect_draws(job));
    } else {
        AC_TRY(find_front(job));
    }
    bool proved;
    AC_TRY(claim(job, &proved));
    job->result->stop = stop_reason(job, proved);
    return ANTICLUST_OK;
}

/* The bounds of a scored partition are those for its own sizes. */
static anticlust_status bound_for_sizes(ac_job *job, const int32_t *sizes)
{
    const ac_spec *spec = &job->spec;
    int32_t placed = 0;
    for (int32_t g = 0; g < spec->groups; g++)
        placed += sizes[g];
    ac_scope scope = {.least = sizes, .greatest = sizes, .leaves_out = placed < spec->items};
    ac_size_range range =
        ac_size_range_of(spec->items, spec->groups, sizes, sizes, scope.leaves_out);
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    if (total.count > 1 || total.terms->distance)
        AC_TRY(ac_proved_for_range(job->result, spec, range.least, range.greatest));
    return ac_job_bound(job, &total, &scope);
}

/* A huge table gets what its search would give, and a time limit may ask for more. */
static double work_for_scoring(const ac_job *job)
{
    double usual =
        job->features.list || job->spec.items > HUGE_TABLE ? HUGE_TABLE_WORK / 2 : SCORE_WORK;
    return fmax(usual, 1e9 * job->run.options->time);
}

static anticlust_status score(ac_job *job, const int32_t *labels, bool values_only)
{
    anticlust_result *result = job->result;
    int32_t *sizes = AC_TAKE(&job->pool, int32_t, job->spec.groups), broken;
    AC_TRY(ac_pool_status(&job->pool));
    for (int32_t i = 0; i < job->spec.items; i++)
        if (labels[i] >= 0)
            sizes[labels[i]]++;
    AC_TRY(ac_job_list_terms(job, sizes));
    AC_TRY(ac_result_add_point(result, &(ac_point){.labels = (int32_t *)labels}));
    AC_TRY(ac_verify(job->run.context, &job->spec, labels, &result->findings, &broken));
    ac_run_stage(&job->run, "evaluate");
    AC_TRY(ac_job_measure(job, result->points, work_for_scoring(job)));
    result->stop = ANTICLUST_STOP_SCORED;
    result->outcome = broken ? ANTICLUST_BROKEN : ANTICLUST_VALID;
    bool only_bends = false;
    if (broken && job->run.options->relax)
        AC_TRY(ac_job_only_bends(job, labels, &only_bends));
    if (only_bends)
        result->outcome = ANTICLUST_RELAXED;
    if (only_bends || values_only)
        return ANTICLUST_OK;
    AC_TRY(bound_for_sizes(job, sizes));
    bool proved;
    return ac_job_conclude(job, &proved);
}

static anticlust_status carry_out(ac_job *job, const ac_request *request)
{
    if (!job->result)
        return ANTICLUST_ERROR_MEMORY;
    double bytes = job->draws * (8.0 * job->spec.items + 2 * sizeof(ac_point));
    if (bytes > job->run.memory)
        return AC_FAIL(job->run.context, LIMIT,
                       "%d draws of %d rows take %.0f MiB, and the memory budget is %.0f MiB",
                       job->draws, job->spec.items, ceil(bytes / 0x1p20),
                       floor(job->run.memory / 0x1p20));
    AC_TRY(ac_job_make_features(job));
    if (request->steps)
        AC_TRY(request->steps(job, request->user));
    else if (request->labels)
        AC_TRY(score(job, request->labels, request->values_only));
    else
        AC_TRY(solve(job, request->effort > 0 ? request->effort : 1));
    double *figures = job->result->figures;
    figures[ANTICLUST_FIGURE_AVERAGED] = job->averaged;
    if (job->run.chained > 0)
        figures[ANTICLUST_FIGURE_PARALLELISM] =
            (double)job->run.annealed / (double)job->run.chained;
    figures[ANTICLUST_FIGURE_SEARCH_SECONDS] =
        ac_now() - job->run.started - figures[ANTICLUST_FIGURE_DISTANCE_SECONDS];
    return job->result->findings.failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}

anticlust_status ac_run_job(anticlust_context *context, const anticlust_problem *problem,
                            const ac_request *request, anticlust_result **result)
{
    const ac_options *options = ac_options_of(context);
    ac_job job = {.problem = problem,
                  .result =
                      ac_result_new(problem->spec.items, problem->spec.groups, options->objective),
                  .preset = ac_preset_of(options),
                  .distance = *problem->distance,
                  .exact_work = SCORE_WORK,
                  .spec = problem->spec,
                  .draws = request->draws,
                  .value_bound = INFINITY,
                  .dispersion_bound = INFINITY};
    ac_run_begin(&job.run, context);
    if (!request->labels && !request->draws)
        ac_run_heed_deadline(&job.run);
    if (context)
        context->best_total = context->best_dispersion = NAN;
    ac_run_heed_limits(&job.run,
                       request->labels ? 8.0 * job.spec.items * job.spec.items : INFINITY);
    anticlust_status status = ac_run_end(&job.run, carry_out(&job, request));
    ac_archive_free(&job.front);
    ac_pool_free(&job.rules.pool);
    if (status == ANTICLUST_OK)
        *result = job.result;
    else
        anticlust_result_free(job.result);
    return ac_pool_end(&job.pool, status);
}
