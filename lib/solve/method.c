/* The choice of method, and how its effort is shared out. */
#include "exact/exact.h"
#include "rules/verify.h"
#include "solve/job.h"

static const double EXACT_WORK = 6e10, ENUMERATION_WORK = 3e8, BOUND_WORK = 3e8;
static const double MOST_MATRIX_WORK = 1.5e10, DISPERSION_SHARE = 0.15;

/* Past this, the search on each group's sums finds better means, and sooner. */
enum { MOST_FEATURE_UNITS = 2000 };

static bool restarts_interchange(const ac_options *options)
{
    return options->method == AC_MBPI || options->method == AC_BILS;
}

static double default_work(const ac_job *job)
{
    return ac_default_work(job->rules.units) / job->run.options->shard.count;
}

static anticlust_status run_restarts(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    double units = job->rules.units, each = 12 * units * units + 1500 * units + 2e4;
    int64_t restarts = (int64_t)fmax(2, fmin(2000, ac_default_work(job->rules.units) / each));
    restarts = AC_MAX(restarts, options->shard.count);
    if (options->restarts || ac_run_timed(&job->run))
        restarts = options->restarts ? options->restarts : INT64_MAX;
    return (options->method == AC_MBPI ? ac_mbpi : ac_bils)(search, restarts);
}

anticlust_status ac_job_given_start(const ac_job *job, int32_t index, ac_partition *partition,
                                    bool *usable)
{
    ac_audit audit;
    AC_TRY(ac_verify(NULL, &job->spec, job->problem->starts[index], NULL, &audit));
    *usable = !audit.broken;
    if (*usable) {
        ac_slots_of_units(&job->rules, job->problem->starts[index], partition->label);
        ac_partition_load(partition, partition->label);
        *usable = ac_partition_valid(partition);
    }
    return ANTICLUST_OK;
}

static anticlust_status offer_starts(ac_job *job, ac_search *search)
{
    AC_TRY(ac_search_offer(search, job->start.labels));
    ac_partition partition = ac_partition_take(&job->pool, &job->rules);
    AC_TRY(ac_pool_status(&job->pool));
    for (int32_t i = 0; i < job->problem->start_count; i++) {
        bool usable;
        AC_TRY(ac_job_given_start(job, i, &partition, &usable));
        if (usable)
            AC_TRY(ac_search_offer(search, partition.label));
    }
    return ANTICLUST_OK;
}

static anticlust_status raise_dispersion(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    ac_close_pairs *close = AC_TAKE(&job->pool, ac_close_pairs, 1);
    AC_TRY(ac_pool_status(&job->pool));
    AC_TRY(ac_close_pairs_find(&job->run, search->model, &job->pool, close));
    search->close = close;
    bool alone = options->objective == AC_DISPERSION, exact = options->method == AC_EXACT;
    double share = alone ? 0.97 : exact ? 0.7 : DISPERSION_SHARE;
    ac_budget budget =
        ac_budget_share(&job->run, share * (exact ? EXACT_WORK : default_work(job)), share);
    enum ac_proofs proofs = options->method == AC_ANNEAL ? AC_NO_PROOFS
                            : job->narrowed              ? AC_PROOFS_WITHOUT_RULES
                                                         : AC_ALL_PROOFS;
    return ac_maximise_dispersion(search, proofs, &budget);
}

static anticlust_status run_annealing(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    bool whole = false, exact = options->method == AC_EXACT;
    AC_TRY(offer_starts(job, search));
    if (options->method != AC_ANNEAL) {
        ac_budget budget =
            ac_budget_share(&job->run, exact ? EXACT_WORK : ENUMERATION_WORK, exact ? 0.9 : 0.5);
        AC_TRY(ac_enumerate(search, &job->rules, job->start.labels, &budget, &whole));
        search->complete = whole && !job->narrowed;
    }
    if (whole || ac_search_proved(search))
        return ANTICLUST_OK;
    if (search->model->near)
        AC_TRY(raise_dispersion(job, search));
    /* Among the partitions with the largest dispersion, a diverse one is still the better. */
    double work = options->restarts
                      ? INFINITY
                      : default_work(job) * (search->close ? 1 - DISPERSION_SHARE : 1);
    ac_budget budget = options->objective == AC_DISPERSION
                           ? ac_budget_of(&job->run, ac_default_work(job->rules.units) / 200)
                           : ac_budget_share(&job->run, work, 1);
    return ac_sweep(search, &budget);
}

anticlust_status ac_job_bound(ac_job *job)
{
    const ac_rules *rules = &job->rules;
    const ac_spec *spec = &job->spec;
    if (ac_by_features(job->run.options))
        return ANTICLUST_OK;
    bool hard = job->start.widened;
    ac_size_range sizes =
        ac_size_range_of(spec->items, spec->groups, hard ? spec->least : rules->least,
                         hard ? spec->greatest : rules->greatest, ac_has_outside(rules));
    double work = BOUND_WORK + 1e3 * spec->items;
    if (ac_run_timed(&job->run))
        work = fmin(work, 1e8 * job->run.options->time);
    return ac_cheap_bounds(&job->distance, sizes, ac_budget_of(&job->run, work), &job->bounds);
}

static anticlust_status search_stored(ac_job *job, ac_search *search)
{
    const ac_options *options = job->run.options;
    ac_model *model = AC_TAKE(&job->pool, ac_model, 1);
    AC_TRY(ac_pool_status(&job->pool));
    double started = ac_now();
    AC_TRY(ac_by_features(options)
               ? ac_model_of_features(&job->run, &job->features, &job->rules, &job->pool, model)
               : ac_model_of_distances(&job->run, &job->distance, &job->rules, job->averaged,
                                       options->objective != AC_DIVERSITY, &job->pool, model));
    job->result->figures[ANTICLUST_FIGURE_DISTANCE_SECONDS] = ac_now() - started;
    AC_TRY(ac_job_bound(job));
    /* Verifying the front and freeing the matrices take their time too. */
    double n = job->rules.items, work = 2 * n * n;
    if (!job->distance.matrix) {
        job->exact_work = ac_run_timed(&job->run)
                              ? 2e8 * options->time
                              : MOST_MATRIX_WORK / (ac_by_features(options) ? 10 : 1);
        work = fmin(work / job->rules.groups, job->exact_work);
    }
    job->run.deadline -= fmin(options->time / 4, 1e-9 * work);
    search->model = model;
    search->bounds[0] = ac_by_features(options) ? -1e-15 * job->features.total
                        : job->averaged         ? job->bounds.average
                                                : job->bounds.diversity;
    search->bounds[1] = job->bounds.dispersion;
    AC_TRY(restarts_interchange(options) ? run_restarts(job, search) : run_annealing(job, search));
    job->bounds.dispersion = search->bounds[1];
    return ANTICLUST_OK;
}

/* There is one partition, or there are no pairs to tell partitions apart. */
static bool nothing_to_choose(const ac_rules *rules)
{
    bool pairs = ac_has_outside(rules);
    for (int32_t g = 0; g < rules->groups; g++)
        pairs |= rules->spec->greatest[g] > 1;
    return rules->slots == 1 || rules->movable == 0 || !pairs;
}

/* The annealer's threads each copy the matrix in floats; the choice must not depend on how many. */
static anticlust_status choose_storage(const ac_job *job, bool *stored)
{
    const ac_options *options = job->run.options;
    double units = job->rules.units, n = job->rules.items;
    bool given = job->distance.matrix && job->rules.movable == job->rules.items;
    double per_cell = 8 * !given + 8 * (units < n) + 8 * !restarts_interchange(options);
    *stored = per_cell * units * units <= job->run.memory;
    if (options->method != AC_AUTO && options->method != AC_ANNEAL)
        return *stored
                   ? ANTICLUST_OK
                   : AC_FAIL(
                         job->run.context, LIMIT,
                         "this method needs a matrix, which for %d rows takes %.0f MiB, and the "
                         "memory budget is %.0f MiB: raise the budget, or use the method auto",
                         job->rules.items, ceil(per_cell * units * units / 0x1p20),
                         floor(job->run.memory / 0x1p20));
    double work = 8 * units * units +
                  (ac_by_features(options) ? 0 : n * n * (1 + ac_distance_work(&job->distance)));
    *stored &=
        work <= (ac_run_timed(&job->run) ? fmax(2e7, 4e8 * options->time) : MOST_MATRIX_WORK) &&
        (!ac_by_features(options) || units <= MOST_FEATURE_UNITS);
    return ANTICLUST_OK;
}

static anticlust_status search_as_chosen(ac_job *job)
{
    bool stored;
    AC_TRY(choose_storage(job, &stored));
    job->result->figures[ANTICLUST_FIGURE_MATRIX_FREE] = !stored;
    if (!stored)
        return ac_job_search_large(job);
    ac_search search = {.run = &job->run, .start = job->start.labels, .front = job->front};
    anticlust_status status = search_stored(job, &search);
    job->front = search.front;
    job->complete = search.complete;
    job->result->figures[ANTICLUST_FIGURE_RESTARTS] = (double)search.restarts;
    return status;
}

anticlust_status ac_job_search(ac_job *job)
{
    job->front = ac_front_of(job->rules.units);
    job->complete = nothing_to_choose(&job->rules);
    anticlust_status status = job->complete ? ANTICLUST_OK : search_as_chosen(job);
    if (status != ANTICLUST_OK && status != ANTICLUST_ERROR_CANCELLED)
        return status;
    if (job->front.size > 0)
        return ANTICLUST_OK;
    return ac_archive_insert(&job->front, (double[]){0, 0}, job->start.labels, 0, NULL);
}

bool ac_is_averaged(const ac_options *options, const ac_spec *spec, const int32_t *sizes)
{
    if (options->averaging != AC_AVERAGE_IF_UNEQUAL)
        return options->averaging == AC_AVERAGE;
    for (int32_t g = 1; g < spec->groups; g++)
        if (sizes[g] != sizes[0])
            return spec->sizing != AC_SIZE_LIMITS;
    return false;
}
