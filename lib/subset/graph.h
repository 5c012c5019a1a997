/* The too-close graph. A vertex's row is the set of its neighbours and itself, kept as the words of
 * a bit set that are not zero: a sparse graph takes little room, and a dense one 1.5 bits a pair.
 */
#ifndef AC_SUBSET_GRAPH_H
#define AC_SUBSET_GRAPH_H

#include "base/pool.h"
#include "base/run.h"

#include <math.h>

typedef struct __attribute__((packed, aligned(4))) {
    uint64_t bits;
    int32_t word;
} ac_piece;

/* Pieces in rising order of word. */
typedef struct {
    ac_piece *at, *end;
} ac_row;

typedef struct {
    int32_t vertices, words;
    int64_t *first; /* where each row starts, and where the last ends */
    ac_piece *pieces;
} ac_close_graph;

/* The graph may take this share of the memory budget, and its components as much again. */
#define AC_GRAPH_SHARE 0.4

/* Fails with LIMIT, and says what to do about a graph that does not fit. */
anticlust_status ac_refuse_graph(ac_run *run, int32_t vertices);

/* Any amount of work, until the deadline or cancellation. */
static inline ac_budget ac_budget_until(ac_run *run, double deadline)
{
    return (ac_budget){.run = run, .limit = INFINITY, .deadline = deadline};
}

static inline int32_t ac_words_for(int32_t vertices)
{
    return (vertices + 63) / 64;
}

static inline bool ac_has(const uint64_t *set, int32_t v)
{
    return set[v >> 6] >> (v & 63) & 1;
}

static inline void ac_put(uint64_t *set, int32_t v)
{
    set[v >> 6] |= (uint64_t)1 << (v & 63);
}

static inline void ac_cut(uint64_t *set, int32_t v)
{
    set[v >> 6] &= ~((uint64_t)1 << (v & 63));
}

static inline int32_t ac_lowest(int32_t word, uint64_t bits)
{
    return word * 64 + __builtin_ctzll(bits);
}

/* The first member that is `from` or later, or -1. */
static inline int32_t ac_next(const uint64_t *set, int32_t words, int32_t from)
{
    uint64_t wanted = UINT64_MAX << (from & 63);
    for (int32_t word = from >> 6; word < words; word++, wanted = UINT64_MAX)
        if (set[word] & wanted)
            return ac_lowest(word, set[word] & wanted);
    return -1;
}

static inline ac_row ac_row_of(const ac_close_graph *graph, int32_t v)
{
    return (ac_row){graph->pieces + graph->first[v], graph->pieces + graph->first[v + 1]};
}

static inline double ac_row_length(const ac_close_graph *graph, int32_t v)
{
    return (double)(graph->first[v + 1] - graph->first[v]);
}

static inline double ac_piece_count(const ac_close_graph *graph)
{
    return (double)graph->first[graph->vertices];
}

void ac_set_fill(uint64_t *set, int32_t vertices);
void ac_set_copy(uint64_t *to, const uint64_t *from, int32_t words);
int32_t ac_set_size(const uint64_t *set, int32_t words);

/* The members of a row that are in `set`, written to `room`. */
ac_row ac_row_within(ac_row row, const uint64_t *set, ac_piece *room);

/* Keeps only the members of `row` that are in `other` too, except `skipped`. */
void ac_row_narrow(ac_row *row, ac_row other, int32_t skipped);

/* Counts the members of a row that are in `set`, up to `most`, and writes them to `found`. */
int32_t ac_row_find(ac_row row, const uint64_t *set, int32_t most, int32_t *found);

/* Moves the component of `seed` from `open` to `members`, breadth first, and returns its size. */
int32_t ac_take_component(const ac_close_graph *graph, uint64_t *open, int32_t seed,
                          int32_t *members);

/* Adds to an independent set each vertex that fits, in rising order. */
void ac_fill_greedily(const ac_close_graph *graph, uint64_t *chosen, uint64_t *scratch);

/* Copies subgraphs out of one graph, within a limit on their pieces in all. */
typedef struct {
    const ac_close_graph *graph;
    double pieces_left;
    int32_t *place;
    uint64_t *inside, *row, *touched;
} ac_extractor;

ac_extractor ac_extractor_take(ac_pool *pool, const ac_close_graph *graph, double pieces);

/* Vertex i of `part` is members[i]. Fails with LIMIT or CANCELLED, leaving no message. */
anticlust_status ac_extract(ac_run *run, ac_extractor *from, const int32_t *members, int32_t count,
                            ac_pool *pool, ac_close_graph *part);

#endif
