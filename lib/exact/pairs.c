/* Groups of two are a perfect matching. It is found among a few likely pairs; its dual values then
 * tell which other pairs could improve it, and once there are none they prove it the best. */
#include "exact/blossom.h"
#include "exact/exact.h"

#include "base/order.h"

#include <stdlib.h>

enum { ADDED_PER_VERTEX = 8 };

typedef struct {
    ac_search *search;
    const ac_model *model;
    ac_budget *budget;
    ac_pool pool;
    int32_t count; /* the units and, if they are odd, a partner for the one that stays alone */
    ac_matching matching;
    ac_edge *edges;
    double *costs;
    int32_t edge_count, edge_capacity, cost_capacity, rounds;
    int32_t *counts; /* scratch for the counters */
    int32_t *known; /* by vertex: one more than the last vertex that was found to be joined to it */
    int32_t *stamp; /* the same for each node's `shared` */
    double *shared; /* the duals of the blossoms that hold both it and that vertex */
} pairing;

bool ac_makes_pairs(const ac_search *search)
{
    const ac_rules *rules = search->rules;
    const ac_model *model = search->model;
    if (rules->units < rules->items || rules->groups != (rules->items + 1) / 2 ||
        rules->placements || ac_has_outside(rules) || rules->spec->groups_differ || model->priced ||
        rules->keeps_wishes || search->objective->goal != AC_BEST_VALUE ||
        (rules->most_cost > 0 && rules->most_cost < INT64_MAX))
        return false;
    for (int32_t g = 0; g < rules->groups; g++)
        if (rules->greatest[g] > 2)
            return false;
    return true;
}

static double cost_of(const pairing *job, int32_t u, int32_t v)
{
    const ac_model *model = job->model;
    if (AC_MAX(u, v) == model->units)
        return -model->inner[AC_MIN(u, v)];
    return -(ac_pairs_of(model, u)[v] + model->inner[u] + model->inner[v]) *
           ac_coefficient(model, 0, 2);
}

static bool keeps_rules(const pairing *job, int32_t u, int32_t v)
{
    const ac_rules *rules = job->model->rules;
    int32_t units[] = {AC_MIN(u, v), AC_MAX(u, v)};
    job->budget->used += 3.0 * rules->counters;
    return !rules->counters || ac_cost_of_units(rules, units, 1 + (units[1] < rules->units),
                                                AC_ALL_RANKS, job->counts) == 0;
}

static anticlust_status add_edge(pairing *job, int32_t u, int32_t v)
{
    ac_edge *edges = ac_grow(job->edges, job->edge_count, &job->edge_capacity, sizeof *edges);
    job->edges = edges ? edges : job->edges;
    double *costs = ac_grow(job->costs, job->edge_count, &job->cost_capacity, sizeof *costs);
    job->costs = costs ? costs : job->costs;
    if (!edges || !costs)
        return ANTICLUST_ERROR_MEMORY;
    edges[job->edge_count] = (ac_edge){u, v};
    costs[job->edge_count++] = cost_of(job, u, v);
    return ANTICLUST_OK;
}

/* The start's pairs make sure that there is a perfect matching. */
static anticlust_status add_start(pairing *job)
{
    const ac_rules *rules = job->model->rules;
    ac_roster groups = ac_roster_take(&job->pool, rules->units, rules->groups);
    AC_TRY(ac_pool_status(&job->pool));
    ac_roster_fill(&groups, job->search->start, rules->units);
    for (int32_t g = 0; g < rules->groups; g++) {
        const int32_t *members = ac_roster_of(&groups, g);
        AC_TRY(
            add_edge(job, members[0], ac_roster_size(&groups, g) == 2 ? members[1] : rules->units));
    }
    return ANTICLUST_OK;
}

/* ---- Pricing -------------------------------------------------------------------------------- */

static double share_around(pairing *job, int32_t node, int32_t vertex)
{
    if (node < 0)
        return 0;
    const ac_node *own = &job->matching.nodes[node];
    job->stamp[node] = vertex + 1;
    return job->shared[node] = fmax(0, own->dual) + share_around(job, own->parent, vertex);
}

static double shared_with(pairing *job, int32_t node, int32_t vertex)
{
    if (node < 0)
        return 0;
    if (job->stamp[node] != vertex + 1) {
        job->shared[node] = shared_with(job, job->matching.nodes[node].parent, vertex);
        job->stamp[node] = vertex + 1;
    }
    return job->shared[node];
}

typedef struct {
    int32_t count, partner[ADDED_PER_VERTEX];
    double slack[ADDED_PER_VERTEX]; /* rising */
} shortlist;

static void enlist(shortlist *best, int32_t partner, double slack)
{
    int32_t at = AC_MIN(best->count, ADDED_PER_VERTEX - 1);
    best->count = at + 1;
    for (; at > 0 && best->slack[at - 1] > slack; at--) {
        best->slack[at] = best->slack[at - 1];
        best->partner[at] = best->partner[at - 1];
    }
    best->slack[at] = slack;
    best->partner[at] = partner;
}

/* Adds the vertex's new pairs with the least slack below `limit`, and gives the least of any. */
static anticlust_status price_vertex(pairing *job, int32_t u, double limit, double *least)
{
    const ac_matching *matching = &job->matching;
    shortlist best = {0};
    *least = 0;
    if (matching->graph) {
        share_around(job, u, u);
        AC_EACH_LINK (link, matching->graph, u, matching->graph->edge_count)
            job->known[link->other] = u + 1;
    }
    /* Each starts after itself, so that equal rows do not all pick the same partners. */
    for (int32_t step = 1; step < job->count; step++) {
        int32_t v = u + step < job->count ? u + step : u + step - job->count;
        double slack = cost_of(job, u, v) - matching->potential[u] - matching->potential[v];
        if (slack < 0 && matching->graph && matching->top[u] == matching->top[v])
            slack += 2 * shared_with(job, v, u);
        bool wanted = job->known[v] != u + 1 &&
                      slack < (best.count < ADDED_PER_VERTEX ? limit : best.slack[best.count - 1]);
        if ((!wanted && slack >= *least) || !keeps_rules(job, u, v))
            continue;
        *least = fmin(*least, slack);
        if (wanted)
            enlist(&best, v, slack);
    }
    for (int32_t i = 0; i < best.count; i++)
        AC_TRY(add_edge(job, u, best.partner[i]));
    return ANTICLUST_OK;
}

/* No matching costs less than `bound`, whatever the duals are worth. */
static anticlust_status price(pairing *job, double limit, double *bound)
{
    const ac_matching *matching = &job->matching;
    ac_sum sum = {0};
    AC_CLEAR(job->stamp, 2 * job->count);
    AC_CLEAR(job->known, job->count);
    *bound = -INFINITY;
    for (int32_t u = 0; u < job->count; u++) {
        const ac_node *blossom = &matching->nodes[job->count + u];
        double least;
        AC_TRY(price_vertex(job, u, limit, &least));
        ac_sum_add(&sum, matching->potential[u] + least / 2);
        ac_sum_add(&sum, -(blossom->vertices - 1) * fmax(0, blossom->dual));
        if (!ac_spend(job->budget, 4.0 * job->count))
            return ANTICLUST_OK;
    }
    *bound = ac_sum_total(sum);
    return ANTICLUST_OK;
}

/* ---- Rounds --------------------------------------------------------------------------------- */

/* Whoever stays alone takes the group that is the smaller one in the start. */
static anticlust_status offer_matching(pairing *job, ac_pool *pool)
{
    const ac_rules *rules = job->model->rules;
    int32_t *labels = AC_TAKE(pool, int32_t, job->count),
            *sizes = AC_TAKE(pool, int32_t, rules->groups);
    AC_TRY(ac_pool_status(pool));
    for (int32_t u = 0; u < rules->units; u++)
        sizes[job->search->start[u]]++;
    int32_t next[3] = {0};
    for (int32_t u = 0; u < rules->units; u++) {
        int32_t mate = job->matching.mate[u], size = 1 + (mate < rules->units);
        if (mate < u)
            continue;
        while (sizes[next[size]] != size)
            next[size]++;
        labels[u] = labels[mate] = next[size]++;
    }
    return ac_search_offer(job->search, labels);
}

static anticlust_status run_round(pairing *job, ac_pool *pool, bool *done)
{
    ac_graph graph;
    ac_edge *edges = AC_TAKE(pool, ac_edge, job->edge_count);
    AC_TRY(ac_pool_status(pool));
    AC_COPY(edges, job->edges, job->edge_count);
    AC_TRY(ac_graph_build(NULL, &graph, pool, job->count, edges, job->edge_count));
    bool solved;
    AC_TRY(ac_matching_solve(&job->matching, &graph, job->costs, job->budget, &solved));
    *done = !solved;
    if (solved) {
        double bound;
        AC_TRY(offer_matching(job, pool));
        /* The first duals are rough, so pairs that nearly pay are taken too, to save rounds. */
        AC_TRY(price(job, job->rounds++ == 0 ? INFINITY : 0, &bound));
        job->search->bound.value = fmin(job->search->bound.value, -bound);
        *done = job->edge_count == graph.edge_count || ac_search_proved(job->search) ||
                job->budget->spent;
    }
    job->matching.graph = NULL;
    return ANTICLUST_OK;
}

static anticlust_status pair_up(pairing *job)
{
    job->matching = ac_matching_take(&job->pool, job->count);
    job->counts = AC_TAKE(&job->pool, int32_t, job->model->rules->counters);
    job->known = AC_TAKE(&job->pool, int32_t, job->count);
    job->stamp = AC_TAKE(&job->pool, int32_t, 2 * job->count);
    job->shared = AC_TAKE(&job->pool, double, 2 * job->count);
    AC_TRY(add_start(job));
    AC_TRY(price(job, INFINITY, &(double){0}));
    for (bool done = job->budget->spent; !done;) {
        ac_pool pool = {0};
        AC_TRY(ac_pool_end(&pool, run_round(job, &pool, &done)));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_match_pairs(ac_search *search, ac_budget *budget)
{
    pairing job = {.search = search,
                   .model = search->model,
                   .budget = budget,
                   .count = 2 * search->rules->groups};
    ac_run_stage(search->run, "proof");
    anticlust_status status = pair_up(&job);
    free(job.matching.events);
    free(job.edges);
    free(job.costs);
    return ac_pool_end(&job.pool, status);
}
