/* The searches without a matrix, and how their effort is shared out. */
#include "search/large/large.h"
#include "search/search.h"
#include "solve/job.h"

enum { MOST_POINTS = 12 };
static const double FEATURE_BYTES_ALWAYS_ALLOWED = 0x1p28;

static double default_work(const ac_job *job)
{
    double n = job->rules.items;
    if (ac_by_features(job->run.options))
        return 1.5e8 + 700 * n * sqrt(job->features.width);
    return fmin(ac_default_work(job->rules.units) / 3, 1e10 * pow(n / 1e5, 0.4));
}

static double evaluation_work(const ac_large *search)
{
    double pairs = 0;
    for (int32_t g = 0; g < search->rules->groups; g++)
        pairs += (double)ac_pairs_among(search->partition.size[g]);
    return ac_evaluation_work(search->distance, pairs);
}

/* Exact values may cost as much as the search, or under a time limit a share of that. Returns how
 * many points can have them. */
static int32_t plan_evaluation(ac_job *job, const ac_large *search)
{
    ac_run *run = &job->run;
    job->exact_work = ac_run_timed(run) ? 2e8 * run->options->time : default_work(job) / 2;
    double each = evaluation_work(search), affordable = floor(job->exact_work / each);
    double points = run->options->objective != AC_FRONT ? 1
                    : affordable < 1                    ? 3
                                                        : fmin(MOST_POINTS, affordable);
    double work = (affordable < 1 ? ac_estimate_work(job->exact_work / points) : each) +
                  job->rules.items * (90.0 + 5 * job->features.width);
    run->deadline -= fmin(run->options->time / 2, 1e-9 * points * work);
    return (int32_t)points;
}

static anticlust_status match_means(ac_job *job, ac_large *search)
{
    const ac_options *options = job->run.options;
    double bytes = (4.0 * job->rules.units + 16.0 * job->rules.slots) * job->features.width;
    if (bytes > fmax(job->run.memory, FEATURE_BYTES_ALWAYS_ALLOWED))
        return AC_FAIL(job->run.context, LIMIT,
                       "with one column for each category, the %d columns take %.0f MiB, and the "
                       "memory budget is %.0f MiB",
                       job->features.width, ceil(bytes / 0x1p20), floor(job->run.memory / 0x1p20));
    ac_budget budget =
        ac_budget_share(&job->run, options->restarts ? INFINITY : default_work(job), 1);
    return ac_match_means(search, &job->features, &budget);
}

static anticlust_status stratify(ac_job *job, ac_large *search)
{
    ac_budget budget = ac_budget_share(&job->run, INFINITY, 0.5);
    ac_count_up(search->order, job->rules.units);
    AC_TRY(ac_order_by_nearness(search, search->order, job->rules.units,
                                AC_MAX(8, AC_MIN(256, job->rules.groups)), &search->random,
                                &budget));
    return search->given || job->run.cancelled ? ANTICLUST_OK : ac_stratify(search);
}

/* Drops the points whose neighbours are closest, since each costs an evaluation and n labels. */
static void thin_to(anticlust_archive *front, int32_t points)
{
    while (front->size > AC_MAX(2, points)) {
        int32_t crowded = 1;
        for (int32_t i = 2; i + 1 < front->size; i++)
            if (front->entries[i + 1]->values[1] - front->entries[i - 1]->values[1] <
                front->entries[crowded + 1]->values[1] - front->entries[crowded - 1]->values[1])
                crowded = i;
        ac_archive_drop(front, crowded);
    }
    if (points == 1 && front->size > 1)
        ac_archive_drop(front, 0);
}

static anticlust_status vary_groups(ac_job *job, ac_large *search, int32_t points)
{
    int32_t objective = job->run.options->objective;
    double share = objective == AC_DIVERSITY ? 1 : objective == AC_FRONT ? 0.65 : 0.2;
    AC_TRY(ac_job_bound(job));
    ac_run_stage(&job->run, "search");
    AC_TRY(stratify(job, search));
    ac_budget budget = ac_budget_share(&job->run, share * default_work(job), share);
    if (objective != AC_DISPERSION || !search->given)
        AC_TRY(ac_raise_diversity(search, &budget));
    if (objective == AC_DIVERSITY || ac_run_over(&job->run))
        return ANTICLUST_OK;
    ac_run_stage(&job->run, "dispersion");
    budget = ac_budget_share(&job->run, (1 - share) * default_work(job), 1);
    anticlust_status status = ac_raise_dispersion(search, &budget, &job->front);
    thin_to(&job->front, points);
    return status;
}

static anticlust_status load_start(ac_job *job, ac_large *search)
{
    for (int32_t i = 0; !search->given && i < job->problem->start_count; i++)
        AC_TRY(ac_job_given_start(job, i, &search->partition, &search->given));
    if (!search->given)
        ac_partition_load(&search->partition, job->start.labels);
    return ANTICLUST_OK;
}

anticlust_status ac_job_search_large(ac_job *job)
{
    const ac_rules *rules = &job->rules;
    const ac_options *options = job->run.options;
    bool features = ac_by_features(options);
    ac_large search = {
        .run = &job->run,
        .rules = rules,
        .distance = &job->distance,
        .averaged = job->averaged || features,
        .partition = ac_partition_take(&job->pool, rules),
        .random = ac_random_for((uint64_t)options->seed, AC_FOR_PLAN, options->shard.index),
        .blocks = ac_roster_take(&job->pool, rules->items, rules->units),
        .order = AC_TAKE(&job->pool, int32_t, features ? 0 : rules->units)};
    AC_TRY(ac_pool_status(&job->pool));
    ac_roster_fill(&search.blocks, rules->unit_of, rules->items);
    AC_TRY(load_start(job, &search));
    int32_t points = plan_evaluation(job, &search);
    ac_run_stage(&job->run, "search");
    anticlust_status status =
        features ? match_means(job, &search) : vary_groups(job, &search, points);
    AC_COPY(job->start.labels, search.partition.label, rules->units);
    job->result->figures[ANTICLUST_FIGURE_RESTARTS] = (double)search.passes;
    return status;
}
