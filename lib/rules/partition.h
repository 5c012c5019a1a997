/* A partition of the units, with each slot's size, counts and members kept up to date. */
#ifndef AC_PARTITION_H
#define AC_PARTITION_H

#include "base/random.h"
#include "rules/rules.h"

enum { AC_MOVE_UNITS = 6 };

/* Distinct units, each with another slot than its own. */
typedef struct {
    int32_t count;
    int32_t unit[AC_MOVE_UNITS], to[AC_MOVE_UNITS];
} ac_move;

typedef struct {
    int32_t count;
    int32_t slot[2 * AC_MOVE_UNITS];
} ac_slots;

typedef struct {
    const ac_rules *rules;
    int32_t *label; /* followed by `slots`, as the swap kernels need */
    int32_t *size;
    int32_t *counts; /* groups x counters */
    int64_t repeats;
    int32_t *head, *next, *previous; /* each slot's members in a ring; the head is -1 if empty */

    /* What ac_partition_gather leaves: the counters that a move bears on, and their changes. */
    int32_t touched_count, *touched, *change;
    bool *listed;
} ac_partition;

ac_partition ac_partition_take(ac_pool *pool, const ac_rules *rules);

/* The same partition with scratch of its own, for a thread that keeps to its own groups. */
ac_partition ac_partition_share(ac_pool *pool, const ac_partition *partition);

void ac_partition_empty(ac_partition *partition);
void ac_partition_place(ac_partition *partition, int32_t unit, int32_t slot);
void ac_partition_load(ac_partition *partition, const int32_t *labels);
void ac_partition_apply(ac_partition *partition, const ac_move *move);

/* Without rules: a random partition with these sizes, as anticlust_shuffle makes it. */
void ac_partition_deal(ac_partition *partition, const int32_t *sizes, ac_random *random);

/* The slots that lose or gain a unit. */
ac_slots ac_move_slots(const ac_partition *partition, const ac_move *move);

/* Returns the slot's size after the move. */
int32_t ac_partition_gather(ac_partition *partition, const ac_move *move, int32_t slot);

/* Whether a valid partition stays valid, with no more repeats than the rules allow. */
bool ac_partition_permits(ac_partition *partition, const ac_move *move);
bool ac_partition_valid(const ac_partition *partition);

static inline int32_t *ac_counts_of(const ac_partition *partition, int32_t group)
{
    return partition->counts + (size_t)group * (size_t)partition->rules->counters;
}

/* Each member in turn, or -1 if there is none. */
static inline int32_t ac_partition_rotate(ac_partition *partition, int32_t slot)
{
    int32_t unit = partition->head[slot];
    if (unit >= 0)
        partition->head[slot] = partition->next[unit];
    return unit;
}

static inline ac_move ac_relocation(int32_t unit, int32_t to)
{
    return (ac_move){1, {unit}, {to}};
}

static inline ac_move ac_exchange(const ac_partition *partition, int32_t u, int32_t v)
{
    return (ac_move){2, {u, v}, {partition->label[v], partition->label[u]}};
}

/* False, changing nothing, if the unit is -1, is pinned or moves already, or the move is full. */
bool ac_move_extend(const ac_partition *partition, ac_move *move, int32_t unit, int32_t to);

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

#endif
