/* Showing that the groups are fair: in the terminal, as a picture and as a page. Each call needs
 * an outcome with a point chosen. The caller opens and closes the file. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "report/schedule.h"
#include "report/verdict.h"
#include "write/assignment.h"

/* Says the chosen point's balance table. Says nothing if the input has no columns. */
void report_balance(const grouping *plan, const outcome *found);

/* The same for every column and value, as CSV. */
void report_balance_csv(FILE *file, const arguments *args, const grouping *plan,
                        const outcome *found);

/* The front as SVG. `plan` may be NULL, which leaves out the cloud of random partitions. */
void report_plot(FILE *file, const arguments *args, const grouping *plan, const outcome *found);

typedef struct {
    const outcome *found;
    report_view seen;
    verdict judged;                  /* on the chosen point */
    const assignment_layout *layout; /* of the table that the page saves; NULL if it saves none */
} page_source;

/* The HTML report. */
void report_page(FILE *file, const arguments *args, const page_source *from);

#endif
