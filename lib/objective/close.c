#include "objective/close.h"

#include "base/order.h"

static const double FEWEST_KEPT = 5e4, MOST_KEPT = 1.3e7, BYTES_PER_PAIR = 160,
                    PAIRS_PER_SECOND = 1e6;

typedef struct {
    ac_edge *edges;
    double *distance, *scratch;
    int32_t count, room;
    double limit;
} collection;

/* A random graph has no K-colouring past about n K ln K edges. A subset can avoid many more. */
static double pairs_to_keep(const ac_run *run, const ac_model *model)
{
    double n = model->units, groups = model->rules->groups;
    double wanted = ac_has_outside(model->rules) ? n * n : 1.2 * n * groups * (log(groups) + 1);
    if (ac_run_timed(run))
        wanted = fmin(wanted, PAIRS_PER_SECOND * run->options->time);
    return fmax(FEWEST_KEPT, fmin(wanted, fmin(MOST_KEPT, run->memory / 4 / BYTES_PER_PAIR)));
}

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

static anticlust_status collect(ac_run *run, const ac_model *model, int32_t keep, collection *found)
{
    for (int32_t u = 0; u < model->units; u++) {
        const double *near = ac_row(model, model->near, u);
        for (int32_t v = u; v < model->units; v++) {
            double distance = v == u ? model->inner_near[u] : near[v];
            if (distance >= found->limit)
                continue;
            found->edges[found->count] = (ac_edge){u, v};
            found->distance[found->count++] = distance;
            if (found->count == found->room)
                drop_from_rank(found, keep);
        }
        if (ac_run_cancelled(run))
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

anticlust_status ac_close_pairs_find(ac_run *run, const ac_model *model, ac_pool *pool,
                                     ac_close_pairs *close)
{
    double all = 0.5 * model->units * (model->units + 1.0);
    int32_t keep = (int32_t)fmin(all, pairs_to_keep(run, model));
    int32_t room = (int32_t)fmin(all, 2.0 * keep) + 1;
    ac_pool scratch = {0};
    collection found = {AC_TAKE(&scratch, ac_edge, room),
                        AC_TAKE(&scratch, double, room),
                        AC_TAKE(&scratch, double, room),
                        0,
                        room,
                        INFINITY};
    anticlust_status status = ac_pool_status(&scratch);
    if (status == ANTICLUST_OK)
        status = collect(run, model, keep, &found);
    if (status == ANTICLUST_OK)
        status = arrange(run, &found, model->units, pool, close);
    return ac_pool_end(&scratch, status);
}

int32_t ac_pairs_below(const ac_close_pairs *close, double dispersion)
{
    return ac_count_below(close->distance, close->graph.edge_count, dispersion);
}
