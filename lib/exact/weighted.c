/* The most valuable perfect matching. It is found among a few likely pairs; its dual values then
 * tell which other pairs could improve it, and once there are none they prove it the best. */
#include "exact/blossom.h"
#include "exact/pairs.h"

#include "base/order.h"

#include <stdlib.h>

enum { ADDED_PER_VERTEX = 8 };

typedef struct {
    ac_pairing *pairs;
    double threshold;
    int32_t *mate; /* the best so far */
    double bound;  /* on its value */
    const ac_model *model;
    ac_budget *budget;
    ac_pool pool;
    int32_t count;
    ac_matching matching;
    ac_edge *edges;
    double *costs;
    int32_t edge_count, edge_capacity, cost_capacity, rounds;
    int32_t *known; /* by vertex: one more than the last vertex that was found to be joined to it */
    int32_t *stamp; /* the same for each node's `shared` */
    double *shared; /* the duals of the blossoms that hold both it and that vertex */
} pairing;

static double cost_of(const pairing *job, int32_t u, int32_t v)
{
    const ac_model *model = job->model;
    if (AC_MAX(u, v) == model->units)
        return -model->inner[AC_MIN(u, v)];
    return -(ac_pairs_of(model, u)[v] + model->inner[u] + model->inner[v]) *
           ac_coefficient(model, 0, 2);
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
    for (int32_t u = 0; u < job->count; u++)
        if (u < job->mate[u])
            AC_TRY(add_edge(job, u, job->mate[u]));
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
        if ((!wanted && slack >= *least) || !ac_may_pair(job->pairs, u, v, job->threshold))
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

static double value_of(const pairing *job)
{
    ac_sum sum = {0};
    for (int32_t u = 0; u < job->count; u++)
        ac_sum_add(&sum, u < job->mate[u] ? -cost_of(job, u, job->mate[u]) : 0);
    return ac_sum_total(sum);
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
        AC_COPY(job->mate, job->matching.mate, job->count);
        /* The first duals are rough, so pairs that nearly pay are taken too, to save rounds. */
        AC_TRY(price(job, job->rounds++ == 0 ? INFINITY : 0, &bound));
        job->bound = fmin(job->bound, -bound);
        *done = job->edge_count == graph.edge_count || ac_reaches(value_of(job), job->bound) ||
                job->budget->spent;
    }
    job->matching.graph = NULL;
    return ANTICLUST_OK;
}

static anticlust_status pair_up(pairing *job)
{
    job->matching = ac_matching_take(&job->pool, job->count);
    job->known = AC_TAKE(&job->pool, int32_t, job->count);
    job->stamp = AC_TAKE(&job->pool, int32_t, 2 * job->count);
    job->shared = AC_TAKE(&job->pool, double, 2 * job->count);
    AC_TRY(ac_pool_status(&job->pool));
    AC_TRY(add_start(job));
    AC_TRY(price(job, INFINITY, &(double){0}));
    for (bool done = job->budget->spent; !done;) {
        ac_pool pool = {0};
        AC_TRY(ac_pool_end(&pool, run_round(job, &pool, &done)));
    }
    return ANTICLUST_OK;
}

anticlust_status ac_best_matching(ac_pairing *pairs, double threshold, int32_t *mate, double *bound)
{
    pairing job = {.pairs = pairs,
                   .threshold = threshold,
                   .bound = INFINITY,
                   .model = pairs->search->model,
                   .budget = pairs->budget,
                   .count = pairs->count};
    job.mate = mate;
    anticlust_status status = pair_up(&job);
    *bound = job.bound;
    free(job.matching.events);
    free(job.edges);
    free(job.costs);
    return ac_pool_end(&job.pool, status);
}
