/* Which columns to show when there are too many. */
#ifndef CLI_REPORT_COLUMNS_H
#define CLI_REPORT_COLUMNS_H

#include "report/statistics.h"
#include "split/grouping.h"

typedef struct {
    column_view *views;
    int32_t count;
    int32_t total; /* before any were left out */
} column_choice;

/* Sets the plan's: the features, the columns that rules count, and the strata. A column of sets
 * gives one for each value. */
void choose_compared_columns(grouping *plan);

/* Those or, past `most_columns`, the ones that are least balanced in `members`. */
column_choice choose_columns(const grouping *plan, const roster *members, int32_t most_columns,
                             int32_t most_categories);

#endif
