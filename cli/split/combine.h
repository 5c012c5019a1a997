/* Merging the outcomes of several runs on one problem. */
#ifndef CLI_SPLIT_COMBINE_H
#define CLI_SPLIT_COMBINE_H

#include "split/outcome.h"

typedef struct {
    const char *name; /* for messages */
    const outcome *found;
} run_outcome;

/* The library's merge of the runs, with the shards of all. Fails if the problems differ. */
outcome *combine(anticlust_context *context, const run_outcome *runs, int32_t count);

/* Warns of each sharded run's shards that are not among these. */
void warn_of_missing_shards(const run_outcome *runs, int32_t count);

/* Sets the shards and the restarts of `merged`, counting a shard that came twice once. */
void combine_shards(outcome *merged, const run_outcome *runs, int32_t count);

#endif
