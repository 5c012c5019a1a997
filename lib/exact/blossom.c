/* One tree of alternating paths is grown from each unmatched vertex in turn. Time stands for the
 * sum of the changes to the duals: outer nodes gain it, and inner ones lose it. */
#include "exact/blossom.h"

#include <math.h>

enum { SHARING_PASSES = 4 };

ac_matching ac_matching_take(ac_pool *pool, int32_t count)
{
    return (ac_matching){.count = count,
                         .mate = AC_TAKE(pool, int32_t, count),
                         .potential = AC_TAKE(pool, double, count),
                         .nodes = AC_TAKE(pool, ac_node, 2 * count),
                         .top = AC_TAKE(pool, int32_t, count),
                         .spare = AC_TAKE(pool, int32_t, count),
                         .tree = AC_TAKE(pool, int32_t, count),
                         .in_tree = AC_TAKE(pool, bool, count)};
}

static ac_edge reversed(ac_edge edge)
{
    return (ac_edge){edge.second, edge.first};
}

static ac_node *top_of(const ac_matching *job, int32_t vertex)
{
    return &job->nodes[job->top[vertex]];
}

/* ---- Events --------------------------------------------------------------------------------- */

static double slack_of(const ac_matching *job, int32_t edge)
{
    ac_edge ends = job->graph->edges[edge];
    return fmax(0, job->costs[edge] - job->potential[ends.first] - job->potential[ends.second]);
}

static double expiry_of(const ac_matching *job, const ac_node *blossom)
{
    bool shrinks = blossom->role == AC_INNER && blossom->parent < 0;
    return shrinks ? job->now + fmax(0, blossom->dual) : INFINITY;
}

/* When an edge will be tight if nothing changes, or infinity if it is getting no tighter. */
static double time_of(const ac_matching *job, int32_t edge)
{
    if (edge < 0)
        return expiry_of(job, &job->nodes[-edge]);
    const ac_node *first = top_of(job, job->graph->edges[edge].first);
    const ac_node *second = top_of(job, job->graph->edges[edge].second);
    int outer = (first->role == AC_OUTER) + (second->role == AC_OUTER);
    if (first == second || outer == 0 || first->role == AC_INNER || second->role == AC_INNER)
        return INFINITY;
    return job->now + slack_of(job, edge) / outer;
}

/* Of an edge that is getting tighter: whether it leads to a loose node that has no mate. */
static bool ends_the_tree(const ac_matching *job, int32_t edge)
{
    const ac_node *first = top_of(job, job->graph->edges[edge].first);
    const ac_node *other =
        first->role == AC_OUTER ? top_of(job, job->graph->edges[edge].second) : first;
    return other->role == AC_LOOSE && job->mate[other->base] < 0;
}

static void push(ac_matching *job, int32_t edge)
{
    ac_event event = {time_of(job, edge), edge};
    job->work += 10;
    if (isinf(event.time) || event.time > job->horizon)
        return;
    if (edge >= 0 && ends_the_tree(job, edge))
        job->horizon = event.time;
    ac_event *events = ac_grow(job->events, job->event_count, &job->event_capacity, sizeof event);
    job->failed |= !events;
    if (!events)
        return;
    job->events = events;
    int32_t at = job->event_count++;
    for (; at > 0 && events[(at - 1) / 2].time > event.time; at = (at - 1) / 2)
        events[at] = events[(at - 1) / 2];
    events[at] = event;
}

static void pop(ac_matching *job)
{
    ac_event *events = job->events, last = events[--job->event_count];
    int32_t at = 0;
    for (int32_t child = 1; child < job->event_count; at = child, child = 2 * at + 1) {
        child += child + 1 < job->event_count && events[child + 1].time < events[child].time;
        if (events[child].time >= last.time)
            break;
        events[at] = events[child];
    }
    events[at] = last;
    job->work += 40;
}

/* An event is out of date once an end of its edge has changed its role. */
static double next_edge_time(ac_matching *job)
{
    while (job->event_count > 0) {
        ac_event first = job->events[0];
        double time = time_of(job, first.edge);
        if (time <= first.time)
            return time;
        pop(job);
        /* Rounding may have put off the very event that set the horizon. */
        if (first.time == job->horizon && isfinite(time))
            job->horizon = time;
        push(job, first.edge);
    }
    return INFINITY;
}

/* ---- Nodes ---------------------------------------------------------------------------------- */

typedef void (*vertex_step)(ac_matching *job, int32_t vertex, int32_t node);

static void each_vertex(ac_matching *job, int32_t within, vertex_step step, int32_t node)
{
    int32_t first = job->nodes[within].base_child, child = first;
    job->work += 5;
    if (first < 0) {
        step(job, within, node);
        return;
    }
    do {
        each_vertex(job, child, step, node);
        child = job->nodes[child].next;
    } while (child != first);
}

static void set_top(ac_matching *job, int32_t vertex, int32_t node)
{
    job->top[vertex] = node;
}

static void enter_tree(ac_matching *job, int32_t vertex, int32_t node)
{
    if (!job->in_tree[vertex])
        job->tree[job->tree_size++] = vertex;
    job->in_tree[vertex] = true;
    if (job->nodes[node].role != AC_INNER)
        AC_EACH_LINK (link, job->graph, vertex, job->graph->edge_count)
            push(job, link->edge);
}

static void give_role(ac_matching *job, int32_t node, int role)
{
    job->nodes[node].role = role;
    each_vertex(job, node, enter_tree, node);
    if (role == AC_INNER && node >= job->count)
        push(job, -node);
}

static int32_t child_holding(const ac_matching *job, int32_t blossom, int32_t vertex)
{
    while (job->nodes[vertex].parent != blossom)
        vertex = job->nodes[vertex].parent;
    return vertex;
}

/* The way round the ring from a child to the base that takes an even number of steps. */
static bool goes_forward(const ac_matching *job, int32_t blossom, int32_t child)
{
    bool even = true;
    for (; child != job->nodes[blossom].base_child; child = job->nodes[child].next)
        even = !even;
    return even;
}

static int32_t step_from(const ac_matching *job, int32_t child, bool forward, ac_edge *edge)
{
    int32_t other = forward ? job->nodes[child].next : job->nodes[child].previous;
    *edge = forward ? job->nodes[child].link : reversed(job->nodes[other].link);
    return other;
}

/* Matches the node's other vertices among themselves. */
static void make_base(ac_matching *job, int32_t node, int32_t vertex)
{
    if (job->nodes[node].base == vertex)
        return;
    int32_t first = child_holding(job, node, vertex);
    bool forward = goes_forward(job, node, first);
    make_base(job, first, vertex);
    for (int32_t child = first; child != job->nodes[node].base_child;) {
        ac_edge edge;
        int32_t between = step_from(job, child, forward, &edge);
        child = step_from(job, between, forward, &edge);
        make_base(job, between, edge.first);
        make_base(job, child, edge.second);
        job->mate[edge.first] = edge.second;
        job->mate[edge.second] = edge.first;
    }
    job->nodes[node].base_child = first;
    job->nodes[node].base = vertex;
}

/* ---- The steps of a tree -------------------------------------------------------------------- */

/* The edge leads from an outer node to a loose one that has no mate. */
static void augment(ac_matching *job, ac_edge edge)
{
    for (;;) {
        int32_t above = job->mate[top_of(job, edge.first)->base];
        make_base(job, job->top[edge.first], edge.first);
        make_base(job, job->top[edge.second], edge.second);
        job->mate[edge.first] = edge.second;
        job->mate[edge.second] = edge.first;
        if (above < 0)
            return;
        edge = top_of(job, above)->entry;
    }
}

/* From a node to its parent in the tree. The root's leads to -1. */
static ac_edge edge_up(const ac_matching *job, int32_t node)
{
    const ac_node *own = &job->nodes[node];
    return own->role == AC_INNER ? reversed(own->entry)
                                 : (ac_edge){own->base, job->mate[own->base]};
}

static int32_t node_above(const ac_matching *job, int32_t node)
{
    int32_t vertex = edge_up(job, node).second;
    return vertex < 0 ? -1 : job->top[vertex];
}

static int32_t common_ancestor(ac_matching *job, int32_t first, int32_t second)
{
    for (int32_t node = first; node >= 0; node = node_above(job, node))
        job->nodes[node].marked = true;
    while (!job->nodes[second].marked)
        second = node_above(job, second);
    for (int32_t node = first; node >= 0; node = node_above(job, node))
        job->nodes[node].marked = false;
    return second;
}

static void join(ac_matching *job, ac_edge edge)
{
    top_of(job, edge.first)->next = job->top[edge.second];
    top_of(job, edge.first)->link = edge;
    top_of(job, edge.second)->previous = job->top[edge.first];
}

/* The edge closes an odd ring between two outer nodes. */
static void shrink(ac_matching *job, ac_edge edge)
{
    int32_t first = job->top[edge.first], second = job->top[edge.second];
    int32_t base = common_ancestor(job, first, second), number = job->spare[--job->spare_count];
    join(job, edge);
    for (int32_t node = first; node != base; node = node_above(job, node))
        join(job, reversed(edge_up(job, node)));
    for (int32_t node = second; node != base; node = node_above(job, node))
        join(job, edge_up(job, node));
    ac_node *blossom = &job->nodes[number];
    *blossom = (ac_node){
        .parent = -1, .base = job->nodes[base].base, .base_child = base, .role = AC_OUTER};

    for (int32_t child = base; job->nodes[child].parent < 0; child = job->nodes[child].next) {
        job->nodes[child].parent = number;
        blossom->vertices += job->nodes[child].vertices;
    }
    for (const int32_t *vertex = job->tree; vertex < job->tree + job->tree_size; vertex++)
        job->top[*vertex] = top_of(job, *vertex)->parent == number ? number : job->top[*vertex];
    job->work += job->tree_size;
    int32_t child = base;
    do {
        if (job->nodes[child].role == AC_INNER)
            give_role(job, child, AC_OUTER);
        child = job->nodes[child].next;
    } while (child != base);
}

/* An inner blossom whose dual is used up. The even way through its ring stays in the tree. */
static void expand(ac_matching *job, int32_t number)
{
    ac_node *blossom = &job->nodes[number], *nodes = job->nodes;
    int32_t child = child_holding(job, number, blossom->entry.second);
    bool forward = goes_forward(job, number, child);
    for (int32_t node = child; nodes[node].parent == number; node = nodes[node].next) {
        nodes[node].parent = -1;
        nodes[node].role = AC_LOOSE;
        each_vertex(job, node, set_top, node);
    }
    nodes[child].entry = blossom->entry;
    nodes[child].role = AC_INNER;
    while (child != blossom->base_child) {
        ac_edge edge;
        int32_t between = step_from(job, child, forward, &edge);
        child = step_from(job, between, forward, &edge);
        nodes[between].role = AC_OUTER;
        nodes[child].role = AC_INNER;
        nodes[child].entry = edge;
    }
    for (child = nodes[child].next; child != blossom->base_child; child = nodes[child].next)
        give_role(job, child, nodes[child].role);
    give_role(job, child, AC_INNER);
    *blossom = (ac_node){.parent = -1, .base_child = -1};
    job->spare[job->spare_count++] = number;
}

static void pass_time(ac_matching *job, double time)
{
    for (const int32_t *vertex = job->tree; time > 0 && vertex < job->tree + job->tree_size;
         vertex++) {
        ac_node *node = top_of(job, *vertex);
        double change = node->role == AC_OUTER ? time : node->role == AC_INNER ? -time : 0;
        job->potential[*vertex] += change;
        if (node->base == *vertex && node->base_child >= 0)
            node->dual += change;
    }
    job->now += time;
    job->work += 1.5 * job->tree_size;
}

/* Returns whether that ended the tree. */
static bool take_tight_edge(ac_matching *job, ac_edge edge)
{
    edge = top_of(job, edge.first)->role == AC_OUTER ? edge : reversed(edge);
    ac_node *other = top_of(job, edge.second);
    int32_t mate = job->mate[other->base];
    if (other->role == AC_OUTER) {
        shrink(job, edge);
    } else if (mate < 0) {
        augment(job, edge);
        return true;
    } else {
        other->entry = edge;
        give_role(job, job->top[edge.second], AC_INNER);
        give_role(job, job->top[mate], AC_OUTER);
    }
    return false;
}

static bool grow_tree(ac_matching *job, int32_t root, ac_budget *budget)
{
    bool matched = false;
    job->now = job->event_count = job->tree_size = 0;
    job->horizon = INFINITY;
    give_role(job, job->top[root], AC_OUTER);
    while (!matched && !job->failed && ac_spend(budget, job->work)) {
        job->work = 0;
        double wait = next_edge_time(job) - job->now;
        if (isinf(wait))
            break;
        int32_t edge = job->events[0].edge;
        pop(job);
        pass_time(job, wait);
        if (edge < 0)
            expand(job, -edge);
        else
            matched = take_tight_edge(job, job->graph->edges[edge]);
    }
    for (const int32_t *vertex = job->tree; vertex < job->tree + job->tree_size; vertex++) {
        top_of(job, *vertex)->role = AC_LOOSE;
        job->in_tree[*vertex] = false;
    }
    return matched;
}

/* The least slack of a vertex's edges. */
static double room_at(const ac_matching *job, int32_t vertex)
{
    double room = INFINITY;
    AC_EACH_LINK (link, job->graph, vertex, job->graph->edge_count)
        room = fmin(room,
                    job->costs[link->edge] - job->potential[vertex] - job->potential[link->other]);
    return room;
}

/* Half of each vertex's cheapest edge leaves no slack below 0. What room is left is then shared out
 * in ever larger parts, since high potentials keep the trees small. */
static void set_potentials(ac_matching *job)
{
    for (int32_t v = 0; v < job->count; v++) {
        job->potential[v] = INFINITY;
        AC_EACH_LINK (link, job->graph, v, job->graph->edge_count)
            job->potential[v] = fmin(job->potential[v], job->costs[link->edge] / 2);
    }
    for (int32_t parts = SHARING_PASSES; parts > 0; parts--)
        for (int32_t v = 0; v < job->count; v++)
            job->potential[v] += room_at(job, v) / parts;
}

static void begin(ac_matching *job)
{
    job->spare_count = 0;
    for (int32_t v = 0; v < job->count; v++) {
        job->nodes[v] = (ac_node){.parent = -1, .base = v, .base_child = -1, .vertices = 1};
        job->nodes[job->count + v] = (ac_node){.parent = -1, .base_child = -1};
        job->spare[job->spare_count++] = job->count + v;
        job->top[v] = v;
        job->mate[v] = -1;
    }
    set_potentials(job);
}

anticlust_status ac_matching_solve(ac_matching *matching, const ac_graph *graph,
                                   const double *costs, ac_budget *budget, bool *done)
{
    matching->graph = graph;
    matching->costs = costs;
    begin(matching);
    *done = true;
    for (int32_t root = 0; root < matching->count && *done; root++)
        *done = matching->mate[root] >= 0 || grow_tree(matching, root, budget);
    return matching->failed ? ANTICLUST_ERROR_MEMORY : ANTICLUST_OK;
}
