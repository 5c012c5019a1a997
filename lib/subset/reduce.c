/* Rules that shrink the problem without losing a largest independent set. */
#include "subset/independent.h"

enum { SMALL_COMPONENT = 64 };

/* A small component that takes longer than this is left to the main search. */
static const double WORK_FOR_SMALL = 1e6;

ac_remainder ac_remainder_take(ac_pool *pool, const ac_close_graph *graph)
{
    int32_t words = graph->words;
    uint64_t *sets = AC_TAKE(pool, uint64_t, 4 * (size_t)words);
    int32_t *members = AC_TAKE(pool, int32_t, graph->vertices);
    ac_piece *pieces = AC_TAKE(pool, ac_piece, 2 * (size_t)words + 2);
    if (pool->failed)
        return (ac_remainder){.graph = graph};
    ac_remainder rest = {.graph = graph,
                         .open = sets,
                         .chosen = sets + words,
                         .changed = sets + 2 * (size_t)words,
                         .unseen = sets + 3 * (size_t)words,
                         .members = members,
                         .around = pieces,
                         .rivals = pieces + words + 1};
    ac_set_fill(rest.open, graph->vertices);
    ac_set_fill(rest.changed, graph->vertices);
    return rest;
}

void ac_remainder_drop(ac_remainder *rest, int32_t v)
{
    ac_cut(rest->open, v);
    ac_cut(rest->chosen, v);
    for (ac_row row = ac_row_of(rest->graph, v); row.at < row.end; row.at++)
        rest->changed[row.at->word] |= row.at->bits;
}

void ac_remainder_settle(ac_remainder *rest, int32_t v)
{
    for (ac_row row = ac_row_of(rest->graph, v); row.at < row.end; row.at++)
        for (uint64_t bits = row.at->bits & rest->open[row.at->word]; bits; bits &= bits - 1)
            ac_remainder_drop(rest, ac_lowest(row.at->word, bits));
    ac_put(rest->chosen, v);
    rest->settled++;
}

/* An open member of `row` that is not in `other`, or -1. */
static int32_t first_outside(ac_row row, ac_row other, const uint64_t *open)
{
    for (; row.at < row.end; row.at++) {
        int32_t word = row.at->word;
        while (other.at < other.end && other.at->word < word)
            other.at++;
        uint64_t bits = row.at->bits & open[word];
        if (other.at < other.end && other.at->word == word)
            bits &= ~other.at->bits;
        if (bits)
            return ac_lowest(word, bits);
    }
    return -1;
}

static int32_t pop_first(ac_row *row)
{
    int32_t v = ac_lowest(row->at->word, row->at->bits);
    row->at->bits &= row->at->bits - 1;
    row->at += !row->at->bits;
    return v;
}

/* A neighbour that is close to everything that u is close to can always give way to u. Each vertex
 * that disproves this for one rival disproves it for all the others that are not close to it. */
static void drop_rivals_of(ac_remainder *rest, int32_t u, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    ac_row around = ac_row_within(ac_row_of(graph, u), rest->open, rest->around);
    ac_row rivals = ac_row_within(around, rest->open, rest->rivals);
    while (rivals.at < rivals.end) {
        int32_t v = pop_first(&rivals);
        if (!ac_spend(budget, 20 + 3 * ac_row_length(graph, v)))
            return;
        if (v == u)
            continue;
        int32_t witness = first_outside(around, ac_row_of(graph, v), rest->open);
        if (witness >= 0) {
            ac_row_narrow(&rivals, ac_row_of(graph, witness), u);
            continue;
        }
        if (ac_has(rest->chosen, v))
            ac_put(rest->chosen, u);
        ac_remainder_drop(rest, v);
    }
    int32_t left[2];
    if (ac_row_find(around, rest->open, 2, left) == 1)
        ac_remainder_settle(rest, u);
}

void ac_drop_dominated(ac_remainder *rest, ac_budget *budget)
{
    int32_t words = rest->graph->words;
    for (bool again = true; again && ac_spend(budget, words);) {
        again = false;
        for (int32_t u = -1; !budget->spent && (u = ac_next(rest->changed, words, u + 1)) >= 0;) {
            if (ac_has(rest->open, u)) {
                drop_rivals_of(rest, u, budget);
                again = true;
            }
            ac_cut(rest->changed, u);
        }
    }
}

static anticlust_status settle_component(ac_remainder *rest, int32_t count, ac_budget *budget)
{
    uint64_t chosen = 0;
    ac_standing standing = {&chosen, 0, count};
    ac_budget share = ac_budget_within(budget, WORK_FOR_SMALL);
    AC_TRY(ac_branch_on_covers(rest->graph, rest->members, count, &(ac_bookmark){0}, &share,
                               &standing));
    ac_spend(budget, share.used);
    for (; standing.size == standing.bound && chosen; chosen &= chosen - 1)
        ac_remainder_settle(rest, rest->members[ac_lowest(0, chosen)]);
    return ANTICLUST_OK;
}

anticlust_status ac_settle_small(ac_remainder *rest, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    ac_set_copy(rest->unseen, rest->open, graph->words);
    for (int32_t v = -1; !budget->spent && (v = ac_next(rest->unseen, graph->words, v + 1)) >= 0;) {
        int32_t count = ac_take_component(graph, rest->unseen, v, rest->members);
        if (ac_spend(budget, count * (10 + ac_row_length(graph, v))) && count <= SMALL_COMPONENT)
            AC_TRY(settle_component(rest, count, budget));
    }
    return ANTICLUST_OK;
}

int32_t ac_greedy_cover(ac_remainder *rest, ac_budget *budget)
{
    const ac_close_graph *graph = rest->graph;
    int32_t cliques = 0;
    for (int32_t seed = -1; (seed = ac_next(rest->open, graph->words, seed + 1)) >= 0; cliques++) {
        if (budget->spent)
            continue;
        ac_row fitting = ac_row_within(ac_row_of(graph, seed), rest->open, rest->around);
        while (fitting.at < fitting.end) {
            int32_t v = pop_first(&fitting);
            ac_cut(rest->open, v);
            ac_row_narrow(&fitting, ac_row_of(graph, v), v);
            if (!ac_spend(budget, 2 * ac_row_length(graph, v)))
                break;
        }
    }
    return cliques;
}
