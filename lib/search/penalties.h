/* A threshold on dispersion, as penalties in a gain table. Two units are close if they are nearer
 * than the threshold, and in conflict while they share a group. A unit can also be close to a slot:
 * to an item that is held there, or, in every group, to another of its own items. */
#ifndef AC_PENALTIES_H
#define AC_PENALTIES_H

#include "search/floats.h"

typedef struct {
    const ac_floats *floats;
    ac_gains_float *gains;
    float *rows;       /* those of `floats`, less the penalties */
    uint64_t *close;   /* for each of those rows, a bit for each unit */
    uint64_t *members; /* for each slot, a bit for each unit */
    size_t words;      /* in one set of bits */
    int32_t close_count, conflicts;
} ac_penalties;

/* Takes no memory for a model without dispersion. */
ac_penalties ac_penalties_take(ac_pool *pool, const ac_floats *floats, ac_gains_float *gains);

/* Gives each close pair the same penalty, and loads the gain table. A threshold of 0 has none. */
void ac_penalties_load(ac_penalties *penalties, double threshold, float penalty);

/* Counts the conflicts after a move. Call it before the move is made. */
void ac_penalties_follow(ac_penalties *penalties, const ac_move *move);

/* Changes the penalty p of each pair in conflict to growth * p + step, up to `most`. */
void ac_penalties_raise(ac_penalties *penalties, float growth, float step, float most);

/* Multiplies each other penalty that is above `least`. */
void ac_penalties_fade(ac_penalties *penalties, float factor, float least);

/* Counts the conflicts from the labels. */
int32_t ac_conflicts_afresh(const ac_penalties *penalties, double threshold);

#endif
