/* Solved by the proximal method of multipliers, one clique at a time. */
#include "subset/relaxation.h"

#include <stdlib.h>
#include <string.h>

enum { SWEEPS = 12 };

/* How far a share moves for each unit that its cover is off. */
static const double STEP = 2;

/* Cliques are sought among the noticeable shares, and added if those sum to this much. */
static const double NOTICEABLE_SHARE = 0.01, OVERFULL = 1.02;

/* A pull or an excess within this of 0 may soon be above it. */
static const double NEARLY = 0.1;

/* Far more than the sums can be off by, as a share of the bound. */
static const double ROUNDING_ALLOWANCE = 1e-7;

anticlust_status ac_relaxation_start(ac_relaxation *self, const ac_close_graph *graph)
{
    size_t n = (size_t)graph->vertices;
    self->share = AC_TAKE(&self->pool, double, 3 * n);
    AC_TRY(ac_pool_status(&self->pool));
    self->pull = self->share + n;
    self->cover = self->pull + n;
    self->bound = (double)n;
    for (size_t v = 0; v < n; v++)
        self->share[v] = 1;
    return ANTICLUST_OK;
}

void ac_relaxation_free(ac_relaxation *self)
{
    free(self->cliques);
    free(self->members);
    ac_pool_free(&self->pool);
    *self = (ac_relaxation){0};
}

static anticlust_status make_room(ac_relaxation *self, int32_t cliques, int32_t members)
{
    ac_clique *list = ac_grow(self->cliques, self->count + cliques, &self->capacity, sizeof *list);
    if (!list)
        return ANTICLUST_ERROR_MEMORY;
    self->cliques = list;
    int32_t *room = ac_grow(self->members, self->used + members, &self->room, sizeof *room);
    if (!room)
        return ANTICLUST_ERROR_MEMORY;
    self->members = room;
    return ANTICLUST_OK;
}

/* Keeps the open members of the cliques that matter. `self` may be `from`. */
static void keep_useful(ac_relaxation *self, const ac_relaxation *from, const uint64_t *open)
{
    int32_t count = 0, used = 0;
    const int32_t *member = from->members;
    for (int32_t q = 0; q < from->count; q++) {
        ac_clique clique = from->cliques[q];
        int32_t size = 0;
        for (int32_t i = 0; !clique.slack && i < clique.size; i++) {
            self->members[used + size] = member[i];
            size += ac_has(open, member[i]);
        }
        member += clique.size;
        if (size > 1) {
            self->cliques[count++] = (ac_clique){clique.weight, size, false};
            used += size;
        }
    }
    self->count = count;
    self->used = used;
}

anticlust_status ac_relaxation_copy(ac_relaxation *self, const ac_relaxation *from,
                                    const ac_remainder *rest)
{
    AC_TRY(ac_relaxation_start(self, rest->graph));
    AC_TRY(make_room(self, from->count, from->used));
    memcpy(self->share, from->share, (size_t)rest->graph->vertices * sizeof(double));
    keep_useful(self, from, rest->open);
    self->random = from->random;
    return ANTICLUST_OK;
}

/* The member with the largest pull, or the first if none has any. */
static int32_t most_pulled(ac_row row, const double *pull, ac_budget *budget)
{
    int32_t best = ac_lowest(row.at->word, row.at->bits), looks = 0;
    double most = pull[best];
    for (; row.at < row.end; row.at++)
        for (uint64_t bits = row.at->bits; bits; bits &= bits - 1, looks++) {
            int32_t v = ac_lowest(row.at->word, bits);
            best = pull[v] > most ? v : best;
            most = AC_MAX(most, pull[v]);
        }
    budget->used += 2 * looks;
    return best;
}

/* Adds to the `size` members all it can of `fitting`, and returns the new size. */
static int32_t extend_clique(const ac_relaxation *self, ac_remainder *rest, ac_row fitting,
                             int32_t size, ac_budget *budget)
{
    const int32_t picked_with_care = 24;
    for (int32_t added = 0; fitting.at < fitting.end; added++) {
        int32_t v = added < picked_with_care ? most_pulled(fitting, self->pull, budget)
                                             : ac_lowest(fitting.at->word, fitting.at->bits);
        rest->members[size++] = v;
        ac_row_narrow(&fitting, ac_row_of(rest->graph, v), v);
        budget->used += 15 + 2 * ac_row_length(rest->graph, v);
    }
    return size;
}

/* The size of a maximal clique around `seed` if the shares overfill it, and otherwise 0. */
static int32_t overfull_clique(const ac_relaxation *self, ac_remainder *rest, int32_t seed,
                               const uint64_t *support, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    ac_row fitting = ac_row_within(ac_row_of(graph, seed), support, rest->around);
    ac_row_narrow(&fitting, ac_row_of(graph, seed), seed);
    rest->members[0] = seed;
    int32_t size = extend_clique(self, rest, fitting, 1, budget);
    double total = 0;
    for (int32_t i = 0; i < size; i++)
        total += self->share[rest->members[i]];
    if (total < OVERFULL)
        return 0;
    fitting = ac_row_within(ac_row_of(graph, seed), rest->open, rest->around);
    for (int32_t i = 0; i < size; i++)
        ac_row_narrow(&fitting, ac_row_of(graph, rest->members[i]), rest->members[i]);
    return extend_clique(self, rest, fitting, size, budget);
}

static anticlust_status add_cliques(ac_relaxation *self, ac_remainder *rest, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    /* In proportion to the graph, so that the memory planned for that is enough. */
    double most_members = fmin(ac_piece_count(graph) + 128.0 * graph->vertices, 0x1p28);
    uint64_t *support = rest->unseen;
    ac_set_copy(support, rest->open, graph->words);
    for (int32_t v = -1; (v = ac_next(support, graph->words, v + 1)) >= 0;) {
        double noise = 1 + ac_random_real(&self->random);
        self->pull[v] = self->share[v] > 0 ? self->share[v] * noise : -self->cover[v];
        if (self->share[v] < NOTICEABLE_SHARE)
            ac_cut(support, v);
    }
    for (int32_t seed = -1; (seed = ac_next(support, graph->words, seed + 1)) >= 0;) {
        if (self->used > most_members || !ac_spend(budget, 10))
            break;
        if (self->cover[seed] < 0)
            continue;
        int32_t size = overfull_clique(self, rest, seed, support, budget);
        if (size == 0)
            continue;
        AC_TRY(make_room(self, 1, size));
        self->cliques[self->count++] = (ac_clique){0, size, false};
        for (int32_t i = 0; i < size; i++) {
            self->members[self->used++] = rest->members[i];
            self->cover[rest->members[i]] = -1; /* as a seed it would find the same clique */
        }
    }
    return ANTICLUST_OK;
}

static void measure(ac_relaxation *self, const ac_remainder *rest)
{
    memset(self->cover, 0, (size_t)rest->graph->vertices * sizeof(double));
    double total = 0;
    const int32_t *member = self->members;
    for (int32_t q = 0; q < self->count; q++) {
        const ac_clique *clique = &self->cliques[q];
        total += clique->weight;
        for (int32_t i = 0; i < clique->size; i++)
            self->cover[*member++] += clique->weight;
    }
    for (int32_t v = -1; (v = ac_next(rest->open, rest->graph->words, v + 1)) >= 0;)
        total += AC_MAX(0, 1 - self->cover[v]);
    self->bound = total + ROUNDING_ALLOWANCE * (1 + total);
}

static inline double clamped(double pull)
{
    double positive = pull > 0 ? pull : 0;
    return positive < 1 ? positive : 1;
}

/* A vertex's pull is its share plus STEP times what its cover lacks of 1. */
static void sweep(ac_relaxation *self, const ac_remainder *rest)
{
    double *pull = self->pull;
    const int32_t *member = self->members;
    for (int32_t q = 0; q < self->count; q++) {
        ac_clique *clique = &self->cliques[q];
        double excess = -1;
        int32_t pulling = 0;
        for (int32_t i = 0; i < clique->size; i++) {
            double own = pull[member[i]];
            excess += 0.5 * (own + fabs(own));
            pulling += own > -NEARLY;
        }
        double change = excess / (STEP * (pulling + 0.5));
        change = AC_MAX(change, -clique->weight);
        clique->weight += change;
        clique->slack = clique->weight == 0 && excess < -NEARLY;
        for (int32_t i = 0; change != 0 && i < clique->size; i++)
            pull[member[i]] -= STEP * change;
        member += clique->size;
    }
    for (int32_t word = 0; word < rest->graph->words; word++)
        for (uint64_t bits = rest->open[word]; bits; bits &= bits - 1) {
            int32_t v = ac_lowest(word, bits);
            double share = clamped(pull[v]);
            pull[v] += share - self->share[v];
            self->share[v] = share;
        }
}

anticlust_status ac_relaxation_tighten(ac_relaxation *self, ac_remainder *rest, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    keep_useful(self, self, rest->open);
    AC_TRY(add_cliques(self, rest, budget));
    measure(self, rest);
    for (int32_t v = -1; (v = ac_next(rest->open, graph->words, v + 1)) >= 0;)
        self->pull[v] = self->share[v] + STEP * (1 - self->cover[v]);
    double work = 2.0 * self->used + 15.0 * self->count + 2.0 * graph->vertices;
    budget->used += 2 * work;
    for (int done = 0; done < SWEEPS && ac_spend(budget, work); done++)
        sweep(self, rest);
    measure(self, rest);
    return ANTICLUST_OK;
}
