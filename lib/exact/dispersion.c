/* The largest dispersion, from both sides: repair parts ever more of the closest pairs, and proofs
 * show that ever fewer cannot be separated. Each round gives every attempt twice the work. */
#include "exact/exact.h"

#include "rules/decide.h"

typedef struct {
    ac_search *search;
    const ac_rules *rules;
    const ac_close_pairs *close;
    enum ac_proofs proofs;
    ac_budget *budget;
    double work; /* for one attempt */
    ac_repair repair;
    ac_random random;
    int32_t *labels;
} ladder;

static const ac_entry *best_so_far(const ladder *job)
{
    return ac_front_last(&job->search->front);
}

/* How many pairs to part for any gain, and how many to reach the bound. */
static int32_t next_rung(const ladder *job)
{
    double dispersion = best_so_far(job)->values[1];
    return dispersion < job->close->limit ? ac_pairs_within(job->close, dispersion) : INT32_MAX;
}

static int32_t top_rung(const ladder *job)
{
    return ac_pairs_below(job->close, job->search->bounds[1]);
}

static bool goes_on(ladder *job)
{
    return next_rung(job) <= top_rung(job) && ac_spend(job->budget, 0);
}

/* Pairs at the same distance are separated together or to no purpose. */
static int32_t rung_near(const ladder *job, int64_t separated)
{
    separated = AC_MAX(next_rung(job), AC_MIN(top_rung(job), separated));
    return ac_pairs_within(job->close, job->close->distance[separated - 1]);
}

static anticlust_status accept(ladder *job, const int32_t *labels)
{
    ac_spend(job->budget,
             job->rules->units * (20.0 + (double)job->rules->units / job->rules->slots));
    return ac_search_offer(job->search, labels);
}

static anticlust_status mend(ladder *job, const int32_t *labels, int32_t separated, bool *found)
{
    ac_budget budget = ac_budget_within(job->budget, job->work);
    ac_partition_load(&job->repair.partition, labels);
    *found =
        ac_repair_run(&job->repair, separated, job->rules->most_repeats, &job->random, &budget);
    ac_spend(job->budget, budget.used);
    return *found ? accept(job, job->repair.partition.label) : ANTICLUST_OK;
}

static anticlust_status try_to_reach(ladder *job, int32_t separated, bool *found)
{
    return mend(job, best_so_far(job)->labels, separated, found);
}

static anticlust_status colour(ladder *job, int32_t separated, bool use_solver,
                               enum ac_verdict *verdict)
{
    const int32_t *valid = best_so_far(job)->labels;
    ac_budget budget = ac_budget_within(job->budget, job->work);
    AC_COPY(job->labels, valid, job->rules->units);
    AC_TRY(ac_colour(&job->close->graph, separated, job->rules->groups, use_solver, &budget,
                     job->labels, verdict));
    ac_spend(job->budget, budget.used);
    for (int32_t u = 0; u < job->rules->units; u++)
        if (!ac_may_go(job->rules, u, job->labels[u]))
            job->labels[u] = valid[u];
    return ANTICLUST_OK;
}

/* A solver leaves wishes aside, so what it finds still goes through the repair. */
static anticlust_status decide_with_rules(ladder *job, int32_t separated, enum ac_verdict *verdict)
{
    const ac_rules *rules = job->rules;
    if (rules->slots == 2 && rules->groups == 2 && !rules->counters && !rules->placements) {
        ac_spend(job->budget, 6.0 * separated + rules->items * (20 + rules->units / 64.0));
        return ac_split_in_two(rules, &job->close->graph, separated, job->labels, verdict);
    }
    ac_budget budget = ac_budget_within(job->budget, job->work);
    AC_TRY(ac_decide(rules, &job->close->graph, separated, &budget, job->labels, verdict));
    ac_spend(job->budget, budget.used);
    return ANTICLUST_OK;
}

static anticlust_status try_to_settle(ladder *job, int32_t separated, bool *settled)
{
    enum ac_verdict verdict = AC_FEASIBLE;
    *settled = false;
    if (!ac_has_outside(job->rules)) {
        AC_TRY(colour(job, separated, true, &verdict));
        if (verdict == AC_FEASIBLE)
            AC_TRY(mend(job, job->labels, separated, settled));
    }
    if (!*settled && verdict == AC_FEASIBLE && job->proofs == AC_ALL_PROOFS) {
        AC_TRY(decide_with_rules(job, separated, &verdict));
        if (verdict == AC_FEASIBLE)
            AC_TRY(mend(job, job->labels, separated, settled));
    }
    if (verdict == AC_INFEASIBLE) {
        job->search->bounds[1] = job->close->distance[separated - 1];
        *settled = true;
    }
    return ANTICLUST_OK;
}

/* Moves one end inwards, in steps that grow with each success and shrink with each failure. */
static anticlust_status gallop(ladder *job, bool upwards)
{
    for (int64_t step = 1; step > 0 && goes_on(job);) {
        step = AC_MIN(step, 1 + (top_rung(job) - next_rung(job)) / 2);
        bool moved;
        if (upwards)
            AC_TRY(try_to_reach(job, rung_near(job, next_rung(job) + step - 1), &moved));
        else
            AC_TRY(try_to_settle(job, rung_near(job, top_rung(job) - step + 1), &moved));
        step = moved ? 2 * step : step / 8;
    }
    return ANTICLUST_OK;
}

static anticlust_status bound_by_cliques(ladder *job)
{
    for (int32_t low = next_rung(job); goes_on(job) && low <= top_rung(job);) {
        int32_t separated = rung_near(job, low + (top_rung(job) - low) / 2);
        enum ac_verdict verdict;
        AC_TRY(colour(job, separated, false, &verdict));
        if (verdict == AC_INFEASIBLE)
            job->search->bounds[1] = job->close->distance[separated - 1];
        else
            low = separated + 1;
    }
    return ANTICLUST_OK;
}

/* Where too many pairs tie to be listed, as duplicates do, a clique among them is easy to find. */
static void bound_by_ties(ladder *job)
{
    const ac_model *model = job->search->model;
    double limit = job->close->limit;
    for (int32_t tries = 0; tries < 64 && limit < job->search->bounds[1]; tries++) {
        int32_t size = 0, first = ac_random_below(&job->random, model->units);
        for (int32_t i = 0; i < model->units && size <= job->rules->groups; i++) {
            int32_t unit = (first + i) % model->units, linked = 0;
            while (linked < size && ac_row(model, model->near, job->labels[linked])[unit] <= limit)
                linked++;
            if (linked == size)
                job->labels[size++] = unit;
        }
        if (size > job->rules->groups)
            job->search->bounds[1] = limit;
    }
}

static anticlust_status climb(ladder *job)
{
    ac_search *search = job->search;
    double first_work = 1e5 + 500.0 * job->rules->units;
    for (int32_t u = 0; u < job->rules->units; u++)
        if (!ac_has_outside(job->rules) || !ac_may_go(job->rules, u, job->rules->groups))
            search->bounds[1] = fmin(search->bounds[1], search->model->inner_near[u]);
    if (!ac_has_outside(job->rules)) {
        job->work = 4 * first_work;
        bound_by_ties(job);
        AC_TRY(bound_by_cliques(job));
    }
    for (job->work = first_work; goes_on(job); job->work *= 2) {
        if (job->proofs != AC_NO_PROOFS)
            AC_TRY(gallop(job, false));
        AC_TRY(gallop(job, true));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_maximise_dispersion(ac_search *search, enum ac_proofs proofs, ac_budget *budget)
{
    const ac_options *options = search->run->options;
    const ac_rules *rules = search->model->rules;
    ac_pool pool = {0};
    ladder job = {search,
                  rules,
                  search->close,
                  proofs,
                  budget,
                  0,
                  ac_repair_take(&pool, rules, &search->close->graph),
                  ac_random_for((uint64_t)options->seed, AC_FOR_SPREAD, options->shard.index),
                  AC_TAKE(&pool, int32_t, rules->units)};
    ac_run_stage(search->run, "dispersion");
    return ac_pool_end(&pool, pool.failed ? ANTICLUST_ERROR_MEMORY : climb(&job));
}
