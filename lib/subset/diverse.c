/* The largest subset in which no two items are too close. */
#include "subset/subset.h"

#include "subset/close.h"
#include "subset/independent.h"

/* Under a time limit, the close pairs must be found within this share of it. */
static const double TIME_FOR_PAIRS = 0.8;

/* A large graph gets this much work for each piece, up to a few times the usual budget. */
static const double WORK_PER_PIECE = 1000, MOST_WORK_IN_BUDGETS = 4;

typedef struct {
    ac_run *run;
    ac_pool pool;
    const ac_candidates *among;
    ac_closeness rule;
    ac_sorted_items sorted;
    int32_t *place; /* of each item in the sorted, or -1 */
    int32_t *start; /* the places of the start's candidates */
    int32_t start_count;
    uint64_t *chosen; /* places */
} picking;

static anticlust_status prepare(picking *self, int32_t start_count, const int32_t *start)
{
    const ac_candidates *among = self->among;
    AC_TRY(ac_sort_items(self->run, among->distance, among->items, among->count, &self->pool,
                         &self->sorted));
    self->place = AC_TAKE(&self->pool, int32_t, among->distance->items);
    self->start = AC_TAKE(&self->pool, int32_t, start_count);
    self->chosen = AC_TAKE(&self->pool, uint64_t, ac_words_for(among->count));
    AC_TRY(ac_pool_status(&self->pool));
    for (int32_t item = 0; item < among->distance->items; item++)
        self->place[item] = -1;
    for (int32_t place = 0; place < among->count; place++)
        self->place[self->sorted.items[place]] = place;
    for (int32_t i = 0; i < start_count; i++)
        if (self->place[start[i]] >= 0)
            self->start[self->start_count++] = self->place[start[i]];
    return ANTICLUST_OK;
}

static bool is_far_from_all(const picking *self, int32_t place, const double *values,
                            const anticlust_subset *subset)
{
    const double *errors = self->sorted.errors;
    double safe = ac_safe_from(&self->rule);
    for (int32_t j = 0; j < subset->size; j++)
        if (values[j] < safe && ac_too_close(&self->rule, values[j], errors[place],
                                             errors[self->place[subset->items[j]]]))
            return false;
    return true;
}

/* Adds an item to the subset and to the last block of its packed. */
static void append(const anticlust_distance *distance, int32_t item, anticlust_subset *subset,
                   const ac_packed_rows *picked)
{
    int32_t first = subset->size - subset->size % AC_BLOCK;
    subset->items[subset->size++] = item;
    ac_packed_rows block = {NULL, picked->cells};
    block.cells += distance->matrix ? 0 : ac_block_offset(first, 0, distance->width);
    ac_pack(&block, distance, subset->items + first, subset->size - first);
}

/* Without a graph: each item in turn that is far enough from those picked. The start comes first,
 * and takes as long as it must. */
static anticlust_status pick_greedily(picking *self, anticlust_subset *subset)
{
    const ac_sorted_items *sorted = &self->sorted;
    ac_packed_rows picked = ac_packed_take(&self->pool, sorted->distance, sorted->count);
    double *values = AC_TAKE(&self->pool, double, sorted->count);
    AC_TRY(ac_pool_status(&self->pool));
    picked.items = subset->items;
    ac_budget budget = ac_budget_until(self->run, INFINITY);
    for (int32_t i = -self->start_count; i < sorted->count; i++) {
        int32_t place =
            i < 0 ? self->start[self->start_count + i] : self->place[self->among->items[i]];
        int32_t item = sorted->items[place];
        budget.deadline = i < 0 ? INFINITY : self->run->deadline;
        if (!ac_span_within(&budget, sorted->distance, item, &picked, 0, subset->size, values))
            return i < 0 ? ANTICLUST_ERROR_CANCELLED : ANTICLUST_OK;
        if (!ac_has(self->chosen, place) && is_far_from_all(self, place, values, subset)) {
            ac_put(self->chosen, place);
            append(sorted->distance, item, subset, &picked);
        }
    }
    return ANTICLUST_OK;
}

static void choose_if_fitting(picking *self, const ac_close_graph *graph, int32_t place)
{
    int32_t rival;
    if (!ac_row_find(ac_row_of(graph, place), self->chosen, 1, &rival))
        ac_put(self->chosen, place);
}

/* Of equally large subsets, one with better scores is more use: lets each candidate, best first,
 * replace a worse one that alone is in its way. */
static anticlust_status prefer_better(picking *self, const ac_close_graph *graph)
{
    uint64_t *seen = AC_TAKE(&self->pool, uint64_t, graph->words);
    AC_TRY(ac_pool_status(&self->pool));
    ac_budget budget = ac_budget_until(self->run, INFINITY);
    for (int32_t i = 0; i < graph->vertices; i++) {
        int32_t place = self->place[self->among->items[i]], rivals[2];
        if (!ac_spend(&budget, ac_row_length(graph, place)))
            break;
        ac_put(seen, place);
        int32_t count = ac_row_find(ac_row_of(graph, place), self->chosen, 2, rivals);
        if (count == 1 && !ac_has(seen, rivals[0]))
            ac_cut(self->chosen, rivals[--count]);
        if (count == 0)
            ac_put(self->chosen, place);
    }
    return ANTICLUST_OK;
}

static anticlust_status copy_verified(const picking *self, const ac_close_graph *graph,
                                      anticlust_subset *subset)
{
    for (int32_t v = -1, found[2]; (v = ac_next(self->chosen, graph->words, v + 1)) >= 0;) {
        if (ac_row_find(ac_row_of(graph, v), self->chosen, 2, found) > 1)
            return AC_FAIL(self->run->context, INTERNAL, "the subset has two items too close");
        subset->items[subset->size++] = self->sorted.items[v];
    }
    if (subset->size > subset->bound)
        return AC_FAIL(self->run->context, INTERNAL, "the subset is larger than its bound");
    return ANTICLUST_OK;
}

static anticlust_status search(picking *self, const ac_close_graph *graph, double work,
                               anticlust_subset *subset)
{
    for (int32_t i = 0; i < self->start_count; i++)
        choose_if_fitting(self, graph, self->start[i]);
    ac_run_stage(self->run, "search");
    work = fmin(fmax(work, WORK_PER_PIECE * ac_piece_count(graph)), MOST_WORK_IN_BUDGETS * work);
    ac_budget budget = ac_budget_share(self->run, work, 1);
    ac_standing standing = {self->chosen, 0, 0};
    AC_TRY(ac_largest_independent(graph, 0, &budget, &standing));
    AC_TRY(prefer_better(self, graph));
    subset->bound = standing.bound;
    return copy_verified(self, graph, subset);
}

static anticlust_status pick(picking *self, double work, anticlust_subset *subset)
{
    ac_budget budget = ac_budget_share(self->run, INFINITY, TIME_FOR_PAIRS);
    ac_close_graph graph;
    double largest;
    AC_TRY(ac_find_close_pairs(&self->sorted, &self->rule, &budget, &self->pool, &graph, &largest));
    if (graph.pieces)
        return search(self, &graph, work, subset);
    ac_warn(self->run->context,
            "the time was too short to compare all pairs of the %d candidates, so the subset was "
            "picked greedily",
            self->among->count);
    subset->bound = self->among->count;
    return pick_greedily(self, subset);
}

anticlust_status ac_diverse_subset(ac_run *run, const ac_candidates *among, int32_t start_count,
                                   const int32_t *start, double work, anticlust_subset *subset)
{
    if (among->count == 0)
        return ANTICLUST_OK;
    picking self = {.run = run, .among = among};
    self.rule = ac_closeness_at(among->distance, subset->radius, run->options->strict);
    ac_run_stage(run, "distance");
    anticlust_status status = prepare(&self, start_count, start);
    if (status == ANTICLUST_OK)
        status = pick(&self, work, subset);
    return ac_pool_end(&self.pool, status);
}
