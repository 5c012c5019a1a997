/* Reduces the graph and splits it into components. Then, in rounds that double in length, each open
 * component gets annealing and the two exact searches. The jobs of a round share nothing, so the
 * result is the same on any number of threads. */
#include "subset/relaxation.h"

#include <stdlib.h>

enum { ANNEALING, RELAXATION, COVERS, METHODS };

static const double FIRST_ROUND = 1e5, FIRST_ROUND_PER_PIECE = 10;

/* The share of the work for a method that has been getting nowhere. */
static const double IDLE_SHARE = 0.25;

/* And for one that is not expected to end. Branching seldom closes a wider gap in the relaxation.
 */
static const double HOPELESS_SHARE = 0.01, WIDEST_GAP = 10;

/* Even out of time, the first bound is worth this much. */
static const double WORK_FOR_COVER = 1e8;

typedef struct {
    ac_standing standing;
    double work, used;
    int32_t last_gain; /* the round */
} job;

typedef struct {
    ac_close_graph graph;
    const int32_t *members;
    ac_standing standing;
    ac_relaxation relaxation;
    ac_bookmark bookmark;
    job jobs[METHODS];
} component;

typedef struct {
    ac_pool pool;
    ac_budget *budget;
    ac_remainder rest;
    component *components;
    int32_t count, capacity, round;
    int32_t needed; /* of the only open component, to reach a goal; or 0 */
    ac_standing *total;
} solver;

static bool is_open(const component *part)
{
    return part->standing.size < part->standing.bound;
}

static anticlust_status bound_by_cover(ac_run *run, component *part)
{
    ac_pool pool = {0};
    ac_remainder whole = ac_remainder_take(&pool, &part->graph);
    ac_budget budget = ac_budget_of(run, WORK_FOR_COVER + 2 * ac_piece_count(&part->graph));
    budget.deadline = INFINITY;
    if (!pool.failed)
        part->standing.bound = ac_greedy_cover(&whole, &budget);
    return ac_pool_end(&pool, ac_pool_status(&pool));
}

static anticlust_status add_component(solver *self, ac_extractor *extractor, const int32_t *members,
                                      int32_t count)
{
    component *grown = ac_grow(self->components, self->count, &self->capacity, sizeof *grown);
    if (!grown)
        return ANTICLUST_ERROR_MEMORY;
    self->components = grown;
    component part = {.members = members};
    AC_TRY(ac_extract(self->budget->run, extractor, members, count, &self->pool, &part.graph));
    size_t words = (size_t)part.graph.words;
    part.standing.chosen = AC_TAKE(&self->pool, uint64_t, (1 + METHODS) * words);
    AC_TRY(ac_pool_status(&self->pool));
    for (int method = 0; method < METHODS; method++)
        part.jobs[method].standing.chosen = part.standing.chosen + (1 + method) * words;
    for (int32_t i = 0; i < count; i++)
        if (ac_has(self->rest.chosen, members[i])) {
            ac_put(part.standing.chosen, i);
            part.standing.size++;
        }
    AC_TRY(bound_by_cover(self->budget->run, &part));
    self->components[self->count++] = part;
    self->total->bound -= count - part.standing.bound;
    return ANTICLUST_OK;
}

/* Breadth-first order puts neighbours in the same words, which shortens the rows. */
static anticlust_status split(solver *self)
{
    const ac_close_graph *graph = self->rest.graph;
    double room = AC_GRAPH_SHARE * self->budget->run->memory / sizeof(ac_piece);
    ac_extractor extractor =
        ac_extractor_take(&self->pool, graph, 2 * room - ac_piece_count(graph));
    AC_TRY(ac_pool_status(&self->pool));
    int32_t *members = self->rest.members;
    for (int32_t v = -1; (v = ac_next(self->rest.open, graph->words, v + 1)) >= 0;) {
        if (ac_run_cancelled(self->budget->run))
            return ANTICLUST_ERROR_CANCELLED;
        int32_t count = ac_take_component(graph, self->rest.open, v, members);
        AC_TRY(add_component(self, &extractor, members, count));
        members += count;
    }
    return ANTICLUST_OK;
}

static bool anneals(const component *part, int method)
{
    return method == ANNEALING ||
           (method == COVERS && part->graph.vertices > AC_MOST_FOR_BRANCHING);
}

static anticlust_status run_method(component *part, int method, ac_random random, ac_budget *budget,
                                   ac_standing *standing)
{
    const ac_close_graph *graph = &part->graph;
    if (anneals(part, method))
        return ac_anneal_independent(graph, random, budget, standing);
    if (method == RELAXATION)
        return ac_branch_on_relaxation(graph, &part->relaxation, budget, standing);
    return ac_branch_on_covers(graph, NULL, graph->vertices, &part->bookmark, budget, standing);
}

static anticlust_status run_job(void *user, int64_t index, int32_t worker)
{
    (void)worker;
    const solver *self = user;
    component *part = &self->components[index / METHODS];
    int method = (int)(index % METHODS);
    job *own = &part->jobs[method];
    if (own->work == 0)
        return ANTICLUST_OK;
    ac_set_copy(own->standing.chosen, part->standing.chosen, part->graph.words);
    /* Where only one size matters, the method is told that no other is in question. */
    int32_t largest = self->needed > 0 ? self->needed : part->standing.bound;
    own->standing.size = self->needed > 0 ? self->needed - 1 : part->standing.size;
    own->standing.bound = largest;
    ac_budget budget = ac_budget_of(self->budget->run, own->work);
    budget.deadline = self->budget->deadline;
    ac_random random = ac_random_for((uint64_t)budget.run->options->seed, AC_FOR_RESTART,
                                     ac_hash((uint64_t)self->round, (uint64_t)index));
    anticlust_status status = run_method(part, method, random, &budget, &own->standing);
    own->standing.size = ac_set_size(own->standing.chosen, part->graph.words);
    if (own->standing.bound == largest)
        own->standing.bound = part->standing.bound;
    own->used = budget.used;
    return status;
}

/* Whether an exact search is unlikely to decide on the size that is needed. */
static bool is_hopeless(const solver *self, const component *part, int method)
{
    if (method == COVERS)
        return part->bookmark.work_left > ac_work_left(self->budget);
    return part->relaxation.bound > self->needed + WIDEST_GAP;
}

/* Annealing is favoured while it gains, and of the exact searches the one that gained last. */
static double weight_of(const solver *self, const component *part, int method)
{
    if (!is_open(part) || (self->round == 0 && method != ANNEALING))
        return 0;
    if (self->needed > 0 && !anneals(part, method) && is_hopeless(self, part, method))
        return part->graph.vertices * HOPELESS_SHARE;
    const job *jobs = part->jobs;
    int32_t rival_gain = anneals(part, method)   ? self->round - 3
                         : anneals(part, COVERS) ? self->round - 2
                                                 : jobs[RELAXATION + COVERS - method].last_gain;
    return part->graph.vertices * (jobs[method].last_gain >= rival_gain ? 1 : IDLE_SHARE);
}

static void share_out(solver *self, double work)
{
    double total = 0;
    for (component *part = self->components; part < self->components + self->count; part++)
        for (int method = 0; method < METHODS; method++)
            total += part->jobs[method].work = weight_of(self, part, method);
    for (component *part = self->components; part < self->components + self->count; part++)
        for (int method = 0; method < METHODS; method++)
            part->jobs[method].work *= work / total;
}

static anticlust_status collect(solver *self, component *part)
{
    ac_standing *best = &part->standing, before = *best;
    for (job *done = part->jobs; done < part->jobs + METHODS; done++) {
        if (done->work == 0)
            continue;
        self->budget->used += done->used;
        if (done->standing.size > before.size || done->standing.bound < before.bound)
            done->last_gain = self->round;
        best->bound = AC_MIN(best->bound, done->standing.bound);
        if (done->standing.size > before.size || anneals(part, (int)(done - part->jobs)))
            AC_TRY(ac_cross_independent(&part->graph, done->standing.chosen, best));
    }
    self->total->size += best->size - before.size;
    self->total->bound += best->bound - before.bound;
    if (!is_open(part))
        ac_relaxation_free(&part->relaxation);
    return ANTICLUST_OK;
}

static bool is_decided(const ac_standing *total, int32_t goal)
{
    return total->size >= total->bound ||
           (goal > 0 && (total->size >= goal || total->bound < goal));
}

static int32_t size_needed(const solver *self, int32_t goal)
{
    int32_t open = 0, size = 0;
    for (const component *part = self->components; part < self->components + self->count; part++)
        if (is_open(part)) {
            open++;
            size = part->standing.size;
        }
    return goal > 0 && open == 1 ? size + goal - self->total->size : 0;
}

static anticlust_status run_rounds(solver *self, int32_t goal)
{
    ac_budget *budget = self->budget;
    double work = FIRST_ROUND;
    for (int32_t i = 0; i < self->count; i++)
        work += FIRST_ROUND_PER_PIECE * ac_piece_count(&self->components[i].graph);
    for (; !is_decided(self->total, goal) && ac_budget_poll(budget); self->round++) {
        double started = ac_now();
        work = fmin(work, budget->limit - budget->used + FIRST_ROUND);
        self->needed = size_needed(self, goal);
        share_out(self, work);
        AC_TRY(ac_parallel(budget->run, ac_workers_for(budget->run, work),
                           (int64_t)self->count * METHODS, run_job, self));
        for (int32_t i = 0; i < self->count; i++)
            AC_TRY(collect(self, &self->components[i]));
        if (goal == 0)
            ac_run_progress(budget->run, budget->used / budget->limit);
        /* Annealing that is cut off while hot is wasted, so the last rounds shrink to fit. */
        double now = ac_now();
        work = FIRST_ROUND + work * fmin(2, fmax(0, budget->deadline - now) / (now - started));
    }
    return ANTICLUST_OK;
}

static void write_back(const component *part, uint64_t *chosen)
{
    for (int32_t i = 0; i < part->graph.vertices; i++)
        (ac_has(part->standing.chosen, i) ? ac_put : ac_cut)(chosen, part->members[i]);
}

/* Takes at most half of the budget. */
static anticlust_status reduce(solver *self)
{
    ac_remainder *rest = &self->rest;
    ac_budget half = ac_budget_part(self->budget, 0.5);
    ac_drop_dominated(rest, &half);
    AC_TRY(ac_settle_small(rest, &half));
    self->budget->used += half.used;
    self->total->size = ac_set_size(rest->chosen, rest->graph->words);
    self->total->bound = rest->settled + ac_set_size(rest->open, rest->graph->words);
    return ANTICLUST_OK;
}

static anticlust_status solve(solver *self, int32_t goal)
{
    ac_remainder *rest = &self->rest;
    const ac_close_graph *graph = rest->graph;
    ac_set_copy(rest->chosen, self->total->chosen, graph->words);
    ac_fill_greedily(graph, rest->chosen, rest->unseen);
    AC_TRY(reduce(self));
    anticlust_status status = is_decided(self->total, goal) ? ANTICLUST_OK : split(self);
    if (status == ANTICLUST_ERROR_LIMIT)
        return ac_refuse_graph(self->budget->run, graph->vertices);
    if (status == ANTICLUST_OK)
        status = run_rounds(self, goal);
    for (int32_t i = 0; i < self->count; i++)
        write_back(&self->components[i], rest->chosen);
    ac_set_copy(self->total->chosen, rest->chosen, graph->words);
    return status == ANTICLUST_ERROR_CANCELLED ? ANTICLUST_OK : status;
}

anticlust_status ac_largest_independent(const ac_close_graph *graph, int32_t goal,
                                        ac_budget *budget, ac_standing *standing)
{
    solver self = {.budget = budget, .total = standing};
    self.rest = ac_remainder_take(&self.pool, graph);
    anticlust_status status = self.pool.failed ? ANTICLUST_ERROR_MEMORY : solve(&self, goal);
    for (int32_t i = 0; i < self.count; i++)
        ac_relaxation_free(&self.components[i].relaxation);
    free(self.components);
    return ac_pool_end(&self.pool, status);
}
