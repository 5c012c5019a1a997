/* All that anticlust-mpi asks of MPI. Only the main thread calls it, and MPI's default handler ends
 * the job on any error of its own. */
#ifndef CLI_MPI_RANKS_H
#define CLI_MPI_RANKS_H

#include "read/source.h"
#include "split/outcome.h"

typedef struct {
    int rank, count;
} ranks;

/* Starts MPI. Rank 0 goes on alone to read and check the input, so that a mistake is reported once;
 * the others wait here until ranks_release, and end quietly if it finishes first. */
ranks ranks_start(int *count, char ***words);
void ranks_release(void);

/* Gives each rank the text that rank 0 has. */
source ranks_share_source(ranks team, source file);

/* Each rank gives its outcome and gets the merger of all. */
outcome *ranks_exchange(ranks team, anticlust_context *context, const outcome *own_part);

/* What the exchanges have cost this rank so far. */
typedef struct {
    double waiting_seconds, exchange_seconds;
    size_t bytes;
} ranks_cost;
ranks_cost ranks_cost_so_far(void);

/* Ends MPI. A failure after this is the rank's own. */
void ranks_stop(void);

#endif
