/* The linear relaxation: each vertex has a share from 0 to 1, and a clique's shares add up to at
 * most 1. Its dual gives each clique a weight. Whatever the weights are, no independent set is
 * larger than their sum plus what each vertex's cover lacks of 1; so the proof does not rest on how
 * well the solver has converged. */
#ifndef AC_SUBSET_RELAXATION_H
#define AC_SUBSET_RELAXATION_H

#include "subset/independent.h"

typedef struct {
    double weight;
    int32_t size;
    bool slack;
} ac_clique;

/* A zeroed one is empty, and may be freed. */
struct ac_relaxation {
    ac_pool pool;
    ac_clique *cliques;
    int32_t *members; /* of each clique in turn */
    int32_t count, capacity, used, room;
    double *share, *pull;
    double *cover; /* the weight of the cliques that hold each vertex */
    double bound;  /* from the present weights, rounding allowed for */
    ac_random random;
};

anticlust_status ac_relaxation_start(ac_relaxation *self, const ac_close_graph *graph);

/* Starts `self` as what `from` is on the open vertices. */
anticlust_status ac_relaxation_copy(ac_relaxation *self, const ac_relaxation *from,
                                    const ac_remainder *rest);
void ac_relaxation_free(ac_relaxation *self);

/* Adds cliques that the shares overfill, moves the weights and sets `bound` and `cover`, all for
 * the open vertices. These may only become fewer from call to call. */
anticlust_status ac_relaxation_tighten(ac_relaxation *self, ac_remainder *rest, ac_budget *budget);

#endif
