/* A partition's items packed slot by slot, so that one call of a distance kernel measures an item
 * against a group, or against a run of groups. Each slot has a few spare seats if its size may
 * grow. */
#ifndef AC_SEATS_H
#define AC_SEATS_H

#include "distance/distance.h"
#include "rules/move.h"

typedef struct {
    const anticlust_distance *distance;
    ac_partition *partition;
    int32_t *first;   /* each slot's first seat; its items take the first of them */
    int32_t *item_at; /* for each seat; a spare one keeps some item, to be measured and ignored */
    int32_t *seat_of; /* for each item */
    ac_packed_rows packed;
    int32_t count;
} ac_seats;

/* For partitions with about the sizes that this one has now. */
ac_seats ac_seats_take(ac_pool *pool, const anticlust_distance *distance, ac_partition *partition);

/* Seats the partition's units in this order, or in their own if it is NULL. */
anticlust_status ac_seats_fill(ac_seats *seats, const int32_t *order);

/* Whether each slot has a seat for all its items after the move. */
bool ac_seats_suffice(const ac_seats *seats, const ac_move *move);

/* Makes the move, in the partition too. */
void ac_seats_apply(ac_seats *seats, const ac_move *move);

static inline int32_t ac_seats_end(const ac_seats *seats, int32_t slot)
{
    return seats->first[slot] + seats->partition->size[slot];
}

static inline int32_t ac_unit_at(const ac_seats *seats, int32_t seat)
{
    return seats->partition->rules->unit_of[seats->item_at[seat]];
}

#endif
