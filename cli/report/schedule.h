/* Rounds, and several groups for each row, as the summary and the reports show them. */
#ifndef CLI_REPORT_SCHEDULE_H
#define CLI_REPORT_SCHEDULE_H

#include "split/grouping.h"
#include "write/json.h"

/* What the code that shows one partition is given. Rounds are its points, to be shown in turn.
 * Where each row has several groups, its rows are the places. */
typedef struct {
    const grouping *plan;
    const outcome *found;
} report_view;

report_view view_for_reports(const grouping *plan, const outcome *found);

/* Under --each: [first, second, rows] for each two groups that share rows, in order. */
json_t *json_pairings(const outcome *found);

/* A few sentences on who meets again, or on which groups share rows. */
const char *schedule_text(const outcome *found);

/* Whether those tell of something that a reader should act on. */
bool schedule_has_flaw(const outcome *found);

#endif
