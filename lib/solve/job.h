/* One call of solve or score, as its steps hand it on. */
#ifndef AC_JOB_H
#define AC_JOB_H

#include "objective/bounds.h"
#include "objective/features.h"
#include "pareto/archive.h"
#include "result/result.h"
#include "rules/partition.h"
#include "rules/start.h"
#include "solve/problem.h"

typedef struct {
    ac_run run;
    const anticlust_problem *problem;
    anticlust_result *result;
    ac_pool pool;
    anticlust_distance distance; /* a shallow copy, which may gain a matrix */
    ac_features features;        /* for variance and kplus */
    bool averaged;
    ac_values bounds;
    double exact_work; /* the most that exact values of all the points may cost */

    ac_spec spec; /* with any rules that the library adds */
    ac_rules rules;
    ac_start start;
    bool narrowed;           /* the search keeps to more than the caller asked for */
    anticlust_archive front; /* what it found, as labels of the units */
    bool complete;           /* proved the whole front */
} ac_job;

static inline bool ac_by_features(const ac_options *options)
{
    return options->objective == AC_VARIANCE || options->objective == AC_KPLUS;
}

/* Scores the labels, or solves if they are NULL. */
anticlust_status ac_run_job(anticlust_context *context, const anticlust_problem *problem,
                            const int32_t *labels, anticlust_result **result);

/* Compiles the rules and finds a start, with missing cells spread if that is easy. */
anticlust_status ac_job_start(ac_job *job);

/* Runs the method that the options choose, and leaves a front and bounds. */
anticlust_status ac_job_search(ac_job *job);

/* Its steps. */
anticlust_status ac_job_bound(ac_job *job);
anticlust_status ac_job_search_large(ac_job *job);

/* Writes the index-th partition that the caller gave into a partition, and says if it can be used.
 */
anticlust_status ac_job_given_start(const ac_job *job, int32_t index, ac_partition *partition,
                                    bool *usable);

/* Evaluates a point's labels from scratch, in at most this much work or else by sampling. */
anticlust_status ac_job_measure(ac_job *job, ac_point *point, double work);

/* Verifies the front and makes it the result's points. */
anticlust_status ac_job_collect(ac_job *job);

/* Writes the bounds, and returns whether they prove the points the best possible. */
bool ac_job_conclude(ac_job *job);

#endif
