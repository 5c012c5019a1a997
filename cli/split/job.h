/* The steps that split, score and anticlust-mpi share. */
#ifndef CLI_SPLIT_JOB_H
#define CLI_SPLIT_JOB_H

#include "split/grouping.h"
#include "write/assignment.h"

typedef struct {
    const arguments *args;
    const grouping *plan;            /* NULL for merge */
    const assignment_layout *layout; /* NULL for score */
    uint64_t fingerprint;
} job;

/* Describes the data, and builds the groups and rules. */
job job_new(const arguments *args, const dataset *data);

/* It costs a pass over the data, so job_new takes it only for --json. */
void job_take_fingerprint(job *work);

extern const option_group objective_options, table_options, result_options;

/* Fails on bad usage and on outputs that cannot be written, before the input is read. */
void split_check_usage(const arguments *args);

/* job_new, with the table to print. */
job split_prepare(const arguments *args, const dataset *data);

/* What remains of --time for the search, and a way to give it some of that. */
double split_time_left(const job *work);
void split_set_time(const job *work, double seconds);

/* One call of the search, with the context's options as they stand. */
outcome *split_solve(const job *work);

/* Takes over a result of the job's problem, and adds the names and the fingerprint. */
outcome *job_outcome(const job *work, anticlust_result *result);

/* Writes the summary and every output. Fails if there is no point. An output that fails does not
 * cost the others. Returns the exit code. */
int job_deliver(const job *work, outcome *found);

#endif
