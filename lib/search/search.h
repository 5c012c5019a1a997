/* What the searches on a stored model share. */
#ifndef AC_SEARCH_H
#define AC_SEARCH_H

#include "objective/close.h"
#include "pareto/archive.h"
#include "rules/repair.h"

typedef struct {
    ac_run *run;
    const ac_model *model;
    const int32_t *start;        /* valid labels of the units */
    const ac_close_pairs *close; /* for annealing, if dispersion counts */
    anticlust_archive front;     /* of the model's value and the dispersion */
    double bounds[2];            /* proved limits on both, or infinity */
    int64_t restarts;            /* done so far */
    bool complete;               /* the front is proved whole */
} ac_search;

/* The work to do on this many units when the caller sets no effort. */
double ac_default_work(int32_t units);

/* Evaluates a partition and offers it to the front. */
anticlust_status ac_search_offer(ac_search *search, const int32_t *labels);

/* Whether the bounds show that the objective in the options can gain nothing more. */
bool ac_search_proved(const ac_search *search);
bool ac_reaches(double value, double bound);

/* Fills the partition with a random valid partition, or failing that a shaken copy of the start. */
void ac_draw_start(const ac_search *search, ac_repair *repair, ac_random *random,
                   ac_budget *budget);

/* Makes up to this many random swaps that the rules permit. */
void ac_shake(ac_partition *partition, int32_t swaps, ac_random *random);

/* `restarts` may be INT64_MAX under a time limit. Both do only this shard's share. */
anticlust_status ac_mbpi(ac_search *search, int64_t restarts);
anticlust_status ac_bils(ac_search *search, int64_t restarts);

/* Anneals along the front, or for the one objective, within the budget. */
anticlust_status ac_sweep(ac_search *search, ac_budget *budget);

#endif
