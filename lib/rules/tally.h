/* A partition of the units, with each slot's size, counts and members kept up to date. */
#ifndef AC_TALLY_H
#define AC_TALLY_H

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

    /* What ac_tally_gather leaves: the counters that a move bears on, and their changes. */
    int32_t touched_count, *touched, *change;
    bool *listed;
} ac_tally;

ac_tally ac_tally_take(ac_pool *pool, const ac_rules *rules);

/* The same partition with scratch of its own, for a thread that keeps to its own groups. */
ac_tally ac_tally_share(ac_pool *pool, const ac_tally *tally);

void ac_tally_empty(ac_tally *tally);
void ac_tally_place(ac_tally *tally, int32_t unit, int32_t slot);
void ac_tally_load(ac_tally *tally, const int32_t *labels);
void ac_tally_apply(ac_tally *tally, const ac_move *move);

/* Without rules: a random partition with these sizes, as anticlust_shuffle makes it. */
void ac_tally_deal(ac_tally *tally, const int32_t *sizes, ac_random *random);

/* The slots that lose or gain a unit. */
ac_slots ac_move_slots(const ac_tally *tally, const ac_move *move);

/* Returns the slot's size after the move. */
int32_t ac_tally_gather(ac_tally *tally, const ac_move *move, int32_t slot);

/* Whether a valid partition stays valid, with no more repeats than the rules allow. */
bool ac_tally_permits(ac_tally *tally, const ac_move *move);
bool ac_tally_valid(const ac_tally *tally);

static inline int32_t *ac_counts_of(const ac_tally *tally, int32_t group)
{
    return tally->counts + (size_t)group * (size_t)tally->rules->counters;
}

/* Each member in turn, or -1 if there is none. */
static inline int32_t ac_tally_rotate(ac_tally *tally, int32_t slot)
{
    int32_t unit = tally->head[slot];
    if (unit >= 0)
        tally->head[slot] = tally->next[unit];
    return unit;
}

static inline ac_move ac_relocation(int32_t unit, int32_t to)
{
    return (ac_move){1, {unit}, {to}};
}

static inline ac_move ac_exchange(const ac_tally *tally, int32_t u, int32_t v)
{
    return (ac_move){2, {u, v}, {tally->label[v], tally->label[u]}};
}

/* False, changing nothing, if the unit is -1, is pinned or moves already, or the move is full. */
bool ac_move_extend(const ac_tally *tally, ac_move *move, int32_t unit, int32_t to);

/* 1 if the move's i-th unit joins the slot, -1 if it leaves it, else 0. */
static inline int32_t ac_move_sign(const ac_tally *tally, const ac_move *move, int32_t i,
                                   int32_t slot)
{
    return (move->to[i] == slot) - (tally->label[move->unit[i]] == slot);
}

static inline int32_t ac_size_after(const ac_tally *tally, const ac_move *move, int32_t slot)
{
    int32_t size = tally->size[slot];
    for (int32_t i = 0; i < move->count; i++)
        size += ac_move_sign(tally, move, i, slot) * tally->rules->weight[move->unit[i]];
    return size;
}

#endif
