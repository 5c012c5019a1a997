/* Showing that the groups are fair: in the terminal, as a picture and as a page. Each call needs
 * an outcome with a point chosen. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "report/schedule.h"
#include "report/verdict.h"
#include "write/assignment.h"

/* Says the chosen point's balance table. Says nothing if the input has no columns. */
void report_balance(const grouping *plan, const outcome *found);

/* All that a report is made from. */
typedef struct {
    anticlust_context *context;
    const grouping *plan; /* only the plot can do without, and then has no random partitions */
    const outcome *found;
    report_view seen;
    verdict judged;                  /* on the chosen point */
    const assignment_layout *layout; /* of the table that the page saves; NULL if it saves none */
    const char *command;             /* what would give this result again */
    bool timed;                      /* so that it might not */
    bool verbatim;                   /* CSV has no apostrophe before a formula */
} report_source;

typedef enum {
    REPORT_BALANCE_TABLE, /* CSV, with every column and value */
    REPORT_PLOT,          /* the front as SVG */
    REPORT_PAGE           /* HTML */
} report_kind;

/* False on failure. The caller opens the file, and checks it for errors on closing it. */
bool report_write(FILE *file, report_kind kind, const report_source *from, failure *why);

#endif
