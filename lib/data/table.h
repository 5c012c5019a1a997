/* Typed columns. A missing cell is NaN. */
#ifndef AC_TABLE_H
#define AC_TABLE_H

#include "base/roster.h"

#define AC_LARGEST_VALUE 1e100

typedef struct {
    ac_name name;
    int32_t type;
    int32_t levels; /* a nominal column's cells are recoded as 0 to levels - 1 */
    int32_t missing;
    bool binary; /* every cell that is present is 0 or 1 */
    double weight;
    double least, greatest, mean, sd; /* over the cells that are present; 0 if there are none */
    const double *cells;              /* row i is at i * stride */
    size_t stride;
    /* Of a nominal column whose cells list several levels: each row's, rising. A cell that is
     * present is then its row's number. Otherwise `first` is NULL. */
    ac_roster sets;
} ac_column;

struct anticlust_table {
    ac_pool pool;
    int32_t rows, count, capacity;
    ac_column *columns;
};

static inline double ac_cell(const ac_column *column, int32_t row)
{
    return column->cells[(size_t)row * column->stride];
}

/* A column of numbers that are all 0 or 1. */
static inline bool ac_is_flag(const ac_column *column)
{
    return column->binary && column->missing == 0 && column->type != ANTICLUST_NOMINAL;
}

/* Checks a column and adds a copy of it. */
anticlust_status ac_table_add(anticlust_context *context, anticlust_table *table, const char *name,
                              int32_t type, const double *values, double weight);

/* The same for a column of sets, given as the rows of each level. */
anticlust_status ac_table_add_sets(anticlust_context *context, anticlust_table *table,
                                   const char *name, const ac_roster *by_level, double weight);

/* Makes an empty table a view of numeric rows, which it does not copy. */
anticlust_status ac_table_view(anticlust_context *context, anticlust_table *table, int32_t columns,
                               const double *values);
void ac_table_clear(anticlust_table *table);

/* What the column is divided by under a scaling: never 0. */
double ac_column_unit(const ac_column *column, int32_t scale);

/* Warns if, unscaled, one column has nearly all of the variance. */
void ac_warn_if_swamped(anticlust_context *context, const ac_column *columns, int32_t count);

#endif
