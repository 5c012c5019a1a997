/* Annealing with loose sizes. Units move one at a time, and a group pays for each unit that it has
 * too many or too few. A visit then weighs K moves in place of n swaps, and a swap's barrier is
 * taken in two steps. That wins by far where distances have little structure, and loses where near
 * rows should change places, so a search tries both. */
#ifndef AC_LOOSE_H
#define AC_LOOSE_H

#include "search/pending.h"
#include "search/search.h"

typedef struct {
    const ac_model *model;
    size_t stride;
    float *rows;    /* the pair values less their ends' centres, scaled */
    float *centres; /* on the same scale */
    float *sums;    /* a row for each group, and one of zeros */
    float *own;     /* each unit's sum with its own group */
    float *noise;   /* logarithms of random numbers; a sweep takes a stretch of them */
    int32_t *label, *best;
    double typical; /* of the sum between a unit and a random group */
    bool prepared;
} ac_loose;

/* For a search with a model, in runs that have no threshold. */
bool ac_sizes_can_loosen(const ac_search *search);

ac_loose ac_loose_take(ac_pool *pool, const ac_model *model);

/* Melts the partition and cools it over the budget. The best that it passes with the partition's
 * own sizes goes to `pending`. */
void ac_anneal_loosely(ac_loose *loose, const ac_partition *partition, ac_pending *pending,
                       ac_random *random, ac_budget *budget);

#endif
