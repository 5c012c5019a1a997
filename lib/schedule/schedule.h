/* A partition for each round, with what its repeats and its turns at sitting out cost. */
#ifndef AC_SCHEDULE_H
#define AC_SCHEDULE_H

#include "base/run.h"
#include "rules/move.h"

/* One repeat outweighs the meetings beyond a pair's second, which cost 1, 2, 3 and so on, and an
 * unfair turn outweighs the repeats. */
enum { AC_REPEAT_COST = 1 << 10, AC_TURN_COST = 1 << 30 };

typedef struct {
    const ac_rules *rules;
    int32_t count;
    ac_partition *rounds;
    const ac_roster *past; /* each item's meetings before the rounds, numbered; or NULL */

    /* For each pair of units, the meetings of their items; NULL if they are too many to store.
     * Under a symmetry, the pairs of one orbit share a count. */
    int32_t *met;
    const int32_t *orbit; /* of each pair; or NULL */

    int32_t *missed;  /* how often each unit sat out in the past */
    int32_t *sat_out; /* and how often in all */
    ac_range turn;    /* and how often is fair */
    int64_t cost;
} ac_schedule;

/* ---- schedule.c ---- */

ac_schedule ac_schedule_take(ac_pool *pool, const ac_rules *rules, int32_t count,
                             const ac_roster *past, double memory);

/* Counts the meetings, the turns and the cost from the rounds' labels. Returns the work of that. */
double ac_schedule_load(ac_schedule *schedule);

/* How often two items met before the rounds. */
int32_t ac_met_in_the_past(const ac_roster *past, int32_t first, int32_t second);

/* What it costs that two units meet in a round, and that one sits it out rather than takes part,
 * given the other rounds. */
int64_t ac_meeting_cost(const ac_schedule *schedule, int32_t round, int32_t u, int32_t v);
int64_t ac_absence_cost(const ac_schedule *schedule, int32_t round, int32_t unit);

/* The most that a unit could save by going elsewhere in a round. */
int64_t ac_seat_cost(const ac_schedule *schedule, int32_t round, int32_t unit);

/* What a move would cost in a partition that stands for a round. It knows of no symmetry. */
int64_t ac_price_in_round(const ac_schedule *schedule, int32_t round, const ac_partition *partition,
                          const ac_move *move);

/* The counted work of that, for a swap. */
double ac_swap_work(const ac_schedule *schedule);

/* What it would cost in the round itself, under any symmetry. */
int64_t ac_schedule_price(ac_schedule *schedule, int32_t round, const ac_move *move);

/* Makes a move. The second leaves the round's partition to the caller, who must make it next. */
void ac_schedule_apply(ac_schedule *schedule, int32_t round, const ac_move *move);
void ac_schedule_count(ac_schedule *schedule, int32_t round, const ac_move *move);

/* ---- tabu.c ---- */

/* Lowers the cost by moves that the rules permit, until it is at most `enough` or so much work has
 * brought no gain. It leaves the best schedule that it has seen. */
anticlust_status ac_tabu_search(ac_schedule *schedule, int64_t enough, double patience,
                                ac_random *random, ac_budget *budget);

#endif
