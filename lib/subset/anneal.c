/* Annealing on independent sets. A vertex enters by pushing out the one chosen neighbour that it
 * has or, ever more rarely, two; and whatever then fits is added at once. */
#include "subset/independent.h"

enum { PLANES = 4, STAGES = 24 };

/* How often a step may push out two, in the first stage and the last. In a small graph, such steps
 * must be common enough that a few are always under way, so each has a least number for all the
 * vertices together. */
static const double FIRST_CHANCE = 0.03, LAST_CHANCE = 4e-5;
static const double LEAST_AT_FIRST = 80, LEAST_AT_LAST = 4;

/* For 64 vertices, how many of the chosen are in each one's row: one word for each binary digit.
 * The counts wrap, so they only suggest moves, which are then checked. */
typedef struct {
    uint64_t digit[PLANES];
} counters;

typedef struct {
    const ac_close_graph *graph;
    ac_budget *budget;
    ac_random random;
    counters *counts;
    uint64_t *chosen;
    int32_t size;
    ac_standing best;
} walk;

/* Adds v if `borrow` is 0, and removes it if `borrow` has every bit set. */
static inline void toggle(walk *self, int32_t v, uint64_t borrow)
{
    self->chosen[v >> 6] ^= (uint64_t)1 << (v & 63);
    self->size += borrow ? -1 : 1;
    for (ac_row row = ac_row_of(self->graph, v); row.at < row.end; row.at++) {
        uint64_t *digit = self->counts[row.at->word].digit, carry = row.at->bits;
#pragma GCC unroll 4
        for (int plane = 0; plane < PLANES; plane++) {
            uint64_t before = digit[plane];
            digit[plane] = before ^ carry;
            carry &= before ^ borrow;
        }
    }
    self->budget->used += 15 + 3 * ac_row_length(self->graph, v);
}

static uint64_t uncounted(const counters *counts)
{
    return ~(counts->digit[0] | counts->digit[1] | counts->digit[2] | counts->digit[3]);
}

static void add_what_fits(walk *self, int32_t left)
{
    for (ac_row row = ac_row_of(self->graph, left); row.at < row.end; row.at++) {
        const counters *counts = &self->counts[row.at->word];
        for (uint64_t bits = row.at->bits; (bits &= uncounted(counts)); bits &= bits - 1) {
            int32_t v = ac_lowest(row.at->word, bits), rival;
            if (!ac_row_find(ac_row_of(self->graph, v), self->chosen, 1, &rival))
                toggle(self, v, 0);
        }
    }
}

static void keep_if_best(walk *self)
{
    if (self->size > self->best.size) {
        ac_set_copy(self->best.chosen, self->chosen, self->graph->words);
        self->best.size = self->size;
    }
}

static void push_in(walk *self, int32_t v)
{
    int32_t rivals[3], count = ac_row_find(ac_row_of(self->graph, v), self->chosen, 3, rivals);
    if (count > 2)
        return;
    if (count == 2)
        keep_if_best(self);
    for (int32_t i = 0; i < count; i++)
        toggle(self, rivals[i], UINT64_MAX);
    toggle(self, v, 0);
    for (int32_t i = 0; i < count; i++)
        add_what_fits(self, rivals[i]);
}

static void step(walk *self, int32_t word, uint64_t chance)
{
    uint64_t draw = ac_random_bits(&self->random);
    const uint64_t *digit = self->counts[word].digit;
    uint64_t wanted = draw < chance ? digit[1] & ~digit[0] : digit[0] & ~digit[1];
    wanted &= ~(digit[2] | digit[3] | self->chosen[word]);
    uint64_t later = wanted & UINT64_MAX << (draw & 63);
    if (wanted)
        push_in(self, ac_lowest(word, later ? later : wanted));
}

static void cool(walk *self)
{
    ac_budget *budget = self->budget;
    double vertices = fmax(self->graph->vertices, 2 * LEAST_AT_FIRST), start = budget->used;
    double chance = fmax(FIRST_CHANCE, LEAST_AT_FIRST / vertices);
    double cooling = pow(fmax(LAST_CHANCE, LEAST_AT_LAST / vertices) / chance, 1.0 / (STAGES - 1));
    for (int stage = 1; stage <= STAGES; stage++) {
        double end = start + (budget->limit - start) * stage / STAGES;
        while (budget->used < end && self->size < self->best.bound && ac_spend(budget, 8))
            step(self, ac_random_below(&self->random, self->graph->words),
                 (uint64_t)(chance * 0x1p64));
        chance *= cooling;
    }
    keep_if_best(self);
}

anticlust_status ac_anneal_independent(const ac_close_graph *graph, ac_random random,
                                       ac_budget *budget, ac_standing *standing)
{
    ac_pool pool = {0};
    walk self = {.graph = graph,
                 .budget = budget,
                 .random = random,
                 .counts = AC_TAKE(&pool, counters, graph->words),
                 .chosen = AC_TAKE(&pool, uint64_t, graph->words),
                 .best = {AC_TAKE(&pool, uint64_t, graph->words), 0, standing->bound}};
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    ac_fill_greedily(graph, standing->chosen, self.best.chosen);
    for (int32_t v = -1; (v = ac_next(standing->chosen, graph->words, v + 1)) >= 0;)
        toggle(&self, v, 0);
    standing->size = self.size;
    cool(&self);
    anticlust_status status = ac_cross_independent(graph, self.best.chosen, standing);
    if (status == ANTICLUST_OK)
        status = ac_cross_independent(graph, self.chosen, standing);
    return ac_pool_end(&pool, status);
}

anticlust_status ac_cross_independent(const ac_close_graph *graph, const uint64_t *other,
                                      ac_standing *standing)
{
    ac_pool pool = {0};
    uint64_t *differing = AC_TAKE(&pool, uint64_t, graph->words);
    int32_t *members = AC_TAKE(&pool, int32_t, graph->vertices);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    for (int32_t word = 0; word < graph->words; word++)
        differing[word] = other[word] ^ standing->chosen[word];
    for (int32_t v = -1; (v = ac_next(differing, graph->words, v + 1)) >= 0;) {
        int32_t count = ac_take_component(graph, differing, v, members), gain = 0;
        for (int32_t i = 0; i < count; i++)
            gain += ac_has(other, members[i]) ? 1 : -1;
        for (int32_t i = 0; gain >= 0 && i < count; i++)
            (ac_has(other, members[i]) ? ac_put : ac_cut)(standing->chosen, members[i]);
        standing->size += AC_MAX(gain, 0);
    }
    return ac_pool_end(&pool, ANTICLUST_OK);
}
