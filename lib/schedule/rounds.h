/* Planning and scoring rounds. The repeats are lowered over all the rounds at once, and the engine
 * then improves one round at a time without raising them. */
#ifndef AC_ROUNDS_H
#define AC_ROUNDS_H

#include "schedule/schedule.h"
#include "solve/job.h"

/* ---- meetings.c ---- */

enum { AC_PAST_LEVELS = 64 };

/* What is known of the pairs before any round. */
typedef struct {
    const ac_spec *spec;
    ac_roster past;               /* each item's AVOID rules; `first` is NULL if there are none */
    int32_t *block_of;            /* see ac_find_blocks */
    double joined;                /* the pairs that must stay together */
    double pairs[AC_PAST_LEVELS]; /* the others, by how often they have met */
} ac_history;

/* What counting proves of rounds with some sizes. */
typedef struct {
    double meetings; /* in the round that has the fewest */
    double overlap;  /* the fewest pairs that any two rounds have in common */
    int32_t largest; /* size */
} ac_round_shape;

/* Refuses rounds of so many meetings in all, if that is past the limit. */
anticlust_status ac_history_make(anticlust_context *context, const ac_spec *spec, int32_t rounds,
                                 double meetings, ac_pool *pool, ac_history *history);

ac_round_shape ac_shape_of(const ac_history *history, const int32_t *sizes);

/* The most rounds that can be without a repeat, and the least that so many can cost. */
double ac_free_rounds(const ac_history *history, ac_round_shape shape);
int64_t ac_least_schedule_cost(const ac_history *history, ac_round_shape shape, int32_t rounds);

/* Counts afresh from the result's points, and writes their repeats, its figures and its findings.
 */
anticlust_status ac_report_meetings(const ac_history *history, anticlust_result *result);

/* ---- plan.c ---- */

/* Fills the schedule with valid rounds that cost as little as it can find. */
anticlust_status ac_lower_repeats(ac_job *job, const ac_history *history, ac_schedule *schedule,
                                  ac_random *random, ac_budget *budget);

/* ---- seating.c: two units change seats in every round, which keeps the rounds' repeats ---- */

/* So that the rounds break as few rules as possible, and bring no pairs together that met in the
 * past. The rounds need not be valid, but must be loaded. */
void ac_seat_for_rules(ac_schedule *schedule, ac_random *random, ac_budget *budget);

/* So that the rounds' totals add up to as much as possible. */
anticlust_status ac_seat_for_total(ac_job *job, ac_schedule *schedule, ac_random *random,
                                   ac_budget *budget);

/* ---- rounds.c ---- */

/* Scores the labels if there are any, or else plans. */
anticlust_status ac_run_rounds(anticlust_context *context, const anticlust_problem *problem,
                               int32_t rounds, const int32_t *labels, anticlust_result **result);

#endif
