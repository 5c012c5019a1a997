/* The default search on a whole model: enumeration if it is small, then the largest dispersion,
 * then annealing along the front. */
#include "exact/exact.h"
#include "search/tuning.h"
#include "solve/effort.h"

/* Enumeration ranks by the wishes too, and may meet them better than their own searches did. */
anticlust_status ac_enumeration_stage(ac_job *job, ac_search *search, bool *whole)
{
    bool exact = job->run.options->method == AC_EXACT;
    int32_t own_rank = search->objective->terms->rank;
    ac_wishes earlier = {0};
    for (int32_t rank = 1; rank <= (own_rank == AC_IN_TOTAL ? AC_RANKS : own_rank - 1); rank++) {
        earlier.ranks[earlier.count] = ac_job_objective(job, rank);
        earlier.count += earlier.ranks[earlier.count].count > 0;
    }
    ac_budget budget = ac_budget_share(
        &job->run, job->run.effort * (exact ? EXACT_WORK : ENUMERATION_WORK), exact ? 0.9 : 0.5);
    AC_TRY(ac_enumerate(search, &earlier, &job->rules, job->start.labels, &budget, whole));
    search->complete = *whole && !job->narrowed;
    job->enumerated = *whole;
    return ANTICLUST_OK;
}

static anticlust_status separate(ac_job *job, ac_search *search, double work, ac_pool *pool)
{
    const ac_rules *rules = &job->rules;
    ac_partition partition = ac_partition_take(pool, rules);
    AC_TRY(ac_pool_status(pool));
    ac_partition_load(&partition, ac_front_last(&search->front)->labels);
    /* Where few pairs are close, the repair that follows separates them sooner. */
    bool sparse = !ac_has_outside(rules) && 20 * rules->groups < rules->units;
    double share = search->objective->goal == AC_BEST_DISPERSION ? 0.4 : SEPARATION_SHARE;
    ac_budget budget = ac_budget_share(&job->run, share * work, share);
    double patience = sparse ? FIRST_PATIENCE : PATIENCE_PER_UNIT * rules->units;
    return ac_separation_stage(search, &partition, 0, patience, MOST_STEPS_KEPT, &budget);
}

static anticlust_status raise_dispersion(ac_job *job, ac_search *search, double work, ac_pool *pool)
{
    ac_run *run = &job->run;
    double keep = fmin(ac_close_pairs_wanted(&job->rules),
                       ac_close_pairs_affordable(run, 1e9 * (run->deadline - ac_now())));
    ac_close_pairs *close = AC_TAKE(pool, ac_close_pairs, 1);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(ac_close_pairs_find(run, &job->distance, &job->rules, keep, pool, close));
    search->close = close;
    AC_TRY(ac_bound_by_cliques(search));
    AC_TRY(separate(job, search, work, pool));
    bool exact = run->options->method == AC_EXACT;
    double share = search->objective->goal == AC_BEST_DISPERSION ? 0.95 : exact ? 0.7 : PROOF_SHARE;
    ac_budget budget =
        ac_budget_share(run, exact ? share * EXACT_WORK : fmin(share, 0.57) * work, share);
    return ac_proof_stage(job, search, &budget);
}

bool ac_job_matches_pairs(const ac_job *job, const ac_objective *objective)
{
    return job->run.options->method != AC_ANNEAL && !job->draws &&
           ac_makes_pairs(&job->rules, objective);
}

/* Annealing is left to fill in a front that is small, or for which there is time. */
static anticlust_status match_pairs(ac_job *job, ac_search *search, double share, bool *enough)
{
    const ac_options *options = job->run.options;
    double work =
        options->method == AC_EXACT ? EXACT_WORK : MATCHING_EFFORT * share * ac_default_work(job);
    ac_budget budget = ac_budget_share(&job->run, work, MATCHING_SHARE);
    ac_merit bound;
    AC_TRY(ac_match_pairs(search, &budget, &bound));
    bool holds = !job->narrowed && job->wishes_proved;
    search->bound.value = fmin(search->bound.value, bound.value);
    if (holds && search->objective->terms->rank == AC_IN_TOTAL) {
        search->bound.dispersion = fmin(search->bound.dispersion, bound.dispersion);
        job->value_bound = bound.value;
    }
    search->complete =
        holds && search->objective->goal == AC_BEST_VALUE && ac_search_proved(search);
    *enough =
        ac_search_proved(search) ||
        (!budget.spent && job->rules.units > WHOLE_SMALL_GROUP_UNITS && !ac_run_timed(&job->run));
    return ANTICLUST_OK;
}

static anticlust_status search_with(ac_job *job, ac_search *search, double share, ac_pool *pool)
{
    const ac_options *options = job->run.options;
    bool balance = search->objective->terms->features && options->objective == AC_BALANCE;
    double usual = ac_work_for_objective(search->objective, ac_default_work(job)) *
                   (balance ? BALANCE_EFFORT : 1);
    double work = share * usual / options->shard.count;
    bool whole = false;
    AC_TRY(ac_search_offer(search, job->start.labels));
    for (int32_t i = 0; i < job->start_count; i++)
        AC_TRY(ac_search_offer(search, job->starts[i]));
    /* Enumeration would take a rule that bends for none, and it values one group at a time. */
    if (options->method != AC_ANNEAL && !job->counts_bend && !job->rules.wishes_span_groups)
        AC_TRY(ac_enumeration_stage(job, search, &whole));
    if (whole || ac_search_proved(search))
        return ANTICLUST_OK;
    if (ac_job_matches_pairs(job, search->objective)) {
        bool enough;
        AC_TRY(match_pairs(job, search, share, &enough));
        if (enough)
            return ANTICLUST_OK;
    }
    if (ac_counts_dispersion(search->objective)) {
        job->kept.frozen = true;
        AC_TRY(raise_dispersion(job, search, work, pool));
        work *= FRONT_SHARE;
    }
    /* Among the partitions with the largest dispersion, a diverse one is still the better. */
    ac_budget budget = search->objective->goal == AC_BEST_DISPERSION
                           ? ac_budget_of(&job->run, usual / 200)
                           : ac_budget_share(&job->run, options->restarts ? INFINITY : work, 1);
    ac_run_stage(&job->run, "search");
    return ac_anneal_front(search, options->restarts ? usual / 16 : INFINITY, &budget);
}

anticlust_status ac_search_whole(ac_job *job, ac_search *search, double share)
{
    ac_pool pool = {0};
    anticlust_status status = search_with(job, search, share, &pool);
    search->close = NULL;
    return ac_pool_end(&pool, status);
}
