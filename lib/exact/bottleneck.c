/* The largest dispersion of pairs, by bisection. A threshold can be reached if the pairs that keep
 * it have a perfect matching, which Edmonds' search for augmenting paths decides. */
#include "exact/pairs.h"

typedef struct {
    ac_pairing *pairs;
    int32_t count;
    double threshold;
    int32_t *mate;          /* or -1 */
    int32_t *parent, *base; /* in the tree that is being grown, and of the blossom around each */
    int32_t *queue, queued;
    bool *outer, *marked;
} matcher;

static int32_t common_base(const matcher *self, int32_t a, int32_t b)
{
    AC_CLEAR(self->marked, self->count);
    for (a = self->base[a]; self->mate[a] >= 0; a = self->base[self->parent[self->mate[a]]])
        self->marked[a] = true;
    self->marked[a] = true;
    for (b = self->base[b]; !self->marked[b];)
        b = self->base[self->parent[self->mate[b]]];
    return b;
}

/* Marks the blossoms from v down to the base, and lets the path be followed the other way. */
static void mark_path(const matcher *self, int32_t v, int32_t base, int32_t child)
{
    while (self->base[v] != base) {
        self->marked[self->base[v]] = self->marked[self->base[self->mate[v]]] = true;
        self->parent[v] = child;
        child = self->mate[v];
        v = self->parent[child];
    }
}

static void make_outer(matcher *self, int32_t v)
{
    if (!self->outer[v])
        self->queue[self->queued++] = v;
    self->outer[v] = true;
}

static void contract(matcher *self, int32_t u, int32_t v)
{
    int32_t base = common_base(self, u, v);
    AC_CLEAR(self->marked, self->count);
    mark_path(self, u, base, v);
    mark_path(self, v, base, u);
    for (int32_t w = 0; w < self->count; w++)
        if (self->marked[self->base[w]]) {
            self->base[w] = base;
            make_outer(self, w);
        }
    self->pairs->budget->used += 2.0 * self->count;
}

static void flip_path(const matcher *self, int32_t end)
{
    while (end >= 0) {
        int32_t inward = self->parent[end], next = self->mate[inward];
        self->mate[end] = inward;
        self->mate[inward] = end;
        end = next;
    }
}

/* False if no path leads from the root to another unmatched vertex, or if the budget ends. */
static bool augment(matcher *self, int32_t root)
{
    memset(self->parent, -1, (size_t)self->count * sizeof *self->parent);
    ac_count_up(self->base, self->count);
    AC_CLEAR(self->outer, self->count);
    self->queued = 0;
    make_outer(self, root);
    for (int32_t at = 0; at < self->queued && ac_spend(self->pairs->budget, 3.0 * self->count);
         at++)
        for (int32_t u = self->queue[at], v = 0; v < self->count; v++) {
            if (self->base[u] == self->base[v] || (!self->outer[v] && self->parent[v] >= 0) ||
                !ac_may_pair(self->pairs, u, v, self->threshold))
                continue;
            if (self->outer[v]) {
                contract(self, u, v);
                continue;
            }
            self->parent[v] = u;
            if (self->mate[v] < 0) {
                flip_path(self, v);
                return true;
            }
            make_outer(self, self->mate[v]);
        }
    return false;
}

static bool match_all(matcher *self, const int32_t *known)
{
    for (int32_t v = 0; v < self->count; v++)
        self->mate[v] = ac_gap_of_pair(self->pairs, v, known[v]) < self->threshold ? -1 : known[v];
    for (int32_t v = 0; v < self->count; v++)
        if (self->mate[v] < 0 && !augment(self, v))
            return false;
    return true;
}

double ac_dispersion_of_pairs(const ac_pairing *pairs, const int32_t *mate)
{
    double least = INFINITY;
    for (int32_t v = 0; v < pairs->count; v++)
        least = fmin(least, ac_gap_of_pair(pairs, v, mate[v]));
    return least;
}

/* The largest distance of any pair that is below `limit`. */
static double distance_below(const matcher *self, double limit)
{
    const ac_model *model = self->pairs->search->model;
    double largest = 0;
    for (int32_t u = 0; u < model->units; u++)
        for (int32_t v = 0; v < u; v++) {
            double distance = ac_near_of(model, u)[v];
            largest = distance < limit && distance > largest ? distance : largest;
        }
    self->pairs->budget->used += (double)model->units * model->units;
    return largest;
}

static double bisect(matcher *self, int32_t *best)
{
    double low = ac_dispersion_of_pairs(self->pairs, best), high = distance_below(self, INFINITY);
    while (low < high && !self->pairs->budget->spent) {
        self->threshold = fmax(nextafter(low, INFINITY), low + (high - low) / 2);
        if (match_all(self, best))
            low = ac_dispersion_of_pairs(self->pairs, AC_COPY(best, self->mate, self->count));
        else if (!self->pairs->budget->spent)
            high = distance_below(self, self->threshold);
    }
    return fmax(low, high);
}

anticlust_status ac_widest_matching(ac_pairing *pairs, int32_t *mate, double *bound)
{
    ac_pool pool = {0};
    int32_t count = pairs->count;
    matcher self = {.pairs = pairs,
                    .count = count,
                    .mate = AC_TAKE(&pool, int32_t, count),
                    .parent = AC_TAKE(&pool, int32_t, count),
                    .base = AC_TAKE(&pool, int32_t, count),
                    .queue = AC_TAKE(&pool, int32_t, count),
                    .outer = AC_TAKE(&pool, bool, count),
                    .marked = AC_TAKE(&pool, bool, count)};
    if (!pool.failed)
        *bound = bisect(&self, mate);
    return ac_pool_end(&pool, ac_pool_status(&pool));
}
