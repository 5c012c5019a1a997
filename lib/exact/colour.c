#include "exact/exact.h"

typedef struct {
    const ac_graph *graph;
    int32_t separated, colours;
    int32_t *order, core; /* the vertices that were peeled off, then the core */
    int32_t *rank;        /* each vertex's place in that order */
    int32_t *labels;
} colouring;

/* The core begins with a clique, whose colours can be fixed. */
static enum ac_feasibility solve_core(const colouring *job, int32_t clique, ac_budget *budget)
{
    int32_t peeled = job->graph->vertices - job->core, colours = job->colours;
    ac_sat sat = ac_sat_new(budget);
    int32_t first = ac_sat_variables(&sat, (int64_t)job->core * colours);
    for (int32_t i = 0; i < job->core && !sat.given_up; i++) {
        for (int32_t c = i < clique ? i : 0; c <= AC_MIN(i, colours - 1); c++)
            ac_sat_add(&sat, first + i * colours + c);
        ac_sat_add(&sat, 0);
        AC_EACH_LINK (link, job->graph, job->order[peeled + i], job->separated) {
            int32_t j = job->rank[link->other] - peeled;
            for (int32_t c = 0; j > i && c < colours; c++)
                ac_sat_clause(&sat, -(first + i * colours + c), -(first + j * colours + c),
                              AC_FALSE);
        }
    }
    enum ac_feasibility feasibility = ac_sat_solve(&sat);
    for (int32_t i = 0; feasibility == AC_FEASIBLE && i < job->core; i++)
        job->labels[job->order[peeled + i]] =
            i < clique ? i : ac_sat_first_true(&sat, first + i * colours, AC_MIN(i + 1, colours));
    ac_sat_free(&sat);
    return feasibility;
}

/* A peeled vertex has fewer later neighbours than there are colours, so one is always free. */
static void colour_peeled(const colouring *job, int32_t *taken_by)
{
    for (int32_t at = job->graph->vertices - job->core - 1; at >= 0; at--) {
        int32_t vertex = job->order[at], *label = &job->labels[vertex];
        AC_EACH_LINK (link, job->graph, vertex, job->separated)
            if (job->rank[link->other] > at)
                taken_by[job->labels[link->other]] = vertex + 1;
        while (taken_by[*label] == vertex + 1)
            *label = (*label + 1) % job->colours;
    }
}

static anticlust_status colour(colouring *job, bool use_solver, ac_budget *budget,
                               int32_t *taken_by, enum ac_feasibility *feasibility)
{
    int32_t n = job->graph->vertices, clique = 0;
    AC_TRY(ac_graph_peel(job->graph, job->separated, job->colours, job->order, &job->core));
    ac_spend(budget, 10.0 * n + 6.0 * job->separated);
    ac_budget part = ac_budget_within(budget, budget->limit / (use_solver ? 4 : 1));
    AC_TRY(ac_graph_clique(job->graph, job->separated, job->order + n - job->core, job->core,
                           job->colours + 1, &part, &clique));
    ac_spend(budget, part.used);
    *feasibility = clique > job->colours ? AC_INFEASIBLE : AC_UNDECIDED;
    if (*feasibility == AC_INFEASIBLE || !use_solver)
        return ANTICLUST_OK;
    for (int32_t at = 0; at < n; at++)
        job->rank[job->order[at]] = at;
    *feasibility = job->core ? solve_core(job, clique, budget) : AC_FEASIBLE;
    if (*feasibility == AC_FEASIBLE)
        colour_peeled(job, taken_by);
    return ANTICLUST_OK;
}

anticlust_status ac_colour(const ac_graph *graph, int32_t separated, int32_t colours,
                           bool use_solver, ac_budget *budget, int32_t *labels,
                           enum ac_feasibility *feasibility)
{
    ac_pool pool = {0};
    colouring job = {graph,   separated,
                     colours, AC_TAKE(&pool, int32_t, graph->vertices),
                     0,       AC_TAKE(&pool, int32_t, graph->vertices),
                     labels};
    int32_t *taken_by = AC_TAKE(&pool, int32_t, colours);
    return ac_pool_end(&pool, pool.failed
                                  ? ANTICLUST_ERROR_MEMORY
                                  : colour(&job, use_solver, budget, taken_by, feasibility));
}
