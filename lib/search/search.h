/* One search for one objective, and the steps that it is made of. It works on a model of the whole
 * problem if there is one, and otherwise on one window of near units at a time. */
#ifndef AC_SEARCH_H
#define AC_SEARCH_H

#include "objective/close.h"
#include "objective/model.h"
#include "rules/repair.h"

typedef struct {
    ac_run *run;
    const ac_rules *rules;
    const ac_objective *objective;
    const ac_model *model;       /* of the whole problem, or NULL */
    const int32_t *start;        /* valid labels of the units */
    const int32_t *order;        /* without a model: the units, with near ones close together */
    const ac_close_pairs *close; /* or NULL; with a model, annealing needs them for dispersion */
    anticlust_archive front;     /* of merits */
    bool estimated;              /* evaluating costs too much, so the front's values are relative */
    ac_merit bound;              /* proved limits, or infinity */
    bool reported;               /* the progress callback may read the front's ends */
    int64_t restarts;            /* done so far */
    bool complete;               /* the front is proved whole */
} ac_search;

/* Evaluates the labels of the units from scratch; the second also offers them to the front. */
anticlust_status ac_search_evaluate(const ac_search *search, const int32_t *labels,
                                    ac_merit *merit);
anticlust_status ac_search_offer(ac_search *search, const int32_t *labels);
double ac_offer_work(const ac_search *search);

/* Tells the progress callback of a front that is to be part of the search's. */
void ac_search_report(const ac_search *search, const anticlust_archive *front);

/* A row has so few partners in such a group that each counts. */
bool ac_has_small_groups(const ac_rules *rules);

/* Whether the bounds show that the objective can gain nothing more. */
bool ac_search_proved(const ac_search *search);
bool ac_reaches(double value, double bound);

/* Drops the points whose neighbours are closest, until at most so many are left. */
void ac_thin_front(anticlust_archive *front, int32_t points);

/* Fills the repair with a random valid partition, or failing that a shaken copy of the start. */
void ac_draw_start(const ac_search *search, ac_repair *repair, ac_random *random,
                   ac_budget *budget);

/* With a model. `restarts` may be INT64_MAX under a time limit. Both do this shard's share. */
anticlust_status ac_mbpi(ac_search *search, int64_t restarts);
anticlust_status ac_bils(ac_search *search, int64_t restarts);

/* With a model: annealing runs along the front, or for the value alone, within the budget. None
 * does more than `longest` work. */
anticlust_status ac_anneal_front(ac_search *search, double longest, ac_budget *budget);

/* Without a model: one annealing run on the partition, window by window. It must already keep the
 * threshold. Its length is that of so many restarts, each of one pass or more, or with 0 what
 * fits the budget. It tells how many it did. */
anticlust_status ac_anneal_by_windows(const ac_search *search, ac_partition *partition,
                                      double threshold, int64_t *restarts, ac_random *random,
                                      ac_budget *budget);

/* The work of the shortest such run: one pass, which only descends. */
double ac_shortest_run_by_windows(const ac_search *search);

/* Writes the labels of the units in so many independent draws. The goal must be the value alone. */
anticlust_status ac_draw_partitions(const ac_search *search, int32_t count, int32_t *slots);

/* Whether the objective is to make groups alike in their features, with sizes as the only rule; and
 * the search for that, which needs no model. */
bool ac_suits_kmeans(const ac_search *search);
anticlust_status ac_kmeans(ac_search *search, ac_budget *budget);

/* Whether a run of this much work sees whole groups, as it must to keep a threshold. */
bool ac_windows_see_whole_groups(const ac_search *search, double work);

/* Raises the partition's dispersion by swaps among near units, and adds it and the steps on the way
 * to `steps`, with values relative to its own. It gives up once `patience` tries have not helped.
 */
anticlust_status ac_raise_dispersion(const ac_search *search, ac_partition *partition,
                                     double patience, ac_random *random, ac_budget *budget,
                                     anticlust_archive *steps);

#endif
