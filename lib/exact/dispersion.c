/* The largest dispersion, from both sides: repair separates ever more of the closest pairs, and
 * proofs show that ever fewer cannot be separated. Each round gives every attempt twice the work.
 */
#include "exact/exact.h"

#include "objective/blocks.h"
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
    int32_t *best; /* the labels with the largest dispersion so far */
    double dispersion;
} ladder;

/* How many pairs to part for any gain, and how many to reach the bound. */
static int32_t next_rung(const ladder *job)
{
    return job->dispersion < job->close->limit ? ac_pairs_within(job->close, job->dispersion)
                                               : INT32_MAX;
}

static int32_t top_rung(const ladder *job)
{
    return ac_pairs_below(job->close, job->search->bound.dispersion);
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

static void accept(ladder *job, int32_t separated)
{
    AC_COPY(job->best, job->repair.partition.label, job->rules->units);
    job->dispersion =
        job->close
            ->distance[ac_first_unseparated(job->close, job->best, job->rules->groups, separated)];
    ac_spend(job->budget, 20.0 * job->rules->units);
}

/* Only moves are held to the wishes that are no counters, so with those only the best can be
 * mended. */
static bool mend(ladder *job, const int32_t *labels, int32_t separated)
{
    if (job->rules->keeps_wishes && labels != job->best)
        return false;
    ac_budget budget = ac_budget_within(job->budget, job->work);
    ac_partition_load(&job->repair.partition, labels);
    bool found =
        ac_repair_run(&job->repair, separated, job->rules->most_cost, &job->random, &budget);
    ac_spend(job->budget, budget.used);
    if (found)
        accept(job, separated);
    return found;
}

static anticlust_status colour(ladder *job, int32_t separated, bool use_solver,
                               enum ac_feasibility *feasibility)
{
    const int32_t *valid = job->best;
    ac_budget budget = ac_budget_within(job->budget, job->work);
    AC_COPY(job->labels, valid, job->rules->units);
    AC_TRY(ac_colour(&job->close->graph, separated, job->rules->groups, use_solver, &budget,
                     job->labels, feasibility));
    ac_spend(job->budget, budget.used);
    for (int32_t u = 0; u < job->rules->units; u++)
        if (!ac_may_go(job->rules, u, job->labels[u]))
            job->labels[u] = valid[u];
    return ANTICLUST_OK;
}

/* A solver leaves wishes aside, so what it finds still goes through the repair. */
static anticlust_status decide_with_rules(ladder *job, int32_t separated,
                                          enum ac_feasibility *feasibility)
{
    const ac_rules *rules = job->rules;
    if (rules->slots == 2 && rules->groups == 2 && !rules->counters && !rules->placements) {
        ac_spend(job->budget, 6.0 * separated + rules->items * (20 + rules->units / 64.0));
        return ac_split_in_two(rules, &job->close->graph, separated, job->labels, feasibility);
    }
    ac_budget budget = ac_budget_within(job->budget, job->work);
    AC_TRY(ac_decide(rules, &job->close->graph, separated, &budget, job->labels, feasibility));
    ac_spend(job->budget, budget.used);
    return ANTICLUST_OK;
}

static anticlust_status try_to_settle(ladder *job, int32_t separated, bool *settled)
{
    enum ac_feasibility feasibility = AC_FEASIBLE;
    *settled = false;
    if (!ac_has_outside(job->rules)) {
        AC_TRY(colour(job, separated, true, &feasibility));
        if (feasibility == AC_FEASIBLE)
            *settled = mend(job, job->labels, separated);
    }
    if (!*settled && feasibility == AC_FEASIBLE && job->proofs == AC_ALL_PROOFS) {
        AC_TRY(decide_with_rules(job, separated, &feasibility));
        if (feasibility == AC_FEASIBLE)
            *settled = mend(job, job->labels, separated);
    }
    if (feasibility == AC_INFEASIBLE) {
        job->search->bound.dispersion = job->close->distance[separated - 1];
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
            moved = mend(job, job->best, rung_near(job, next_rung(job) + step - 1));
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
        enum ac_feasibility feasibility;
        AC_TRY(colour(job, separated, false, &feasibility));
        if (feasibility == AC_INFEASIBLE)
            job->search->bound.dispersion = job->close->distance[separated - 1];
        else
            low = separated + 1;
    }
    return ANTICLUST_OK;
}

/* Grows a clique among the units that lie within the limit of each other, from a random unit on. */
static bool ties_make_a_clique(ladder *job, const ac_block_distances *between, double *near,
                               int32_t *links)
{
    const ac_rules *rules = job->rules;
    int32_t size = 0, first = ac_random_below(&job->random, rules->units);
    AC_CLEAR(links, rules->units);
    for (int32_t i = 0; i < rules->units && size <= rules->groups && !job->budget->spent; i++) {
        int32_t unit = (first + i) % rules->units;
        if (links[unit] < size)
            continue;
        size++;
        ac_block_distances_of(between, 0,
                              (ac_block_row){.block = unit, .to = rules->units, .least = near});
        for (int32_t v = 0; v < rules->units; v++)
            links[v] += near[v] <= job->close->limit;
        ac_spend(job->budget, rules->items * (2 + ac_distance_work(between->distance)));
    }
    return size > rules->groups;
}

/* Where too many pairs tie to be listed, as duplicates do, a clique among them is easy to find. */
static anticlust_status bound_by_ties(ladder *job, ac_pool *pool)
{
    ac_search *search = job->search;
    ac_block_distances between = ac_block_distances_take(
        search->run, pool, search->objective->distance, &job->rules->blocks, 1);
    double *near = AC_TAKE(pool, double, job->rules->units);
    int32_t *links = AC_TAKE(pool, int32_t, job->rules->units);
    AC_TRY(ac_pool_status(pool));
    for (int32_t tries = 0; tries < 64 && job->close->limit < search->bound.dispersion; tries++)
        if (ties_make_a_clique(job, &between, near, links))
            search->bound.dispersion = job->close->limit;
    return ANTICLUST_OK;
}

static double first_work(const ac_rules *rules)
{
    return 1e5 + 500.0 * rules->units;
}

/* Starts from the front's most dispersed point. */
static anticlust_status begin(ladder *job, ac_search *search, ac_budget *budget, ac_pool *pool)
{
    const ac_options *options = search->run->options;
    const ac_rules *rules = search->rules;
    *job = (ladder){.search = search,
                    .rules = rules,
                    .close = search->close,
                    .budget = budget,
                    .random =
                        ac_random_for((uint64_t)options->seed, AC_FOR_SPREAD, options->shard.index),
                    .labels = AC_TAKE(pool, int32_t, rules->units),
                    .best = AC_TAKE(pool, int32_t, rules->units)};
    AC_TRY(ac_pool_status(pool));
    AC_COPY(job->best, ac_front_last(&search->front)->labels, rules->units);
    job->dispersion =
        job->close->distance[ac_first_unseparated(job->close, job->best, rules->groups, 0)];
    ac_run_stage(search->run, "dispersion");
    return ANTICLUST_OK;
}

static void bound_by_blocks(ac_search *search)
{
    const ac_close_pairs *close = search->close;
    for (int32_t edge = 0;
         search->rules->units < search->rules->items && edge < close->graph.edge_count; edge++) {
        ac_edge ends = close->graph.edges[edge];
        if (ends.first == ends.second && ac_must_be_placed(search->rules, ends.first))
            search->bound.dispersion = fmin(search->bound.dispersion, close->distance[edge]);
    }
}

anticlust_status ac_bound_by_cliques(ac_search *search)
{
    bound_by_blocks(search);
    if (ac_has_outside(search->rules))
        return ANTICLUST_OK;
    ac_pool pool = {0};
    ac_budget budget = ac_budget_of(search->run, 100 * first_work(search->rules));
    ladder job;
    anticlust_status status = begin(&job, search, &budget, &pool);
    job.work = 4 * first_work(search->rules);
    if (status == ANTICLUST_OK)
        status = bound_by_cliques(&job);
    if (status == ANTICLUST_OK)
        status = bound_by_ties(&job, &pool);
    return ac_pool_end(&pool, status);
}

static anticlust_status climb(ladder *job, ac_pool *pool)
{
    double before = job->dispersion;
    job->repair = ac_repair_take(pool, job->rules, &job->close->graph);
    AC_TRY(ac_pool_status(pool));
    for (job->work = first_work(job->rules); goes_on(job); job->work *= 2) {
        if (job->proofs != AC_NO_PROOFS)
            AC_TRY(gallop(job, false));
        AC_TRY(gallop(job, true));
    }
    return job->dispersion > before ? ac_search_offer(job->search, job->best) : ANTICLUST_OK;
}

anticlust_status ac_maximise_dispersion(ac_search *search, enum ac_proofs proofs, ac_budget *budget)
{
    ac_pool pool = {0};
    ladder job;
    anticlust_status status = begin(&job, search, budget, &pool);
    job.proofs = proofs;
    return ac_pool_end(&pool, status == ANTICLUST_OK ? climb(&job, &pool) : status);
}
