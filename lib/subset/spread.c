/* Picks a number of items so that their smallest distance is the largest, by bisection on the
 * radius. Each probe asks whether the too-close graph has an independent set of that size. */
#include "subset/subset.h"

#include "base/order.h"
#include "subset/close.h"
#include "subset/independent.h"

#include <string.h>

/* Among many candidates the search starts on this many, or this many for each pick, that are far
 * from each other. Every other candidate is near one of them. */
enum { LEAST_CORE = 1024, CORE_PER_PICK = 4, CORE_GROWTH = 4 };

/* The picks then move among their nearest candidates: this many in all, or for each. */
enum { LEAST_NEARBY = 1024, NEARBY_PER_PICK = 8 };

/* A probe's search starts with this much work, and has more in each pass. */
static const double FIRST_EFFORT = 1e6, EFFORT_PER_ITEM = 1e3, EFFORT_GROWTH = 4;

/* Passes go on until a probe has this share of the work that is left. */
static const double LAST_PASS = 0.004;

/* Where probes end undecided, bisection stops at this share of the gap between the bounds. */
static const double FINE_ENOUGH = 1.0 / 16;

static const double ROUNDING_ALLOWANCE = 1 + 1e-9;

typedef struct {
    ac_run *run;
    ac_pool pool;
    const ac_candidates *among;
    anticlust_subset *subset;
    ac_packed_rows all, picks;
    int32_t *core, *trial;
    int32_t core_count, farthest;
    double *values;
    double *gaps; /* from each candidate to the core, or -1 for one in it */
} spreading;

/* A search among some of the candidates. */
typedef struct {
    ac_sorted_items sorted;
    ac_budget *budget;
    double effort;
    double bound; /* no pick among them has a larger smallest distance */
} bisection;

/* Adds the candidate that is farthest from the core, until it is `size` or the budget is spent. */
static void grow_core(spreading *self, int32_t size, ac_budget *budget)
{
    const ac_candidates *among = self->among;
    while (self->core_count < size) {
        int32_t item = among->items[self->farthest], farthest = 0;
        if (!ac_span_within(budget, among->distance, item, &self->all, 0, among->count,
                            self->values))
            return;
        self->core[self->core_count++] = item;
        self->gaps[self->farthest] = -1;
        double widest = -1;
        for (int32_t i = 0; i < among->count; i++) {
            double gap = self->gaps[i] = AC_MIN(self->gaps[i], self->values[i]);
            if (gap > widest) {
                widest = gap;
                farthest = i;
            }
        }
        self->farthest = farthest;
        budget->used += among->count;
    }
}

/* Moving each pick to its nearest in the core costs a distance no more than twice the widest gap.
 */
static void bound_by_core(spreading *self, double core_bound, double gap)
{
    const anticlust_distance *distance = self->among->distance;
    double length = ac_length_of(distance, core_bound) + 2 * ac_length_of(distance, gap);
    double bound = ac_value_of_length(distance, length * ROUNDING_ALLOWANCE);
    if (distance->metric == AC_TANIMOTO || distance->metric == AC_GOWER ||
        distance->metric == AC_OVERLAP)
        bound = fmin(bound, distance->metric == AC_TANIMOTO ? 1 : ROUNDING_ALLOWANCE);
    self->subset->radius_bound = fmin(self->subset->radius_bound, bound);
}

/* Takes the trial as the subset. It is known to be better. */
static anticlust_status adopt_trial(spreading *self, ac_budget *budget)
{
    anticlust_subset *subset = self->subset;
    const anticlust_distance *distance = self->among->distance;
    ac_budget patient = ac_budget_until(self->run, INFINITY);
    double least = INFINITY;
    ac_pack(&self->picks, distance, self->trial, subset->size);
    for (int32_t i = 1; i < subset->size; i++) {
        if (!ac_span_within(&patient, distance, self->trial[i], &self->picks, 0, i, self->values))
            return ANTICLUST_ERROR_CANCELLED;
        for (int32_t j = 0; j < i; j++)
            least = AC_MIN(least, self->values[j]);
    }
    budget->used += patient.used;
    if (!(least > subset->radius))
        return AC_FAIL(self->run->context, DATA, "a distance changed between two calls for it");
    memcpy(subset->items, self->trial, (size_t)subset->size * sizeof *self->trial);
    subset->radius = least;
    return ANTICLUST_OK;
}

/* Searches the graph from the present picks, and fills the trial if it finds enough. */
static anticlust_status search(spreading *self, bisection *state, const ac_close_graph *graph,
                               ac_pool *pool, ac_standing *standing)
{
    int32_t count = self->subset->size, rival;
    uint64_t *picked = AC_TAKE(pool, uint64_t, ac_words_for(self->among->distance->items));
    standing->chosen = AC_TAKE(pool, uint64_t, graph->words);
    AC_TRY(ac_pool_status(pool));
    for (int32_t i = 0; i < count; i++)
        ac_put(picked, self->subset->items[i]);
    for (int32_t v = 0; v < graph->vertices; v++)
        if (ac_has(picked, state->sorted.items[v]) &&
            !ac_row_find(ac_row_of(graph, v), standing->chosen, 1, &rival))
            ac_put(standing->chosen, v);
    ac_budget effort = ac_budget_within(state->budget, state->effort);
    AC_TRY(ac_largest_independent(graph, count, &effort, standing));
    state->budget->used += effort.used;
    for (int32_t i = 0, v = -1; standing->size >= count && i < count; i++)
        self->trial[i] = state->sorted.items[v = ac_next(standing->chosen, graph->words, v + 1)];
    return ANTICLUST_OK;
}

/* Looks for picks that are all `radius` or more apart, and raises the subset's radius or lowers the
 * bound if it can tell. `below` is the largest distance under `radius`. */
static anticlust_status probe(spreading *self, bisection *state, double radius, double *below)
{
    ac_pool pool = {0};
    ac_closeness rule = {radius, 0, 0};
    ac_close_graph graph;
    ac_standing standing = {NULL, 0, INT32_MAX};
    anticlust_status status =
        ac_find_close_pairs(&state->sorted, &rule, state->budget, &pool, &graph, below);
    if (status == ANTICLUST_OK && graph.pieces)
        status = search(self, state, &graph, &pool, &standing);
    if (status == ANTICLUST_OK && standing.size >= self->subset->size)
        status = adopt_trial(self, state->budget);
    else if (status == ANTICLUST_OK && standing.bound < self->subset->size)
        state->bound = *below;
    return ac_pool_end(&pool, status);
}

/* Above `low` and at most `high`. */
static double between(double low, double high)
{
    double middle = isinf(high) ? (low > 0 ? 2 * low : high) : low + (high - low) / 2;
    return middle > low ? middle : nextafter(low, INFINITY);
}

/* Closes in, from both sides, on the range of radii that this much effort cannot decide. */
static anticlust_status bisect(spreading *self, bisection *state)
{
    const double *radius = &self->subset->radius;
    double doubt_from = INFINITY, doubt_to = -1, below;
    while (*radius < state->bound && ac_budget_poll(state->budget)) {
        if (doubt_to <= *radius || doubt_from >= state->bound) {
            doubt_from = INFINITY;
            doubt_to = -1;
        }
        double at = between(*radius, fmin(doubt_from, state->bound));
        double fine = isinf(state->bound) ? *radius / 256 : FINE_ENOUGH * (state->bound - *radius);
        if (doubt_from - *radius <= fine / 8) {
            if (state->bound - doubt_to <= fine || isinf(doubt_to))
                break;
            at = between(doubt_to, state->bound);
        }
        AC_TRY(probe(self, state, at, &below));
        if (*radius < at && at <= state->bound) {
            doubt_from = fmin(doubt_from, below);
            doubt_to = fmax(doubt_to, at);
        }
    }
    return ANTICLUST_OK;
}

/* One probe decides whether the radius is the largest, so it gets all the work. If it finds a
 * larger radius, a pass with as much effort as that took may find more. */
static anticlust_status try_next_radius(spreading *self, bisection *state)
{
    double effort = state->effort, before = state->budget->used, below;
    state->effort = INFINITY;
    AC_TRY(probe(self, state, nextafter(self->subset->radius, INFINITY), &below));
    state->effort = fmax(effort, (state->budget->used - before) / EFFORT_GROWTH);
    return ANTICLUST_OK;
}

/* Searches some of the candidates, and gives a bound that holds among them. */
static anticlust_status search_among(spreading *self, const int32_t *items, int32_t count,
                                     ac_budget *budget, double *bound)
{
    ac_pool pool = {0};
    bisection state = {.budget = budget, .bound = self->subset->radius_bound};
    state.effort = FIRST_EFFORT + EFFORT_PER_ITEM * count;
    anticlust_status status =
        ac_sort_items(self->run, self->among->distance, items, count, &pool, &state.sorted);
    while (status == ANTICLUST_OK && self->subset->radius < state.bound && ac_budget_poll(budget)) {
        status = bisect(self, &state);
        bool decisive = count == self->among->count && count <= AC_MOST_FOR_BRANCHING &&
                        state.effort > LAST_PASS * ac_work_left(budget);
        if (status == ANTICLUST_OK && decisive && self->subset->radius < state.bound)
            status = try_next_radius(self, &state);
        else
            state.effort *= EFFORT_GROWTH;
    }
    *bound = fmax(state.bound, self->subset->radius);
    return ac_pool_end(&pool, status);
}

/* Lists the `each` nearest candidates of every pick, and returns how many that makes. */
static int32_t list_nearby(spreading *self, int32_t each, ac_budget *budget, double *sorted,
                           uint64_t *listed, int32_t *nearby)
{
    const ac_candidates *among = self->among;
    int32_t count = 0;
    memset(listed, 0, (size_t)ac_words_for(among->count) * sizeof *listed);
    for (int32_t pick = 0; pick < self->subset->size; pick++) {
        if (!ac_spend(budget, 5.0 * among->count) ||
            !ac_span_within(budget, among->distance, self->subset->items[pick], &self->all, 0,
                            among->count, self->values))
            return 0;
        memcpy(sorted, self->values, (size_t)among->count * sizeof *sorted);
        double reach = ac_select(sorted, among->count, each - 1);
        for (int32_t i = 0, end = count + each; i < among->count && count < end; i++)
            if (self->values[i] <= reach && !ac_has(listed, i)) {
                ac_put(listed, i);
                nearby[count++] = among->items[i];
            }
    }
    return count;
}

/* The core is too coarse to place the picks well. This moves them all at once, while that helps. */
static anticlust_status shift_picks(spreading *self, ac_budget *budget)
{
    int32_t n = self->among->count;
    int32_t each = AC_MAX(NEARBY_PER_PICK, LEAST_NEARBY / self->subset->size);
    ac_pool pool = {0};
    double *sorted = AC_TAKE(&pool, double, n), before = -1, bound;
    uint64_t *listed = AC_TAKE(&pool, uint64_t, ac_words_for(n));
    int32_t *nearby = AC_TAKE(&pool, int32_t, n);
    anticlust_status status = ac_pool_status(&pool);
    while (status == ANTICLUST_OK && self->subset->radius > before) {
        before = self->subset->radius;
        int32_t count = list_nearby(self, each, budget, sorted, listed, nearby);
        ac_budget share = ac_budget_part(budget, 0.15);
        if (count > 0)
            status = search_among(self, nearby, count, &share, &bound);
        budget->used += share.used;
    }
    return ac_pool_end(&pool, status);
}

static anticlust_status search_core(spreading *self, int32_t size, ac_budget *budget)
{
    double bound;
    ac_budget share = ac_budget_part(budget, 0.3);
    grow_core(self, size, &share);
    AC_TRY(search_among(self, self->core, self->core_count, &share, &bound));
    bound_by_core(self, bound, self->gaps[self->farthest]);
    budget->used += share.used;
    share = ac_budget_part(budget, 0.4);
    AC_TRY(shift_picks(self, &share));
    budget->used += share.used;
    return ANTICLUST_OK;
}

static anticlust_status improve(spreading *self, ac_budget *budget)
{
    anticlust_subset *subset = self->subset;
    int32_t n = self->among->count;
    double pair_work = 3 + ac_distance_work(self->among->distance);
    for (int64_t size = AC_MAX(LEAST_CORE, (int64_t)CORE_PER_PICK * subset->size);;
         size *= CORE_GROWTH) {
        double count = 2 * size < n ? (double)size : n;
        if (subset->radius >= subset->radius_bound || !ac_budget_poll(budget) ||
            0.5 * count * count * pair_work > budget->limit - budget->used)
            return ANTICLUST_OK;
        if (count == n)
            return search_among(self, self->among->items, n, budget, &subset->radius_bound);
        AC_TRY(search_core(self, (int32_t)size, budget));
    }
}

static anticlust_status spread(spreading *self, double work)
{
    anticlust_subset *subset = self->subset;
    const ac_candidates *among = self->among;
    ac_pack(&self->all, among->distance, among->items, among->count);
    for (int32_t i = 0; i < among->count; i++)
        self->gaps[i] = INFINITY;
    ac_budget patient = ac_budget_until(self->run, INFINITY);
    grow_core(self, subset->size - 1, &patient);
    subset->radius = self->gaps[self->farthest];
    grow_core(self, subset->size, &patient);
    if (patient.spent)
        return ANTICLUST_ERROR_CANCELLED;
    memcpy(subset->items, self->core, (size_t)subset->size * sizeof *self->core);
    /* Any pick has two items with the same nearest among the first size - 1 of these. */
    subset->radius_bound = subset->size == among->count ? subset->radius : INFINITY;
    bound_by_core(self, 0, subset->radius);
    ac_budget budget = ac_budget_share(self->run, work, 1);
    anticlust_status status = improve(self, &budget);
    if (status == ANTICLUST_ERROR_LIMIT) {
        ac_explain(self->run->context, "%s", "");
        ac_warn(self->run->context, "the search ended early: the pairs that are too close do not "
                                    "fit in the memory budget");
    }
    bool has_answer = status == ANTICLUST_ERROR_LIMIT || status == ANTICLUST_ERROR_CANCELLED;
    return has_answer ? ANTICLUST_OK : status;
}

anticlust_status ac_spread_subset(ac_run *run, const ac_candidates *among, int32_t count,
                                  double work, anticlust_subset *subset)
{
    spreading self = {.run = run, .among = among, .subset = subset};
    self.all = ac_packed_take(&self.pool, among->distance, among->count);
    self.picks = ac_packed_take(&self.pool, among->distance, count);
    self.core = AC_TAKE(&self.pool, int32_t, among->count);
    self.trial = AC_TAKE(&self.pool, int32_t, count);
    self.values = AC_TAKE(&self.pool, double, among->count);
    self.gaps = AC_TAKE(&self.pool, double, among->count);
    subset->size = subset->bound = count;
    ac_run_stage(run, "search");
    return ac_pool_end(&self.pool, self.pool.failed ? ANTICLUST_ERROR_MEMORY : spread(&self, work));
}
