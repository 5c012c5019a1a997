/* A partition of the units, with each slot's size, counts and members kept up to date. */
#ifndef AC_PARTITION_H
#define AC_PARTITION_H

#include "base/random.h"
#include "rules/rules.h"

enum { AC_MOVE_UNITS = 6 };

/* Distinct units, each with another slot than its own. */
struct ac_move {
    int32_t count;
    int32_t unit[AC_MOVE_UNITS], to[AC_MOVE_UNITS];
};

struct ac_partition {
    const ac_rules *rules;
    int32_t *label; /* followed by `slots`, as the swap kernels need */
    int32_t *size;
    int32_t *counts;                 /* groups x stored counters */
    int32_t *head, *next, *previous; /* each slot's members in a ring; the head is -1 if empty */

    /* A window's partition numbers its own units and slots. It leaves the rules to the whole
     * partition, and makes each move there too. NULL if there is none, or only sizes matter. */
    ac_partition *whole;
    const int32_t *whole_unit, *whole_slot;

    /* Scratch: the counters that a move bears on, with their changes, and a group's items. */
    int32_t touched_count, *touched, *change;
    bool *listed;
    int32_t *items;
};

#define AC_EACH_MEMBER(unit, partition, slot)                                                      \
    for (int32_t(unit) = (partition)->head[slot]; (unit) >= 0;                                     \
         (unit) = (partition)->next[unit] == (partition)->head[slot] ? -1                          \
                                                                     : (partition)->next[unit])

ac_partition ac_partition_take(ac_pool *pool, const ac_rules *rules);

/* The same partition with scratch of its own, for a thread that keeps to its own groups. */
ac_partition ac_partition_share(ac_pool *pool, const ac_partition *partition);

/* Empties the slots, and leaves the labels as they are. */
void ac_partition_empty(ac_partition *partition);
void ac_partition_place(ac_partition *partition, int32_t unit, int32_t slot);
void ac_partition_load(ac_partition *partition, const int32_t *labels);
void ac_partition_apply(ac_partition *partition, const ac_move *move);

/* Without rules: a random partition with these sizes, as anticlust_shuffle makes it. */
void ac_partition_shuffle(ac_partition *partition, const int32_t *sizes, ac_random *random);

/* Counts from the labels, as a sparse counter always is. */
int32_t ac_count_afresh(const ac_partition *partition, int32_t group, int32_t counter);

/* What the wishes among the counters cost. */
int64_t ac_partition_cost(const ac_partition *partition);

/* Whether it keeps the rules and the sizes in force. */
bool ac_partition_valid(const ac_partition *partition);

/* For self-checks: whether the sizes, counts and rings are those of the labels. */
bool ac_partition_consistent(const ac_partition *partition);

static inline int32_t ac_count_in(const ac_partition *partition, int32_t group, int32_t counter)
{
    int32_t stored = partition->rules->stored_counters;
    return counter < stored ? partition->counts[(size_t)group * stored + counter]
                            : ac_count_afresh(partition, group, counter);
}

/* Each member in turn, or -1 if there is none. */
static inline int32_t ac_next_member(ac_partition *partition, int32_t slot)
{
    int32_t unit = partition->head[slot];
    if (unit >= 0)
        partition->head[slot] = partition->next[unit];
    return unit;
}

/* A window's move in the numbers of the whole partition. */
static inline ac_move ac_move_in_whole(const ac_partition *window, const ac_move *move)
{
    ac_move translated = {.count = move->count};
    for (int32_t i = 0; i < move->count; i++) {
        translated.unit[i] = window->whole_unit[move->unit[i]];
        translated.to[i] = window->whole_slot[move->to[i]];
    }
    return translated;
}

#endif
