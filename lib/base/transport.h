/* The transportation problem: put each item in a slot, within the slots' size limits, at the least
 * cost. It is solved exactly, by shortest paths over the slots. */
#ifndef AC_TRANSPORT_H
#define AC_TRANSPORT_H

#include "base/pool.h"
#include "base/run.h"

typedef struct {
    int32_t items, slots;

    /* The caller sets these. An item's costs are scratch, and last until the next call; a barred
     * slot's is infinite. */
    double *(*costs_of)(void *user, int32_t item);
    void *user;
    double row_work; /* of that call, with one look at each slot */
    const int32_t *least, *greatest;
    /* Sizes from `down` to `up` are free. The k-th item beyond them costs k times `strain`. */
    const int32_t *down, *up;
    double strain;
    /* If not 0, items whose numbers differ by a multiple of this may not share a slot. They must
     * have the same costs, or the earlier ones a single slot. */
    int32_t rows;

    int32_t *label, *size;
    double *
        price; /* of each slot and last of the sink; kept for a like problem, which then is quick */

    int32_t *head, *next, *previous; /* each slot's items in a list */
    int32_t *through;                /* the size that each slot passes on to the sink */
    int32_t sink_excess;
    bool cached; /* the next two have a row for each slot, and not only for the one in hand */
    double
        *move_cost; /* the least that it costs to move one of a slot's items to each other slot */
    int32_t *move_item; /* and which item that is */
    int32_t *stale, *came_from, *came_by;
    double *reach;
    bool *settled;
} ac_transport;

ac_transport ac_transport_take(ac_pool *pool, int32_t items, int32_t slots);

/* False if there is no way, or if the budget ends first. */
bool ac_transport_solve(ac_transport *problem, ac_budget *budget);

#endif
