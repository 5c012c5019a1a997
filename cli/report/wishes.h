/* How a partition meets the wishes, and what its groups have in common. */
#ifndef CLI_REPORT_WISHES_H
#define CLI_REPORT_WISHES_H

#include "split/grouping.h"

/* In the order of their ranks. `count` may be 0. */
const wish_outcome *wishes_of(anticlust_context *context, const grouping *plan,
                              const outcome *found, int32_t point, int32_t *count);

/* One or two sentences, which name at most so many rows. */
const char *wish_text(const wish_outcome *wish, const outcome *found, int32_t most_named);

/* One for each --same. */
const common_values *common_values_of(const grouping *plan, const int32_t *labels, int32_t *count);

/* A sentence on how alike each group is in a column of --similar. */
const char *similarity_text(const column *field, const grouping *plan, const int32_t *labels);

#endif
