/* What the two halves of the repair share: repair.c keeps the constraints and prices moves, and
 * remedies.c proposes the moves that bear on one constraint. */
#ifndef AC_REMEDIES_H
#define AC_REMEDIES_H

#include "rules/repair.h"

/* Constraints are numbered: the sizes, the stored counters, the sparse ones, the close pairs. */
static inline int32_t ac_counter_constraint(const ac_rules *rules, int32_t group, int32_t counter)
{
    int32_t stored = rules->stored_counters;
    return rules->slots + (counter < stored ? group : rules->groups - 1) * stored + counter;
}

static inline int32_t ac_pair_constraint(const ac_rules *rules, int32_t edge)
{
    return ac_counter_constraint(rules, 0, rules->counters) + edge;
}

/* For a counter's constraint. A sparse counter's is about no one group. */
enum { AC_ANY_GROUP = -1 };

typedef struct {
    int32_t group, counter;
} ac_counter_cell;

static inline ac_counter_cell ac_cell_of(const ac_rules *rules, int32_t constraint)
{
    int32_t stored = rules->stored_counters, at = constraint - rules->slots;
    if (at < rules->groups * stored)
        return (ac_counter_cell){at / stored, at % stored};
    return (ac_counter_cell){AC_ANY_GROUP, at - (rules->groups - 1) * stored};
}

typedef struct {
    ac_move move;
    double price;
    int32_t ties;
} ac_remedy;

/* ---- repair.c ---- */

/* Makes the move the best, if it is permitted and cheaper. */
void ac_consider(ac_repair *repair, ac_move move, ac_remedy *best);

/* Counts the groups that break a sparse counter, and picks one of them at random if asked to. */
int32_t ac_find_broken_groups(ac_repair *repair, int32_t counter, int32_t *picked);

/* ---- remedies.c ---- */

/* Its price is infinite if no move was permitted. */
ac_remedy ac_best_remedy(ac_repair *repair, int32_t constraint);

#endif
