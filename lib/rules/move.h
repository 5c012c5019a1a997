/* The moves that every search makes: relocations, swaps, unequal exchanges and rings of three. */
#ifndef AC_MOVE_H
#define AC_MOVE_H

#include "rules/partition.h"

typedef struct {
    int32_t count;
    int32_t slot[2 * AC_MOVE_UNITS];
} ac_slots;

static inline ac_move ac_relocation(int32_t unit, int32_t to)
{
    return (ac_move){.count = 1, .unit = {unit}, .to = {to}};
}

static inline ac_move ac_exchange(const ac_partition *partition, int32_t u, int32_t v)
{
    return (ac_move){.count = 2, .unit = {u, v}, .to = {partition->label[v], partition->label[u]}};
}

static inline bool ac_is_moved(const ac_move *move, int32_t unit)
{
    for (int32_t i = 0; i < move->count; i++)
        if (move->unit[i] == unit)
            return true;
    return false;
}

/* 1 if the move's i-th unit joins the slot, -1 if it leaves it, else 0. */
static inline int32_t ac_move_sign(const ac_partition *partition, const ac_move *move, int32_t i,
                                   int32_t slot)
{
    return (move->to[i] == slot) - (partition->label[move->unit[i]] == slot);
}

static inline int32_t ac_size_after(const ac_partition *partition, const ac_move *move,
                                    int32_t slot)
{
    int32_t size = partition->size[slot];
    for (int32_t i = 0; i < move->count; i++)
        size += ac_move_sign(partition, move, i, slot) * partition->rules->unit_size[move->unit[i]];
    return size;
}

/* Two units of one size change places, so that no slot's size changes. */
static inline bool ac_is_even_swap(const ac_partition *partition, const ac_move *move)
{
    const int32_t *label = partition->label, *size = partition->rules->unit_size;
    return move->count == 2 && move->to[0] == label[move->unit[1]] &&
           move->to[1] == label[move->unit[0]] && size[move->unit[0]] == size[move->unit[1]];
}

/* The slots that lose or gain a unit. */
ac_slots ac_move_slots(const ac_partition *partition, const ac_move *move);

/* Lists in the partition's scratch the counters whose count or limits the move changes in a slot,
 * and returns the slot's size after it. */
int32_t ac_move_touch(ac_partition *partition, const ac_move *move, int32_t slot);

/* Lists in the partition's scratch the items that a slot has after the move, and counts them. */
int32_t ac_items_after(ac_partition *partition, const ac_move *move, int32_t slot);

/* Whether a valid partition stays valid, and no wish that is settled is set back. */
bool ac_move_permitted(ac_partition *partition, const ac_move *move);

/* How a search rates a move that is being put together: higher is better. */
typedef double (*ac_move_rating)(void *user, const ac_move *move);

/* Tries to make a refused swap valid: by a ring through a third slot, by more units that even out
 * unequal blocks, or by a second swap between the same two slots. `rate` may be NULL. */
bool ac_move_complete(ac_partition *partition, ac_move *move, ac_random *random,
                      ac_move_rating rate, void *user);

/* Makes up to this many random swaps that the rules permit. */
void ac_shake(ac_partition *partition, int32_t swaps, ac_random *random);

#endif
