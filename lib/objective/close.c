#include "objective/close.h"

#include "base/order.h"
#include "objective/blocks.h"

typedef struct {
    ac_edge *edges;
    double *distance, *scratch;
    int32_t count, room;
    double limit;
    ac_block_distances between;
    double *near; /* from the unit in hand to each */
} collection;

static void drop_from_rank(collection *found, int32_t rank)
{
    AC_COPY(found->scratch, found->distance, found->count);
    found->limit = ac_select(found->scratch, found->count, rank);
    int32_t kept = 0;
    for (int32_t i = 0; i < found->count; i++)
        if (found->distance[i] < found->limit) {
            found->edges[kept] = found->edges[i];
            found->distance[kept++] = found->distance[i];
        }
    found->count = kept;
}

static anticlust_status collect(ac_run *run, int32_t units, int32_t keep, collection *found)
{
    for (int32_t u = 0; u < units; u++) {
        ac_block_distances_of(
            &found->between, 0,
            (ac_block_row){.block = u, .from = u, .to = units, .least = found->near});
        for (int32_t v = u; v < units; v++) {
            double distance = found->near[v];
            if (distance >= found->limit)
                continue;
            found->edges[found->count] = (ac_edge){u, v};
            found->distance[found->count++] = distance;
            if (found->count == found->room)
                drop_from_rank(found, keep);
        }
        if (ac_run_over(run))
            return ANTICLUST_ERROR_CANCELLED;
    }
    if (found->count > keep)
        drop_from_rank(found, keep);
    return ANTICLUST_OK;
}

static anticlust_status arrange(ac_run *run, const collection *found, int32_t units, ac_pool *pool,
                                ac_close_pairs *close)
{
    int32_t *order = (int32_t *)found->scratch;
    ac_edge *edges = AC_TAKE(pool, ac_edge, found->count);
    close->distance = AC_TAKE(pool, double, found->count + 1);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(ac_order_in_run(run, found->distance, found->count, order));
    for (int32_t i = 0; i < found->count; i++) {
        AC_TRY(ac_run_step(run, i));
        edges[i] = found->edges[order[i]];
        close->distance[i] = found->distance[order[i]];
    }
    close->distance[found->count] = close->limit = found->limit;
    return ac_graph_build(run, &close->graph, pool, units, edges, found->count);
}

anticlust_status ac_close_pairs_find(ac_run *run, const anticlust_distance *distance,
                                     const ac_rules *rules, double keep, ac_pool *pool,
                                     ac_close_pairs *close)
{
    double all = 0.5 * rules->units * (rules->units + 1.0);
    int32_t room = (int32_t)fmin(all, 2 * keep) + 1;
    ac_pool scratch = {0};
    collection found = {.edges = AC_TAKE(&scratch, ac_edge, room),
                        .distance = AC_TAKE(&scratch, double, room),
                        .scratch = AC_TAKE(&scratch, double, room),
                        .room = room,
                        .limit = INFINITY,
                        .between =
                            ac_block_distances_take(run, &scratch, distance, &rules->blocks, 1),
                        .near = AC_TAKE(&scratch, double, rules->units)};
    anticlust_status status = ac_pool_status(&scratch);
    if (status == ANTICLUST_OK)
        status = collect(run, rules->units, (int32_t)fmin(all, keep), &found);
    if (status == ANTICLUST_OK)
        status = arrange(run, &found, rules->units, pool, close);
    return ac_pool_end(&scratch, status);
}

int32_t ac_pairs_below(const ac_close_pairs *close, double dispersion)
{
    return ac_count_below(close->distance, close->graph.edge_count, dispersion);
}
