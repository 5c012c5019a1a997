/* The cheapest perfect matching of a sparse graph, by Edmonds' blossoms, with its dual values. */
#ifndef AC_BLOSSOM_H
#define AC_BLOSSOM_H

#include "base/graph.h"

/* A node is a vertex or, from `count` on, a blossom: an odd ring of nodes. */
typedef struct {
    int32_t parent;         /* the blossom around it, or -1 */
    int32_t next, previous; /* in that blossom's ring */
    ac_edge link;           /* from it to the next */
    int32_t base;           /* its one vertex that is not matched within it */
    int32_t base_child;     /* the node of its ring that holds the base; -1 if it has no ring */
    int32_t vertices;
    double dual; /* of a blossom; never negative */

    enum { AC_LOOSE, AC_OUTER, AC_INNER } role; /* in the tree that is being grown */
    ac_edge entry; /* into an inner node, from its parent in the tree */
    bool marked;
} ac_node;

typedef struct {
    double time;
    int32_t edge; /* or, if negative, minus the number of a blossom */
} ac_event;

typedef struct {
    int32_t count;
    const ac_graph *graph;
    const double *costs; /* of its edges */

    int32_t *mate;
    double *potential; /* each vertex's own dual, plus those of the blossoms around it */
    ac_node *nodes;
    int32_t *top; /* each vertex's outermost node */

    int32_t *spare, spare_count; /* blossoms not in use */
    int32_t *tree, tree_size;    /* the vertices that have been in the tree */
    bool *in_tree;
    ac_event *events; /* a heap: when edges will be tight, and blossoms used up */
    int32_t event_count, event_capacity;
    double horizon; /* the tree ends by then, so no later event is kept */
    double now, work;
    bool failed;
} ac_matching;

/* Free `events` afterwards. */
ac_matching ac_matching_take(ac_pool *pool, int32_t count);

/* The graph must have a perfect matching. Says in `done` whether the budget sufficed. */
anticlust_status ac_matching_solve(ac_matching *matching, const ac_graph *graph,
                                   const double *costs, ac_budget *budget, bool *done);

#endif
