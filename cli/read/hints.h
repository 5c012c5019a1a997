/* Options that may suit a column better than the way in which it was read. Each gives a sentence,
 * or NULL. */
#ifndef CLI_READ_HINTS_H
#define CLI_READ_HINTS_H

#include "read/dataset.h"

/* `counted` if a rule takes the column as categories. */
const char *hint_for_feature(const dataset *data, const column *feature, bool counted);

const char *hint_for_text(const dataset *data, int32_t position);

#endif
