/* The library's balance statistics, for the command's columns. */
#ifndef CLI_REPORT_STATISTICS_H
#define CLI_REPORT_STATISTICS_H

#include "read/column.h"

/* A partition. As in the library, the group past the last is all the rows that are placed. */
typedef struct {
    int32_t rows, groups;
    const anticlust_balance *balance;
    void *ticket;
} roster;

roster roster_of(int32_t rows, int32_t groups, const int32_t *labels);
void roster_release(roster *members);
int32_t roster_size(const roster *members, int32_t group);

enum { MOST_CATEGORIES = 12 };

/* The categories under which a column is shown: its levels, or the commonest and one for the
 * others. A numeric column has none. */
typedef struct {
    const column *field;
    int32_t categories;
    const char *names[MOST_CATEGORIES];
    uint8_t *category_of; /* by level */
} column_view;

column_view view_of(const column *field, int32_t rows, int32_t most_categories);

typedef struct {
    int32_t size, missing;
    double mean, sd; /* of a numeric column; the SD is the sample's; NaN with too few cells */
    int32_t counts[MOST_CATEGORIES];
} description;

/* One for each group, and the last for all. */
description *describe(const column_view *view, const roster *members);

/* The same for one statistic, such as ANTICLUST_STATISTIC_MEAN. */
double *statistic_of(const double *values, const roster *members, int32_t statistic);

/* See anticlust_balance_difference. */
double difference_of(const double *values, const roster *members);

/* A row of `count` for each group, and the last for all. */
double *quantiles_of(const double *values, const roster *members, int32_t count,
                     const double *shares);

/* See anticlust_balance_imbalance. */
typedef struct {
    double share, expected;
} imbalance;

imbalance imbalance_of_values(const column *field, const roster *members);

/* The same for whether a cell is missing. */
imbalance imbalance_of_missing(const column *field, const roster *members);

#endif
