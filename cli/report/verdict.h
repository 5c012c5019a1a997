/* The library's verdict on a point, from the columns that the balance table has. */
#ifndef CLI_REPORT_VERDICT_H
#define CLI_REPORT_VERDICT_H

#include "split/grouping.h"

typedef struct {
    int32_t kind; /* ANTICLUST_LINE_ANSWER and so on */
    const char *text;
    const column *field; /* or NULL */
} verdict_line;

typedef struct {
    int32_t count;
    verdict_line *lines;
} verdict;

/* It has no lines where there is nothing to compare. Advice costs a short search. */
verdict verdict_on(anticlust_context *context, const grouping *plan, const int32_t *labels,
                   bool advise);

#endif
