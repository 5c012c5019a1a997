/* The stages of the default search, and how its effort is shared among them. */
#ifndef AC_EFFORT_H
#define AC_EFFORT_H

#include "solve/job.h"

/* The work to do on a whole model of this many units when the caller sets no effort; and on the
 * job's. */
double ac_work_for_units(const ac_run *run, int32_t units);
double ac_default_work(const ac_job *job);

/* Lowers the effort if the usual one might not end in time: annealing that is cut off is wasted. */
void ac_job_fit_deadline(ac_job *job);

/* The part of such work that an objective can use. */
double ac_work_for_objective(const ac_objective *objective, double work);

bool ac_job_matches_pairs(const ac_job *job, const ac_objective *objective);

/* `share` is of the default effort; a time limit is used up in any case. */
anticlust_status ac_search_whole(ac_job *job, ac_search *search, double share);
anticlust_status ac_search_by_windows(ac_job *job, ac_search *search, double share);

/* With a model: finds the whole front if the problem is small, and says in `whole` if it did. */
anticlust_status ac_enumeration_stage(ac_job *job, ac_search *search, bool *whole);

/* Raises the front's largest dispersion by swaps among near units, from this partition and its
 * value, and adds up to so many points. */
anticlust_status ac_separation_stage(ac_search *search, ac_partition *partition, double value,
                                     double patience, int32_t points, ac_budget *budget);

/* How many close pairs a proof may need, and how many fit the memory and this much work. */
double ac_close_pairs_wanted(const ac_rules *rules);
double ac_close_pairs_bytes(double pairs);
double ac_close_pairs_affordable(const ac_run *run, double work);

/* Raises it by repairs on the list of close pairs, and lowers its bound by proofs. */
anticlust_status ac_proof_stage(const ac_job *job, ac_search *search, ac_budget *budget);

#endif
