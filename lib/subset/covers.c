/* Branch and bound on a matrix of bits. A set takes at most one vertex from a clique, so a set of k
 * must hold one of the vertices that k - 1 cliques leave uncovered. */
#include "subset/independent.h"

#include <string.h>

typedef struct {
    int32_t count, words;
    ac_budget *budget;
    ac_bookmark *bookmark;
    uint64_t *rows;            /* each vertex's neighbours, without itself */
    int32_t *original;         /* each vertex's place among the members */
    uint64_t *open, *branches; /* a set for each depth */
    int32_t *path;
    uint64_t *cliques, *fitting; /* of the cover being made */
    int32_t *spare;              /* the cliques that no argument has used up */
} search;

static uint64_t *set_at(const search *self, uint64_t *sets, int32_t index)
{
    return sets + (size_t)index * (size_t)self->words;
}

/* Members need not be in order, so each is looked up in a row spread out over `whole`. */
static void copy_rows(const search *self, const ac_close_graph *graph, const int32_t *members,
                      uint64_t *whole)
{
    for (int32_t i = 0; i < self->count; i++) {
        int32_t v = members ? members[self->original[i]] : self->original[i];
        uint64_t *out = set_at(self, self->rows, i);
        memset(out, 0, (size_t)self->words * sizeof *out);
        for (ac_row row = ac_row_of(graph, v); row.at < row.end; row.at++)
            whole[row.at->word] = row.at->bits;
        for (int32_t j = 0; j < self->count; j++) {
            int32_t u = members ? members[self->original[j]] : self->original[j];
            out[j >> 6] |= (uint64_t)(ac_has(whole, u) && j != i) << (j & 63);
        }
        for (ac_row row = ac_row_of(graph, v); row.at < row.end; row.at++)
            whole[row.at->word] = 0;
    }
}

/* Puts last, again and again, the vertex with the most neighbours among those left. */
static void order_by_degree(search *self, int32_t *degree)
{
    for (int32_t v = 0; v < self->count; v++)
        degree[v] = ac_set_size(set_at(self, self->rows, v), self->words);
    for (int32_t left = self->count; left > 0; left--) {
        int32_t most = 0;
        for (int32_t at = 1; at < left; at++)
            if (degree[self->original[at]] >= degree[self->original[most]])
                most = at;
        const uint64_t *row = set_at(self, self->rows, self->original[most]);
        ac_swap(&self->original[most], &self->original[left - 1]);
        for (int32_t v = -1; (v = ac_next(row, self->words, v + 1)) >= 0;)
            degree[v]--;
    }
}

static inline void grow_clique(const search *self, uint64_t *uncovered, uint64_t *clique,
                               int32_t words)
{
    uint64_t *fitting = self->fitting;
    int32_t size = 0;
    for (int32_t word = 0; word < words; word++)
        fitting[word] = uncovered[word];
    for (int32_t word = 0; word < words; word++) {
        uint64_t taken = 0;
        for (uint64_t bits = fitting[word]; bits; size++) {
            const uint64_t *row = self->rows + (size_t)ac_lowest(word, bits) * (size_t)words;
            taken |= bits & -bits;
            bits &= row[word];
            for (int32_t later = word + 1; later < words; later++)
                fitting[later] &= row[later];
        }
        clique[word] = taken;
        uncovered[word] &= ~taken;
    }
    self->budget->used += (size + 2) * (3 + 0.4 * words);
}

enum { NONE_FITS = -1, SEVERAL_FIT = -2 };

/* The one vertex of a clique that is in `fitting`. */
static inline int32_t only_fit(const uint64_t *clique, const uint64_t *fitting, int32_t words)
{
    int32_t found = NONE_FITS;
    for (int32_t word = 0; word < words; word++) {
        uint64_t bits = clique[word] & fitting[word];
        if (!bits)
            continue;
        if (found != NONE_FITS || bits & (bits - 1))
            return SEVERAL_FIT;
        found = ac_lowest(word, bits);
    }
    return found;
}

/* Whether taking v, and then each vertex that is the last of its clique, empties some clique. If
 * so, v and those cliques give no more than the cliques alone, which are then used up. */
static bool absorb(search *self, int32_t v, int32_t *spare_count)
{
    int32_t words = self->words, unforced = *spare_count, looks = 0;
    uint64_t *fitting = self->fitting;
    for (int32_t word = 0; word < words; word++)
        fitting[word] = ~set_at(self, self->rows, v)[word];
    for (int32_t at = 0, quiet = 0; quiet < unforced; looks++) {
        at = at < unforced ? at : 0;
        int32_t only = only_fit(set_at(self, self->cliques, self->spare[at]), fitting, words);
        if (only == SEVERAL_FIT) {
            at++, quiet++;
            continue;
        }
        ac_swap(&self->spare[at], &self->spare[--unforced]);
        if (only == NONE_FITS) {
            *spare_count = unforced;
            self->budget->used += looks * (4 + 0.7 * words);
            return true;
        }
        for (int32_t word = 0; word < words; word++)
            fitting[word] &= ~set_at(self, self->rows, only)[word];
        quiet = 0;
    }
    self->budget->used += looks * (4 + 0.7 * words);
    return false;
}

static void find_branches(search *self, int32_t depth, int32_t missing)
{
    int32_t words = self->words, cliques = 0;
    uint64_t *uncovered = set_at(self, self->branches, depth);
    ac_set_copy(uncovered, set_at(self, self->open, depth), words);
    for (; cliques < missing - 1 && ac_next(uncovered, words, 0) >= 0; cliques++) {
        grow_clique(self, uncovered, set_at(self, self->cliques, cliques), words);
        self->spare[cliques] = cliques;
    }
    for (int32_t v = -1; cliques > 0 && (v = ac_next(uncovered, words, v + 1)) >= 0;)
        if (absorb(self, v, &cliques))
            ac_cut(uncovered, v);
}

static void skip_to_bookmark(search *self, int32_t wanted)
{
    if (self->bookmark->wanted != wanted)
        *self->bookmark = (ac_bookmark){.wanted = wanted};
    for (int32_t done = 0; done < self->bookmark->branches_done; done++)
        ac_cut(self->branches, ac_next(self->branches, self->words, 0));
}

/* Branches of the root tend to grow, so each that is left should take at least as much. */
static void estimate_work_left(const search *self, double branch_work)
{
    self->bookmark->work_left = fmax(self->bookmark->work_left * 0.5,
                                     branch_work * (1 + ac_set_size(self->branches, self->words)));
}

/* Leaves the set in `path`. A false answer proves nothing if the budget is spent. */
static bool find_set(search *self, int32_t wanted)
{
    ac_set_fill(self->open, self->count);
    find_branches(self, 0, wanted);
    skip_to_bookmark(self, wanted);
    double branch_began = self->budget->used;
    for (int32_t depth = 0; depth >= 0 && ac_spend(self->budget, 20 + self->words);) {
        uint64_t *branches = set_at(self, self->branches, depth);
        int32_t v = ac_next(branches, self->words, 0);
        if (v < 0) {
            if (--depth == 0) {
                self->bookmark->branches_done++;
                estimate_work_left(self, self->budget->used - branch_began);
                branch_began = self->budget->used;
            }
            continue;
        }
        ac_cut(branches, v);
        self->path[depth] = v;
        if (depth + 1 == wanted)
            return true;
        /* Sets that hold a later branch are left to that branch. */
        const uint64_t *open = set_at(self, self->open, depth), *row = set_at(self, self->rows, v);
        uint64_t *next = set_at(self, self->open, ++depth);
        for (int32_t word = 0; word < self->words; word++)
            next[word] = open[word] & ~(row[word] | branches[word]);
        ac_cut(next, v);
        find_branches(self, depth, wanted - depth);
    }
    estimate_work_left(self, self->budget->used - branch_began);
    return false;
}

static void lower_bound_until_met(search *self, ac_standing *standing)
{
    while (standing->size < standing->bound && !self->budget->spent) {
        if (find_set(self, standing->bound)) {
            memset(standing->chosen, 0, (size_t)self->words * sizeof(uint64_t));
            standing->size = standing->bound;
            for (int32_t depth = 0; depth < standing->size; depth++)
                ac_put(standing->chosen, self->original[self->path[depth]]);
        } else if (!self->budget->spent) {
            standing->bound--;
        }
    }
}

anticlust_status ac_branch_on_covers(const ac_close_graph *graph, const int32_t *members,
                                     int32_t count, ac_bookmark *bookmark, ac_budget *budget,
                                     ac_standing *standing)
{
    double setting_up = 4.0 * count * count;
    if (budget->used + 2 * setting_up > budget->limit || !ac_spend(budget, setting_up))
        return ANTICLUST_OK;
    ac_pool pool = {0};
    size_t words = (size_t)ac_words_for(count), levels = (size_t)standing->bound * words;
    uint64_t *sets = AC_TAKE(&pool, uint64_t, 3 * levels + (count + 1) * words + graph->words);
    int32_t *lists = AC_TAKE(&pool, int32_t, 3 * (size_t)count);
    if (pool.failed)
        return ac_pool_end(&pool, ANTICLUST_ERROR_MEMORY);
    search self = {.count = count,
                   .words = (int32_t)words,
                   .budget = budget,
                   .bookmark = bookmark,
                   .open = sets,
                   .branches = sets + levels,
                   .cliques = sets + 2 * levels,
                   .fitting = sets + 3 * levels,
                   .rows = sets + 3 * levels + words,
                   .original = lists,
                   .path = lists + count,
                   .spare = lists + 2 * (size_t)count};
    uint64_t *whole = set_at(&self, self.rows, count);
    ac_count_up(self.original, count);
    copy_rows(&self, graph, members, whole);
    order_by_degree(&self, self.path);
    copy_rows(&self, graph, members, whole);
    lower_bound_until_met(&self, standing);
    return ac_pool_end(&pool, ANTICLUST_OK);
}
