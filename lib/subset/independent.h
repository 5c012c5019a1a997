/* A largest independent set of a graph, and the methods that find and prove one. */
#ifndef AC_SUBSET_INDEPENDENT_H
#define AC_SUBSET_INDEPENDENT_H

#include "base/random.h"
#include "subset/graph.h"

/* An independent set, and a proved limit on the size of any. */
typedef struct {
    uint64_t *chosen;
    int32_t size, bound;
} ac_standing;

/* Improves on `standing->chosen` until it is proved or the budget is spent. A `goal` above 0 also
 * ends the search once the size reaches it or the bound falls below it. */
anticlust_status ac_largest_independent(const ac_close_graph *graph, int32_t goal,
                                        ac_budget *budget, ac_standing *standing);

/* A problem being cut down. `chosen` is an independent set of open and settled vertices. */
typedef struct {
    const ac_close_graph *graph;
    uint64_t *open, *chosen;
    uint64_t *changed; /* the vertices that lost a neighbour since they were last looked at */
    int32_t settled;   /* how many of `chosen` are no longer open */
    uint64_t *unseen;  /* from here on, scratch */
    int32_t *members;
    ac_piece *around, *rivals;
} ac_remainder;

/* Every vertex is open, and none chosen. */
ac_remainder ac_remainder_take(ac_pool *pool, const ac_close_graph *graph);
void ac_remainder_drop(ac_remainder *rest, int32_t v);
void ac_remainder_settle(ac_remainder *rest, int32_t v);

/* Both keep a largest set within reach, and never make `chosen` smaller. The first applies the
 * domination rule, and the second solves the small components. */
void ac_drop_dominated(ac_remainder *rest, ac_budget *budget);
anticlust_status ac_settle_small(ac_remainder *rest, ac_budget *budget);

/* The number of cliques in a greedy cover of the open vertices, which it closes. */
int32_t ac_greedy_cover(ac_remainder *rest, ac_budget *budget);

/* Anneals from `chosen`, and keeps what is better wherever the two sets differ. */
anticlust_status ac_anneal_independent(const ac_close_graph *graph, ac_random random,
                                       ac_budget *budget, ac_standing *standing);

/* Takes from `other` each connected part of the difference in which it has more vertices. */
anticlust_status ac_cross_independent(const ac_close_graph *graph, const uint64_t *other,
                                      ac_standing *standing);

/* The two exact searches ask for a set as large as the bound, and lower it each time that there is
 * none. So their work counts even when the budget ends first. */
enum { AC_MOST_FOR_BRANCHING = 4096 };

/* How far a search for a set of `wanted` has come, so that a later call can go on from there. */
typedef struct {
    int32_t wanted, branches_done; /* at the root */
    double work_left;              /* an estimate that errs on the low side */
} ac_bookmark;

/* Branches on greedy clique covers: cheap steps, for dense or small graphs. It works on the
 * subgraph of `members`, or all vertices if NULL; bit i of `chosen` stands for the i-th. The
 * bookmark starts as zeros. */
anticlust_status ac_branch_on_covers(const ac_close_graph *graph, const int32_t *members,
                                     int32_t count, ac_bookmark *bookmark, ac_budget *budget,
                                     ac_standing *standing);

/* Branches on the linear relaxation: dear steps with tight bounds, for geometric graphs. Above
 * AC_MOST_FOR_BRANCHING vertices it only tightens the relaxation, which lasts between calls. */
typedef struct ac_relaxation ac_relaxation;
anticlust_status ac_branch_on_relaxation(const ac_close_graph *graph, ac_relaxation *root,
                                         ac_budget *budget, ac_standing *standing);

#endif
