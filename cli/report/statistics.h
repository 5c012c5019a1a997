/* How one column is spread over the groups of one partition. */
#ifndef CLI_REPORT_STATISTICS_H
#define CLI_REPORT_STATISTICS_H

#include "read/column.h"

/* A partition's rows, group by group. Rows that are left out appear nowhere. */
typedef struct {
    int32_t groups;
    int32_t *rows;
    int32_t *starts; /* group g has rows[starts[g]] to rows[starts[g + 1] - 1] */
} roster;

typedef struct {
    const int32_t *rows;
    int32_t count;
} row_span;

roster roster_of(int32_t rows, int32_t groups, const int32_t *labels);
void roster_release(roster *members);
row_span roster_group(const roster *members, int32_t group);
row_span roster_all(const roster *members);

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

description describe(const column_view *view, row_span span);

/* Interpolated as R and NumPy do by default; NaN if there are no values. It reorders them. */
double quantile_of(double *values, int32_t count, double share);

/* From the least to the greatest. */
enum { QUARTILES = 5 };
void quartiles_of(const column *field, row_span span, double quartiles[QUARTILES]);

/* `share` is the between-group share of the sum of squares, with a category as an indicator for
 * each level. `expected` is its mean over all ways to deal the same cells to the same groups. Both
 * are NaN if the cells do not vary. */
typedef struct {
    double share, expected;
} imbalance;

imbalance imbalance_of_values(const column *field, const roster *members);

/* The same for whether a cell is missing. */
imbalance imbalance_of_missing(const column *field, const roster *members);

#endif
