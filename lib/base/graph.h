/* A graph with numbered edges. Its first t edges are a graph too, at no extra cost. */
#ifndef AC_GRAPH_H
#define AC_GRAPH_H

#include "base/pool.h"
#include "base/run.h"

typedef struct {
    int32_t first, second;
} ac_edge;

typedef struct {
    int32_t other, edge;
} ac_link;

/* Each vertex's links rise in their edge, and end with one whose edge is INT32_MAX. */
typedef struct {
    int32_t vertices, edge_count;
    const ac_edge *edges;
    int32_t *first;
    ac_link *links;
} ac_graph;

#define AC_EACH_LINK(link, graph, vertex, edges)                                                   \
    for (const ac_link *(link) = (graph)->links + (graph)->first[vertex]; (link)->edge < (edges);  \
         (link)++)

/* The graph keeps using `edges`. An edge may join a vertex to itself. `run` may be NULL. */
anticlust_status ac_graph_build(ac_run *run, ac_graph *graph, ac_pool *pool, int32_t vertices,
                                const ac_edge *edges, int32_t count);

/* Drops vertices with fewer than `degree` links to those that remain. `order` lists the dropped in
 * the order of their going, then the rest; `core` is how many remain. */
anticlust_status ac_graph_peel(const ac_graph *graph, int32_t edges, int32_t degree, int32_t *order,
                               int32_t *core);

/* Grows a clique greedily from each of the listed vertices, up to `wanted`, and moves the largest
 * to the front of the list. */
anticlust_status ac_graph_clique(const ac_graph *graph, int32_t edges, int32_t *list, int32_t count,
                                 int32_t wanted, ac_budget *budget, int32_t *size);

#endif
