/* Showing that the groups are fair: in the terminal, as a picture and as a page. Each call needs
 * an outcome with a point chosen. The caller opens and closes the file. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "report/verdict.h"
#include "write/assignment.h"

/* Says the chosen point's balance table. Says nothing if the input has no columns. */
void report_balance(const grouping *plan, const outcome *found);

/* The same for every column and value, as CSV. */
void report_balance_csv(FILE *file, const arguments *args, const grouping *plan,
                        const outcome *found);

/* The front as SVG. `plan` may be NULL, which leaves out the cloud of random partitions. */
void report_plot(FILE *file, const arguments *args, const grouping *plan, const outcome *found);

/* The HTML report, with the verdict on the chosen point. `layout` is the table that the page saves,
 * or NULL if it is to save none. */
void report_page(FILE *file, const arguments *args, const grouping *plan, const outcome *found,
                 verdict judged, const assignment_layout *layout);

#endif
