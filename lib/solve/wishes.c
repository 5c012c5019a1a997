/* Wishes, rank by rank. Each is a search of its own, whose result no later move may set back. */
#include "search/tuning.h"
#include "solve/effort.h"

static anticlust_status value_of(const ac_job *job, const ac_objective *rank, const int32_t *slots,
                                 double *value)
{
    ac_pool pool = {0};
    int32_t *labels = AC_TAKE(&pool, int32_t, job->rules.items);
    AC_TRY(ac_pool_status(&pool));
    ac_labels_of_items(&job->rules, slots, labels);
    ac_merit merit;
    anticlust_status status = ac_objective_evaluate(rank, labels, &merit);
    *value = merit.value;
    return ac_pool_end(&pool, status);
}

/* Makes these labels the search's start if they are better on this rank, and as good on earlier
 * ones. */
static anticlust_status offer_start(ac_job *job, const ac_objective *rank, const int32_t *slots,
                                    double *best)
{
    double value;
    for (int32_t r = 1; r < rank->terms->rank; r++) {
        ac_objective earlier = ac_job_objective(job, r);
        AC_TRY(value_of(job, &earlier, slots, &value));
        if (!ac_reaches(value, job->reached[r]))
            return ANTICLUST_OK;
    }
    AC_TRY(value_of(job, rank, slots, &value));
    if (value > *best) {
        *best = value;
        AC_COPY(job->start.labels, slots, job->rules.units);
    }
    return ANTICLUST_OK;
}

static anticlust_status drop_worse_starts(ac_job *job, const ac_objective *rank, double best)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < job->start_count; i++) {
        double value;
        AC_TRY(value_of(job, rank, job->starts[i], &value));
        if (ac_reaches(value, best))
            job->starts[kept++] = job->starts[i];
    }
    int32_t dropped = job->start_count - kept;
    if (dropped > 0)
        AC_NOTE(
            &job->result->findings,
            "%d of the starts met the wishes less well than the search did, and %s passed over.",
            dropped, dropped == 1 ? "was" : "were");
    job->start_count = kept;
    return ANTICLUST_OK;
}

/* Under a time limit, the search is given an earlier deadline. */
static anticlust_status search_for(ac_job *job, const ac_objective *rank, bool *complete)
{
    ac_run *run = &job->run;
    double deadline = run->deadline;
    run->deadline = ac_budget_share(run, 0, WISH_SHARE).deadline;
    ac_search search;
    anticlust_status status = ac_job_search_for(job, rank, WISH_SHARE, &search);
    run->deadline = deadline;
    if (search.front.size > 0)
        AC_COPY(job->start.labels, search.front.entries[0]->labels, job->rules.units);
    *complete = search.complete;
    ac_archive_free(&search.front);
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}

/* A ring that the repair broke would not close again, so at first it must do without them. */
static anticlust_status start_from_rings(ac_job *job, const ac_objective *rank, double *value)
{
    ac_assignment rings = {.slots = AC_TAKE(&job->pool, int32_t, job->rules.units)};
    AC_TRY(ac_pool_status(&job->pool));
    AC_TRY(ac_job_seat_friends(job, rank->terms, &rings));
    double before = *value;
    if (rings.found)
        AC_TRY(offer_start(job, rank, rings.slots, value));
    if (*value > before)
        AC_TRY(ac_lower_cost(&job->run, &job->rules, &job->start));
    job->start.pinned = NULL;
    return ANTICLUST_OK;
}

/* A wish's counters are compiled only in its turn, or they would hold back the earlier wishes. */
static anticlust_status lower_counters(ac_job *job, const ac_objective *rank, double *value)
{
    const ac_term *term = rank->terms;
    if (term->kind->add_rules)
        AC_TRY(term->kind->add_rules(term, &job->pool, &job->spec));
    if (term->kind->add_rules || job->spec.open_rank < term->rank) {
        job->spec.open_rank = term->rank;
        AC_TRY(ac_counters_compile(job->run.context, &job->rules));
        job->rules.plain &= job->rules.counters == 0;
    }
    if (term->kind == &ac_friends_term)
        AC_TRY(start_from_rings(job, rank, value));
    return ac_lower_cost(&job->run, &job->rules, &job->start);
}

static anticlust_status assign(ac_job *job, const ac_objective *rank, double *value)
{
    ac_assignment assignment = {.slots = AC_TAKE(&job->pool, int32_t, job->rules.units)};
    AC_TRY(ac_pool_status(&job->pool));
    AC_TRY(ac_job_assign(job, rank, &assignment));
    job->wish_bounds[rank->terms->rank] = assignment.bound;
    job->bound_for_any_sizes[rank->terms->rank] = assignment.for_any_sizes;
    return assignment.found ? offer_start(job, rank, assignment.slots, value) : ANTICLUST_OK;
}

static anticlust_status improve(ac_job *job, const ac_term *term)
{
    ac_pool pool = {0};
    ac_partition partition = ac_partition_take(&pool, &job->rules);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_budget budget = ac_budget_share(&job->run, ac_default_work(job), WISH_SHARE);
    ac_partition_load(&partition, job->start.labels);
    term->kind->improve(term, &partition, &job->start.random, &budget);
    AC_COPY(job->start.labels, partition.label, job->rules.units);
    return ac_pool_end(&pool, ANTICLUST_OK);
}

static anticlust_status meet(ac_job *job, const ac_objective *rank)
{
    int32_t number = rank->terms->rank;
    bool by_counters = rank->terms->kind->by_counters, complete = false;
    double value, *bound = &job->wish_bounds[number];
    AC_TRY(value_of(job, rank, job->start.labels, &value));
    for (int32_t i = 0; i < job->start_count; i++)
        AC_TRY(offer_start(job, rank, job->starts[i], &value));
    if (by_counters)
        AC_TRY(lower_counters(job, rank, &value));
    else if (ac_is_of_costs(rank))
        AC_TRY(assign(job, rank, &value));
    if (rank->terms->kind->improve)
        AC_TRY(improve(job, rank->terms));
    else if (!by_counters && !ac_reaches(value, *bound))
        AC_TRY(search_for(job, rank, &complete));
    AC_TRY(ac_job_bound(job, rank, NULL));
    AC_TRY(value_of(job, rank, job->start.labels, &value));
    double limit = complete ? value : fmin(*bound, ac_job_bound_of(job, rank).value);
    job->bound_for_any_sizes[number] &= limit == *bound;
    *bound = limit;
    job->reached[number] = value;
    job->wishes_proved &= value >= *bound;
    if (!by_counters) {
        job->kept.rounding[job->kept.count] = AC_ROUNDING / 1000 * fabs(value);
        job->kept.ranks[job->kept.count++] = *rank;
        ac_keep_wishes(&job->rules, &job->kept);
    }
    return drop_worse_starts(job, rank, value);
}

/* A bound that was found for even sizes is void once a later wish has changed them. */
static anticlust_status renew_bounds(ac_job *job)
{
    for (int32_t rank = 1; rank <= AC_RANKS; rank++) {
        ac_objective wishes = ac_job_objective(job, rank);
        if (wishes.count == 0 || job->bound_for_any_sizes[rank])
            continue;
        AC_TRY(ac_job_bound(job, &wishes, NULL));
        job->wish_bounds[rank] = ac_job_bound_of(job, &wishes).value;
        job->wishes_proved &= job->reached[rank] >= job->wish_bounds[rank];
    }
    return ANTICLUST_OK;
}

anticlust_status ac_job_meet_wishes(ac_job *job)
{
    job->wishes_proved = true;
    for (int32_t rank = 1; rank <= AC_RANKS; rank++) {
        ac_objective wishes = ac_job_objective(job, rank);
        job->wish_bounds[rank] = INFINITY;
        if (wishes.count > 0)
            AC_TRY(meet(job, &wishes));
    }
    return job->widened_for_wishes ? renew_bounds(job) : ANTICLUST_OK;
}

anticlust_status ac_losses(const anticlust_problem *problem, int32_t term, const int32_t *labels,
                           int32_t *losses)
{
    if (term == ANTICLUST_AVOID_TERM)
        return ac_repeats_of_items(&problem->spec, labels, losses);
    for (int32_t item = 0; item < problem->spec.items; item++)
        losses[item] = problem->terms[term].kind->loss_of(&problem->terms[term], labels, item);
    return ANTICLUST_OK;
}
