/* The closest pairs of units, in rising distance. A partition's dispersion is the distance of the
 * first pair that shares a group, so a threshold on dispersion is a number of pairs to separate. */
#ifndef AC_CLOSE_H
#define AC_CLOSE_H

#include "base/graph.h"
#include "distance/distance.h"
#include "rules/rules.h"

#include <math.h>

typedef struct {
    ac_graph graph; /* a block's own closest pair is an edge from it to itself */
    double *distance;
    double limit; /* every pair closer than this is listed, and no other */
} ac_close_pairs;

/* Lists about the `keep` closest pairs. O(n^2) distances. */
anticlust_status ac_close_pairs_find(ac_run *run, const anticlust_distance *distance,
                                     const ac_rules *rules, double keep, ac_pool *pool,
                                     ac_close_pairs *close);

/* How many pairs must be separated for a dispersion of at least this. */
int32_t ac_pairs_below(const ac_close_pairs *close, double dispersion);

/* And for one above this. */
static inline int32_t ac_pairs_within(const ac_close_pairs *close, double dispersion)
{
    return ac_pairs_below(close, nextafter(dispersion, INFINITY));
}

/* The first pair from `from` on that shares a group, or the number of pairs. */
static inline int32_t ac_first_unseparated(const ac_close_pairs *close, const int32_t *labels,
                                           int32_t groups, int32_t from)
{
    const ac_edge *edges = close->graph.edges;
    while (from < close->graph.edge_count &&
           (labels[edges[from].first] != labels[edges[from].second] ||
            labels[edges[from].first] == groups))
        from++;
    return from;
}

#endif
