/* A window is a few hundred units made into a small model, which the annealer takes as it does a
 * whole problem. The other members of their groups are held still, and enter as sums. */
#ifndef AC_WINDOW_H
#define AC_WINDOW_H

#include "search/anneal.h"
#include "search/search.h"

/* The units that a window is taken from and measured against: whole groups, or their members in one
 * part of the data. */
typedef struct {
    int32_t *units;
    int32_t count;
    const int32_t *slots; /* with the outside, if it is among them, last */
    int32_t slot_count;
    bool partial; /* its groups have other members */
} ac_region;

typedef struct {
    const ac_search *search;
    ac_partition whole;
    ac_rules rules; /* of the window's units and slots; only sizes */
    ac_partition partition;
    ac_model model;
    ac_annealer annealer;
    bool alone; /* no other window is open, so it may be compiled on all the threads */

    int32_t *units, *slots; /* the window's, in the numbers of the whole problem */
    int32_t *local_slot;    /* the other way round, from 1; 0 for a slot that it does not have */
    int32_t *held, *unseen; /* each slot's items beyond the window, and beyond the region */
    int32_t *before;        /* each unit's slot on opening */
    bool *inside;           /* for each unit of the problem */
    ac_roster blocks;       /* see ac_layout */
    double *held_total;
} ac_window;

/* Room for so many units and slots, in the pool. The window stays where it is. */
void ac_window_take(ac_window *window, ac_pool *pool, const ac_search *search,
                    const ac_partition *whole, int32_t units, int32_t slots);

/* The bytes that this takes, about. */
double ac_window_bytes(const ac_objective *objective, double units, double slots);

/* Compiles the model of these movable units of the region, and prepares the annealer. */
anticlust_status ac_window_open(ac_window *window, const ac_region *region, const int32_t *units,
                                int32_t count, ac_random *random, ac_budget *budget);

/* Leaves the window's moves in the whole partition's labels and sizes, or takes them back. If only
 * sizes matter, the whole partition must be loaded again before its rings are used. */
void ac_window_close(ac_window *window, bool keep);

#endif
