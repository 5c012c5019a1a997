/* Every item starts in its cheapest slot, prices included. Then each surplus is passed along the
 * cheapest chain of moves to where there is room, and prices change so that every item is still in
 * its cheapest slot. */
#include "base/transport.h"

#include <math.h>

enum { MOST_CACHED_SLOTS = 256, NO_ITEM = -1, NO_SLOT = -1, STALE = -2 };

ac_transport ac_transport_take(ac_pool *pool, int32_t items, int32_t slots)
{
    bool cached = slots <= MOST_CACHED_SLOTS;
    size_t cells = (size_t)slots * (cached ? slots : 1);
    return (ac_transport){.items = items,
                          .slots = slots,
                          .label = AC_TAKE(pool, int32_t, items),
                          .size = AC_TAKE(pool, int32_t, slots),
                          .price = AC_TAKE(pool, double, slots + 1),
                          .head = AC_TAKE(pool, int32_t, slots),
                          .next = AC_TAKE(pool, int32_t, items),
                          .previous = AC_TAKE(pool, int32_t, items),
                          .through = AC_TAKE(pool, int32_t, slots),
                          .cached = cached,
                          .move_cost = AC_TAKE(pool, double, cells),
                          .move_item = AC_TAKE(pool, int32_t, cells),
                          .stale = AC_TAKE(pool, int32_t, slots),
                          .came_from = AC_TAKE(pool, int32_t, slots + 1),
                          .came_by = AC_TAKE(pool, int32_t, slots + 1),
                          .reach = AC_TAKE(pool, double, slots + 1),
                          .settled = AC_TAKE(pool, bool, slots + 1)};
}

static size_t row_of(const ac_transport *problem, int32_t slot)
{
    return problem->cached ? (size_t)slot * problem->slots : 0;
}

static const double *costs_of(const ac_transport *problem, int32_t item)
{
    double *costs = problem->costs_of(problem->user, item);
    if (problem->rows == 0)
        return costs;
    for (int32_t other = item % problem->rows; other < problem->items; other += problem->rows)
        if (other != item && problem->label[other] != NO_SLOT)
            costs[problem->label[other]] = INFINITY;
    return costs;
}

static void put(ac_transport *problem, int32_t item, int32_t slot)
{
    problem->label[item] = slot;
    problem->size[slot]++;
    problem->previous[item] = NO_ITEM;
    problem->next[item] = problem->head[slot];
    if (problem->head[slot] != NO_ITEM)
        problem->previous[problem->head[slot]] = item;
    problem->head[slot] = item;
}

static void move(ac_transport *problem, int32_t item, int32_t to)
{
    int32_t from = problem->label[item], next = problem->next[item],
            previous = problem->previous[item];
    *(previous == NO_ITEM ? &problem->head[from] : &problem->next[previous]) = next;
    if (next != NO_ITEM)
        problem->previous[next] = previous;
    problem->size[from]--;
    put(problem, item, to);
    if (!problem->cached)
        return;
    const double *costs = costs_of(problem, item);
    for (int32_t slot = 0; slot < problem->slots; slot++) {
        size_t left = row_of(problem, from) + slot, joined = row_of(problem, to) + slot;
        if (problem->move_item[left] == item)
            problem->move_item[left] = STALE;
        if (problem->move_item[joined] != STALE &&
            costs[slot] - costs[to] < problem->move_cost[joined]) {
            problem->move_cost[joined] = costs[slot] - costs[to];
            problem->move_item[joined] = item;
        }
    }
}

static void find_cheapest_moves(ac_transport *problem, int32_t from, ac_budget *budget)
{
    double *cost = problem->move_cost + row_of(problem, from);
    int32_t *mover = problem->move_item + row_of(problem, from), count = 0;
    for (int32_t to = 0; to < problem->slots; to++)
        if (to != from && (!problem->cached || mover[to] == STALE)) {
            problem->stale[count++] = to;
            cost[to] = INFINITY;
            mover[to] = NO_ITEM;
        }
    for (int32_t item = problem->head[from]; count > 0 && item != NO_ITEM;
         item = problem->next[item]) {
        const double *costs = costs_of(problem, item);
        for (const int32_t *to = problem->stale; to < problem->stale + count; to++)
            if (costs[*to] - costs[from] < cost[*to]) {
                cost[*to] = costs[*to] - costs[from];
                mover[*to] = item;
            }
        budget->used += problem->row_work;
    }
    budget->used += 4.0 * problem->slots;
}

/* What it costs for a slot of this size to grow by one. */
static double growth_cost(const ac_transport *problem, int32_t slot, int32_t size)
{
    if (size >= problem->up[slot])
        return problem->strain * (size - problem->up[slot] + 1);
    return size < problem->down[slot] ? problem->strain * (size - problem->down[slot]) : 0;
}

static int32_t excess_of(const ac_transport *problem, int32_t node)
{
    return node == problem->slots ? problem->sink_excess
                                  : problem->size[node] - problem->through[node];
}

static void offer(ac_transport *problem, int32_t from, int32_t to, double cost, int32_t item)
{
    double reduced = cost + problem->price[to] - problem->price[from];
    double reach = problem->reach[from] + (reduced > 0 ? reduced : 0);
    if (!problem->settled[to] && reach < problem->reach[to]) {
        problem->reach[to] = reach;
        problem->came_from[to] = from;
        problem->came_by[to] = item;
    }
}

static void go_on_from(ac_transport *problem, int32_t node, ac_budget *budget)
{
    int32_t sink = problem->slots;
    if (node == sink) {
        for (int32_t slot = 0; slot < sink; slot++)
            if (problem->through[slot] > problem->least[slot])
                offer(problem, sink, slot, -growth_cost(problem, slot, problem->through[slot] - 1),
                      NO_ITEM);
        return;
    }
    if (problem->through[node] < problem->greatest[node])
        offer(problem, node, sink, growth_cost(problem, node, problem->through[node]), NO_ITEM);
    find_cheapest_moves(problem, node, budget);
    for (size_t cell = row_of(problem, node), to = 0; to < (size_t)sink; to++, cell++)
        if (to != (size_t)node && problem->move_item[cell] != NO_ITEM)
            offer(problem, node, (int32_t)to, problem->move_cost[cell], problem->move_item[cell]);
}

/* Of equally near nodes, one that ends the path is taken. -1 if none can be reached. */
static int32_t nearest_node(const ac_transport *problem)
{
    int32_t nearest = -1;
    double least = INFINITY;
    for (int32_t node = 0; node <= problem->slots; node++) {
        double reach = problem->settled[node] ? INFINITY : problem->reach[node];
        if (reach < least || (reach == least && nearest >= 0 && excess_of(problem, node) < 0)) {
            least = reach;
            nearest = node;
        }
    }
    return nearest;
}

static void follow_path(ac_transport *problem, int32_t source, int32_t end)
{
    int32_t sink = problem->slots;
    for (int32_t node = 0; node <= sink; node++)
        if (problem->settled[node])
            problem->price[node] += problem->reach[end] - problem->reach[node];
    for (int32_t node = end; node != source; node = problem->came_from[node]) {
        int32_t from = problem->came_from[node];
        if (problem->came_by[node] != NO_ITEM) {
            move(problem, problem->came_by[node], node);
        } else {
            problem->through[node == sink ? from : node] += node == sink ? 1 : -1;
            problem->sink_excess += node == sink ? 1 : -1;
        }
    }
}

static bool pass_on_surplus(ac_transport *problem, int32_t source, ac_budget *budget)
{
    for (int32_t node = 0; node <= problem->slots; node++) {
        problem->reach[node] = node == source ? 0 : INFINITY;
        problem->settled[node] = false;
    }
    for (int32_t node = source; node >= 0 && ac_spend(budget, 2.0 * problem->slots);
         node = nearest_node(problem)) {
        if (excess_of(problem, node) < 0) {
            follow_path(problem, source, node);
            return true;
        }
        problem->settled[node] = true;
        go_on_from(problem, node, budget);
    }
    return false;
}

/* Of equally cheap slots, the one that lacks the most. */
static bool place_cheapest(ac_transport *problem, int32_t item)
{
    const double *costs = costs_of(problem, item);
    int32_t best = 0;
    double least = INFINITY;
    for (int32_t slot = 0; slot < problem->slots; slot++) {
        double cost = costs[slot] + problem->price[slot];
        if (cost < least || (cost == least && problem->up[slot] - problem->size[slot] >
                                                  problem->up[best] - problem->size[best])) {
            least = cost;
            best = slot;
        }
    }
    put(problem, item, best);
    return least < INFINITY;
}

/* A slot that is dearer than the sink must be full, and a cheaper one as empty as it may be. */
static void open_sink(ac_transport *problem)
{
    problem->sink_excess = -problem->items;
    for (int32_t slot = 0; slot < problem->slots; slot++) {
        double dearer = problem->price[slot] - problem->price[problem->slots];
        int32_t usual = AC_MAX(problem->down[slot], AC_MIN(problem->up[slot], problem->size[slot]));
        problem->through[slot] = dearer > 0   ? problem->greatest[slot]
                                 : dearer < 0 ? problem->least[slot]
                                              : usual;
        problem->sink_excess += problem->through[slot];
    }
}

bool ac_transport_solve(ac_transport *problem, ac_budget *budget)
{
    /* Where an item may go then changes with the others' moves. */
    problem->cached &= problem->rows == 0;
    for (int32_t item = 0; item < problem->items; item++)
        problem->label[item] = NO_SLOT;
    if (problem->strain > 0)
        AC_CLEAR(problem->price, problem->slots + 1);
    for (int32_t slot = 0; slot < problem->slots; slot++) {
        problem->head[slot] = NO_ITEM;
        problem->size[slot] = 0;
    }
    for (size_t cell = 0; cell < row_of(problem, problem->slots); cell++)
        problem->move_item[cell] = STALE;
    for (int32_t item = 0; item < problem->items; item++)
        if (!place_cheapest(problem, item) || !ac_spend(budget, problem->row_work))
            return false;
    open_sink(problem);
    for (int32_t node = 0; node <= problem->slots; node++)
        while (excess_of(problem, node) > 0)
            if (!pass_on_surplus(problem, node, budget))
                return false;
    return true;
}
