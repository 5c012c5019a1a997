/* Branch and reduce, bounded by the linear relaxation. */
#include "subset/relaxation.h"

/* The search recurses when it takes a vertex, and gives up past this depth. */
enum { DEEPEST = 100 };

/* Tightening goes on while a step closes this share of the gap to a refutation. */
static const double WORTHWHILE = 0.2;

typedef struct {
    ac_budget *budget;
    int32_t wanted;
    ac_standing *standing;
} search;

typedef struct {
    ac_pool pool;
    ac_remainder rest;
    ac_relaxation relaxation;
} node;

static bool is_over(const search *self)
{
    return self->budget->spent || self->standing->size >= self->wanted;
}

/* Taking a vertex costs the bound what its cover has above 1. */
static void drop_overcovered(node *at, double spare)
{
    ac_remainder *rest = &at->rest;
    for (int32_t v = -1; (v = ac_next(rest->open, rest->graph->words, v + 1)) >= 0;)
        if (at->relaxation.cover[v] - 1 > spare)
            ac_remainder_drop(rest, v);
}

/* Reduces and tightens until that no longer pays. Says whether the node still needs branching. */
static anticlust_status work_on(search *self, node *at, bool *undecided)
{
    ac_remainder *rest = &at->rest;
    *undecided = false;
    for (double before = INFINITY; !self->budget->spent;) {
        ac_drop_dominated(rest, self->budget);
        AC_TRY(ac_settle_small(rest, self->budget));
        if (rest->settled >= self->wanted) {
            ac_set_copy(self->standing->chosen, rest->chosen, rest->graph->words);
            self->standing->size = rest->settled;
            break;
        }
        AC_TRY(ac_relaxation_tighten(&at->relaxation, rest, self->budget));
        double spare = rest->settled + at->relaxation.bound - self->wanted;
        if (spare < 0)
            break;
        drop_overcovered(at, spare);
        *undecided = before - spare <= WORTHWHILE * spare;
        if (*undecided)
            break;
        before = spare;
    }
    return ANTICLUST_OK;
}

/* An open vertex that matters on both branches: it has a fair share, and so have its neighbours. */
static int32_t branching_vertex(const search *self, node *at)
{
    const ac_remainder *rest = &at->rest;
    const double *share = at->relaxation.share;
    int32_t best = ac_next(rest->open, rest->graph->words, 0);
    double best_score = 0;
    for (int32_t v = -1; (v = ac_next(rest->open, rest->graph->words, v + 1)) >= 0;) {
        if (share[v] == 0)
            continue;
        int32_t count =
            ac_row_find(ac_row_of(rest->graph, v), rest->open, INT32_MAX, rest->members);
        double around = 0;
        for (int32_t i = 0; i < count; i++)
            around += share[rest->members[i]];
        self->budget->used += 10 + 3 * count;
        double score = share[v] * (1 - share[v]) * around;
        if (score > best_score) {
            best = v;
            best_score = score;
        }
    }
    return best;
}

static anticlust_status explore(search *self, node *at, int32_t depth);

/* Explores a copy of a node, in which `taken` is settled unless it is -1. */
static anticlust_status explore_copy(search *self, const ac_remainder *rest,
                                     const ac_relaxation *relaxation, int32_t taken, int32_t depth)
{
    const ac_close_graph *graph = rest->graph;
    node copy = {0};
    copy.rest = ac_remainder_take(&copy.pool, graph);
    anticlust_status status = ac_pool_status(&copy.pool);
    if (status == ANTICLUST_OK) {
        ac_set_copy(copy.rest.open, rest->open, graph->words);
        ac_set_copy(copy.rest.chosen, rest->chosen, graph->words);
        ac_set_copy(copy.rest.changed, rest->changed, graph->words);
        copy.rest.settled = rest->settled;
        if (taken >= 0)
            ac_remainder_settle(&copy.rest, taken);
        status = ac_relaxation_copy(&copy.relaxation, relaxation, &copy.rest);
    }
    if (status == ANTICLUST_OK)
        status = explore(self, &copy, depth);
    ac_relaxation_free(&copy.relaxation);
    return ac_pool_end(&copy.pool, status);
}

static anticlust_status explore(search *self, node *at, int32_t depth)
{
    if (depth > DEEPEST)
        ac_spend(self->budget, self->budget->limit);
    while (!is_over(self)) {
        bool undecided;
        AC_TRY(work_on(self, at, &undecided));
        int32_t v = undecided ? branching_vertex(self, at) : -1;
        if (v < 0)
            break;
        AC_TRY(explore_copy(self, &at->rest, &at->relaxation, v, depth + 1));
        ac_remainder_drop(&at->rest, v);
    }
    return ANTICLUST_OK;
}

static anticlust_status tighten_root(ac_remainder *whole, ac_relaxation *root, ac_budget *budget,
                                     double work, ac_standing *standing)
{
    if (!root->share)
        AC_TRY(ac_relaxation_start(root, whole->graph));
    const int patience = 10;
    double least = INFINITY;
    for (int idle = 0; idle < patience && budget->used < work && !budget->spent; idle++) {
        AC_TRY(ac_relaxation_tighten(root, whole, budget));
        standing->bound = (int32_t)fmin(standing->bound, root->bound);
        if (standing->bound <= standing->size)
            break;
        if (root->bound < least - 0.02) {
            least = root->bound;
            idle = 0;
        }
    }
    return ANTICLUST_OK;
}

anticlust_status ac_branch_on_relaxation(const ac_close_graph *graph, ac_relaxation *root,
                                         ac_budget *budget, ac_standing *standing)
{
    bool branching = graph->vertices <= AC_MOST_FOR_BRANCHING;
    ac_pool pool = {0};
    ac_remainder whole = ac_remainder_take(&pool, graph);
    anticlust_status status = ac_pool_status(&pool);
    if (status == ANTICLUST_OK)
        status = tighten_root(&whole, root, budget, budget->limit / (branching ? 2 : 1), standing);
    while (status == ANTICLUST_OK && branching && standing->size < standing->bound &&
           !budget->spent) {
        search self = {budget, standing->bound, standing};
        status = explore_copy(&self, &whole, root, -1, 0);
        if (status == ANTICLUST_OK && !is_over(&self))
            standing->bound--;
    }
    return ac_pool_end(&pool, status);
}
