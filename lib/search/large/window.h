/* Anneals a few hundred near units of a region, with the rest of the region held still. Only the
 * window's own small matrix is stored. */
#ifndef AC_WINDOW_H
#define AC_WINDOW_H

#include "search/large/large.h"

enum { AC_WINDOW = 512, AC_WINDOW_STRIDE = AC_WINDOW + AC_BLOCK };

/* Temperatures are multiples of the distance from a typical unit to its nearest. */
typedef struct {
    double hot, cold;
    int32_t sweeps;
} ac_window_cooling;

typedef struct {
    const ac_large *search;
    ac_partition partition;
    ac_random random;
    ac_budget *budget;

    /* The region. Its slots are numbered from 0, in `local`. */
    const int32_t *units, *slots;
    int32_t unit_count, slot_count, item_count;
    int32_t *local, *first_item, *items, *item_slot;
    ac_packed_rows packed;
    double *row, *sums, *outside; /* for each slot, how many of its items lie beyond the region */

    /* The window. */
    int32_t from, count, *label;
    float *matrix, *table, *own, *weight, *coefficient, *to_group, *noise;
    double *nearest;
} ac_window;

ac_window ac_window_take(ac_pool *pool, const ac_large *search, int32_t items, int32_t slots);
void ac_window_enter(ac_window *window, const int32_t *units, int32_t unit_count,
                     const int32_t *slots, int32_t slot_count);
void ac_window_anneal(ac_window *window, int32_t from, int32_t count, ac_window_cooling cooling);

#endif
