/* Separates the pairs that are nearer than a threshold, with no list of them: it takes a unit that
 * is in conflict, and swaps it with a near unit of a group in which it has room. Units that stay in
 * conflict gain weight, until others make way for them. */
#ifndef AC_SEPARATE_H
#define AC_SEPARATE_H

#include "search/search.h"
#include "search/seats.h"

typedef struct {
    const ac_search *search;
    ac_seats seats;
    ac_random *random;
    ac_budget *budget;
    double threshold;
    double gain; /* in diversity, over all the moves so far */

    /* For each unit. No pair in a group is nearer than the gaps of both its ends. */
    double *gap;
    double *inner_near; /* the least distance among its own items */
    int32_t *weight;
    bool *queued;

    int32_t *queue, queue_length; /* the units whose gap is below the threshold */
    double *row, *survey;         /* scratch for each seat */
} ac_separation;

ac_separation ac_separation_take(ac_pool *pool, const ac_search *search, ac_partition *partition,
                                 ac_random *random, ac_budget *budget);

/* Returns whether it reached the threshold. It gives up after `patience` steps without progress. */
bool ac_separate(ac_separation *job, double threshold, double patience);

#endif
