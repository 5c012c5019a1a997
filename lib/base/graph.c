#include "base/graph.h"

#include "base/order.h"
#include "base/random.h"

anticlust_status ac_graph_build(ac_run *run, ac_graph *graph, ac_pool *pool, int32_t vertices,
                                const ac_edge *edges, int32_t count)
{
    int32_t *first = AC_TAKE(pool, int32_t, vertices + 2);
    ac_link *links = AC_TAKE(pool, ac_link, 2 * (size_t)count + vertices);
    AC_TRY(ac_pool_status(pool));
    for (int32_t e = 0; e < count; e++) {
        first[edges[e].first + 2]++;
        first[edges[e].second + 2] += edges[e].first != edges[e].second;
    }
    for (int32_t v = 2; v <= vertices; v++)
        first[v] += first[v - 1] + 1;
    for (int32_t e = 0; e < count; e++) {
        AC_TRY(ac_run_step(run, e));
        links[first[edges[e].first + 1]++] = (ac_link){edges[e].second, e};
        if (edges[e].first != edges[e].second)
            links[first[edges[e].second + 1]++] = (ac_link){edges[e].first, e};
    }
    for (int32_t v = 0; v < vertices; v++)
        links[first[v + 1]++] = (ac_link){v, INT32_MAX};
    *graph = (ac_graph){vertices, count, edges, first, links};
    return ANTICLUST_OK;
}

anticlust_status ac_graph_peel(const ac_graph *graph, int32_t edges, int32_t degree, int32_t *order,
                               int32_t *core)
{
    ac_pool pool = {0};
    int32_t *left = AC_TAKE(&pool, int32_t, graph->vertices), dropped = 0;
    AC_TRY(ac_pool_status(&pool));
    for (int32_t v = 0; v < graph->vertices; v++) {
        AC_EACH_LINK (link, graph, v, edges)
            left[v]++;
        if (left[v] < degree)
            order[dropped++] = v;
    }
    for (int32_t done = 0; done < dropped; done++)
        AC_EACH_LINK (link, graph, order[done], edges)
            if (left[link->other]-- == degree)
                order[dropped++] = link->other;
    *core = graph->vertices - dropped;
    for (int32_t v = 0; v < graph->vertices; v++)
        if (left[v] >= degree)
            order[dropped++] = v;
    return ac_pool_end(&pool, ANTICLUST_OK);
}

typedef struct {
    const ac_graph *graph;
    int32_t edges;
    int32_t *joined; /* for a neighbour of the seed: to how many of the clique it is linked */
    int32_t *shared; /* and to how many of the seed's neighbours */
    int32_t *clique;
    double work;
} growth;

static void count_shared(growth *grow, int32_t seed)
{
    AC_EACH_LINK (link, grow->graph, seed, grow->edges)
        grow->joined[link->other] = link->other != seed;
    AC_EACH_LINK (link, grow->graph, seed, grow->edges) {
        grow->shared[link->other] = 0;
        AC_EACH_LINK (next, grow->graph, link->other, grow->edges) {
            grow->shared[link->other] += grow->joined[next->other];
            grow->work += 1.5;
        }
    }
}

static int32_t grow_clique(growth *grow, int32_t seed, int32_t wanted)
{
    count_shared(grow, seed);
    int32_t size = 1;
    for (grow->clique[0] = seed; size < wanted; size++) {
        int32_t best = -1;
        AC_EACH_LINK (link, grow->graph, seed, grow->edges)
            if (grow->joined[link->other] == size &&
                (best < 0 || grow->shared[link->other] > grow->shared[best]))
                best = link->other;
        if (best < 0)
            break;
        grow->clique[size] = best;
        grow->joined[best] = 0;
        AC_EACH_LINK (link, grow->graph, best, grow->edges)
            grow->joined[link->other] += grow->joined[link->other] == size;
    }
    AC_EACH_LINK (link, grow->graph, seed, grow->edges)
        grow->joined[link->other] = 0;
    return size;
}

/* The clique may hold vertices that are not listed: those are left out. */
static int32_t move_to_front(int32_t *list, int32_t count, const int32_t *clique, int32_t size,
                             int32_t *marks)
{
    int32_t moved = 0;
    for (int32_t i = 0; i < size; i++)
        marks[clique[i]] = 1;
    for (int32_t i = 0; i < count; i++)
        if (marks[list[i]])
            ac_swap(&list[moved++], &list[i]);
    return moved;
}

anticlust_status ac_graph_clique(const ac_graph *graph, int32_t edges, int32_t *list, int32_t count,
                                 int32_t wanted, ac_budget *budget, int32_t *size)
{
    ac_pool pool = {0};
    int32_t n = graph->vertices, largest = 0;
    growth grow = {graph,
                   edges,
                   AC_TAKE(&pool, int32_t, n),
                   AC_TAKE(&pool, int32_t, n),
                   AC_TAKE(&pool, int32_t, n),
                   0};
    int32_t *best = AC_TAKE(&pool, int32_t, n), *order = AC_TAKE(&pool, int32_t, count);
    double *keys = AC_TAKE(&pool, double, count);
    for (int32_t i = 0; !pool.failed && i < count; i++)
        AC_EACH_LINK (link, graph, list[i], edges)
            keys[i]--;
    anticlust_status status =
        pool.failed ? ANTICLUST_ERROR_MEMORY : ac_order_by(keys, count, order);
    if (status != ANTICLUST_OK)
        return ac_pool_end(&pool, status);
    for (int32_t i = 0; i < count && largest < wanted && largest <= -keys[order[i]]; i++) {
        grow.work = 0;
        int32_t grown = grow_clique(&grow, list[order[i]], wanted);
        if (grown > largest)
            AC_COPY(best, grow.clique, largest = grown);
        if (!ac_spend(budget, 2 * grow.work))
            break;
    }
    *size = move_to_front(list, count, best, largest, grow.joined);
    return ac_pool_end(&pool, ANTICLUST_OK);
}
