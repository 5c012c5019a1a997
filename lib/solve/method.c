/* The choice of method, and of what is stored for it. */
#include "search/tuning.h"
#include "solve/effort.h"

static anticlust_status run_restarts(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    job->kept.frozen = ac_counts_dispersion(search->objective);
    double units = job->rules.units, each = 12 * units * units + 1500 * units + 2e4;
    double work = fmin(MOST_RESTART_WORK, ac_default_work(job));
    int64_t restarts = (int64_t)fmax(2, fmin(2000, work / each));
    restarts = AC_MAX(restarts, options->shard.count);
    if (options->restarts || ac_run_timed(&job->run))
        restarts = options->restarts ? options->restarts : INT64_MAX;
    return (options->method == AC_MBPI ? ac_mbpi : ac_bils)(search, restarts);
}

/* The options' method is for the total. Wishes always get the default search. */
static bool by_restarts(const ac_job *job, const ac_objective *objective)
{
    return objective->terms->rank == AC_IN_TOTAL && ac_restarts_interchange(job->run.options);
}

static bool needs_a_matrix(const ac_job *job, const ac_objective *objective)
{
    return by_restarts(job, objective) ||
           (objective->terms->rank == AC_IN_TOTAL && job->run.options->method == AC_EXACT);
}

static bool is_affordable(const ac_run *run, double work)
{
    return work <=
           (ac_run_timed(run) ? fmax(2e7, 4e8 * (run->deadline - ac_now())) : MOST_MATRIX_WORK);
}

/* The annealer adds its floats for one thread; the choice must not depend on how many there are. */
static anticlust_status choose_model(const ac_job *job, const ac_objective *objective, bool *whole)
{
    const ac_rules *rules = &job->rules;
    double units = rules->units, memory = job->run.memory;
    double bytes =
        ac_model_bytes(objective, rules) + (by_restarts(job, objective) ? 0 : 8 * units * units);
    if (needs_a_matrix(job, objective) && bytes > memory)
        return AC_FAIL(job->run.context, LIMIT,
                       "this method needs a matrix, which for %d rows takes %.0f MiB, and the "
                       "memory budget is %.0f MiB: raise the budget, or use the method auto",
                       rules->items, ceil(bytes / 0x1p20), floor(memory / 0x1p20));
    bool diversity = ac_only_mixes(objective) && !objective->terms->features && !job->draws &&
                     !ac_job_matches_pairs(job, objective);
    bool brief =
        ac_has_small_groups(rules) && !ac_run_timed(&job->run) && !needs_a_matrix(job, objective);
    bool small = units <= (!diversity ? WHOLE_MODEL_UNITS
                           : brief    ? WHOLE_SMALL_GROUP_UNITS
                                      : WHOLE_DIVERSITY_UNITS);
    double work = 8 * units * units + ac_compile_work(objective, units, units, rules->items);
    *whole = by_restarts(job, objective) ||
             (small && bytes <= memory &&
              (needs_a_matrix(job, objective) || is_affordable(&job->run, work)));
    return ANTICLUST_OK;
}

static double matrix_bytes(const ac_job *job)
{
    return 8.0 * job->rules.items * job->rules.items;
}

/* Windows compute most distances many times over, so a matrix pays if they are dear. */
static bool matrix_pays(const ac_job *job, const ac_objective *objective)
{
    double n = job->rules.items, bytes = matrix_bytes(job), each = ac_distance_work(&job->distance);
    if (objective->terms->distance != &job->distance || job->distance.matrix ||
        2 * bytes > job->run.memory)
        return false;
    return each > (bytes <= SMALL_MATRIX_BYTES ? LOOK_UP_WORK : DEAR_DISTANCE_WORK) &&
           is_affordable(&job->run, n * n * (9 + each));
}

/* Verifying the front and freeing the matrices take their time too. */
static void plan_evaluation(ac_job *job)
{
    double n = job->rules.items, work = 2 * n * n, time = job->run.options->time;
    if (!job->distance.matrix) {
        job->exact_work =
            ac_run_timed(&job->run) ? 2e8 * time : MOST_MATRIX_WORK / (job->features.list ? 10 : 1);
        work = fmin(work / job->rules.groups, job->exact_work);
    }
    job->run.deadline -= fmin(time / 4, 1e-9 * work);
}

/* Where all the terms are nothing, rounding alone is left of their sum. */
static double rounding_of_zero(const ac_job *job, const ac_objective *objective)
{
    return objective->count == 1 && objective->terms->features
               ? 1e-15 * fabs(objective->terms->weight) * job->features.total
               : 0;
}

/* The search ends at its bound, so it gets none that rounding alone could reach. */
static anticlust_status set_bound(ac_job *job, ac_search *search)
{
    double resolution;
    AC_TRY(ac_job_bound(job, search->objective, NULL));
    AC_TRY(ac_job_resolution(job, search->objective, &resolution));
    search->bound = ac_job_bound_of(job, search->objective);
    search->bound.value -= rounding_of_zero(job, search->objective);
    if (search->objective->terms->rank > AC_IN_TOTAL)
        search->bound.value =
            fmin(search->bound.value, job->wish_bounds[search->objective->terms->rank]);
    if (AC_ROUNDING * fabs(search->bound.value) > resolution)
        search->bound.value = INFINITY;
    return ANTICLUST_OK;
}

static anticlust_status run_method(ac_job *job, ac_search *search, double share)
{
    if (job->draws && search->objective->terms->rank == AC_IN_TOTAL)
        return ac_draw_partitions(search, job->draws, job->drawn);
    AC_TRY(set_bound(job, search));
    if (!search->model)
        return ac_search_by_windows(job, search, share);
    plan_evaluation(job);
    return by_restarts(job, search->objective) ? run_restarts(job, search)
                                               : ac_search_whole(job, search, share);
}

static bool by_kmeans(const ac_job *job, const ac_search *search)
{
    return job->run.options->method == AC_AUTO && !job->draws &&
           job->rules.units > KMEANS_FROM_ROWS && ac_suits_kmeans(search);
}

static anticlust_status run_kmeans(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    job->result->figures[ANTICLUST_FIGURE_MATRIX_FREE] = 1;
    job->exact_work = KMEANS_EXACT_WORK;
    job->run.deadline -= options->time / 10;
    AC_TRY(ac_search_offer(search, job->start.labels));
    for (int32_t i = 0; i < job->start_count; i++)
        AC_TRY(ac_search_offer(search, job->starts[i]));
    ac_budget budget =
        ac_budget_share(&job->run, options->restarts ? INFINITY : ac_default_work(job), 1);
    return ac_kmeans(search, &budget);
}

static anticlust_status search_as_chosen(ac_job *job, ac_search *search, double share,
                                         ac_pool *pool)
{
    const ac_objective *objective = search->objective;
    double *figures = job->result->figures, started = ac_now();
    bool whole;
    ac_model model;
    if (by_kmeans(job, search))
        return run_kmeans(job, search);
    AC_TRY(choose_model(job, objective, &whole));
    if (whole) {
        AC_TRY(ac_model_of(&job->run, objective, &job->distance, &job->rules, pool, &model));
    } else if (matrix_pays(job, objective)) {
        AC_TRY(ac_distance_store(&job->run, &job->distance, pool));
    }
    /* A given matrix that is over the budget is read like any other distance. */
    bool stored = whole || (job->distance.matrix && 2 * matrix_bytes(job) <= job->run.memory);
    figures[ANTICLUST_FIGURE_MATRIX_FREE] = !stored;
    figures[ANTICLUST_FIGURE_DISTANCE_SECONDS] += stored ? ac_now() - started : 0;
    search->model = whole ? &model : NULL;
    anticlust_status status = run_method(job, search, share);
    search->model = NULL;
    return status;
}

anticlust_status ac_job_search_for(ac_job *job, const ac_objective *objective, double share,
                                   ac_search *search)
{
    *search = (ac_search){.run = &job->run,
                          .rules = &job->rules,
                          .objective = objective,
                          .start = job->start.labels,
                          .reported = objective->terms->rank == AC_IN_TOTAL,
                          .front = ac_front_of(job->rules.units),
                          .bound = {INFINITY, INFINITY}};
    search->complete = job->rules.slots == 1 || job->rules.movable == 0;
    if (search->complete)
        return ANTICLUST_OK;
    /* The total's model may hold the distance's matrix, which the final check still reads. */
    ac_pool pool = {0};
    bool lasting = objective->terms->rank == AC_IN_TOTAL;
    return ac_pool_end(&pool, search_as_chosen(job, search, share, lasting ? &job->pool : &pool));
}

/* In groups of one, nothing but a caller's term tells partitions apart. */
static bool all_partitions_tie(const ac_job *job)
{
    bool tie =
        !job->spec.groups_differ && job->problem->term_count == 0 && !ac_has_outside(&job->rules);
    for (int32_t g = 0; g < job->spec.groups; g++)
        tie &= job->spec.greatest[g] <= 1;
    return tie;
}

anticlust_status ac_job_search(ac_job *job)
{
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    ac_search search = {.front = ac_front_of(job->rules.units),
                        .bound = {INFINITY, INFINITY},
                        .complete = all_partitions_tie(job)};
    anticlust_status status =
        search.complete ? ANTICLUST_OK : ac_job_search_for(job, &total, 1, &search);
    job->front = search.front;
    job->complete = search.complete;
    job->dispersion_bound = search.bound.dispersion;
    job->result->figures[ANTICLUST_FIGURE_RESTARTS] = (double)search.restarts;
    if (status != ANTICLUST_OK && status != ANTICLUST_ERROR_CANCELLED)
        return status;
    return job->front.size > 0 ? ANTICLUST_OK
                               : ac_front_add(&job->front, (ac_merit){0}, job->start.labels, 0);
}

anticlust_status ac_job_draw(ac_job *job)
{
    size_t units = (size_t)job->rules.units;
    job->drawn = AC_TAKE(&job->pool, int32_t, job->draws * units);
    AC_TRY(ac_pool_status(&job->pool));
    /* Where nothing can move, there is no search. */
    for (int32_t draw = 0; draw < job->draws; draw++)
        AC_COPY(job->drawn + draw * units, job->start.labels, units);
    ac_objective total = ac_job_objective(job, AC_IN_TOTAL);
    total.goal = AC_BEST_VALUE;
    ac_search search;
    return ac_job_search_for(job, &total, 1, &search);
}
