#include "data/table.h"
#include "api/check.h"

#include <stdlib.h>

anticlust_status anticlust_table_new(anticlust_context *context, int32_t rows,
                                     anticlust_table **table)
{
    AC_BEGIN_NEW(context, table);
    AC_TRY(ac_check_count(context, "rows", rows, ANTICLUST_MAX_ITEMS));
    *table = calloc(1, sizeof **table);
    if (!*table)
        return ac_finish(context, ANTICLUST_ERROR_MEMORY);
    (*table)->rows = rows;
    return ANTICLUST_OK;
}

void anticlust_table_free(anticlust_table *table)
{
    if (table)
        ac_table_clear(table);
    free(table);
}

static anticlust_status begin_column(anticlust_context *context, const anticlust_table *table,
                                     const char *name, double weight)
{
    ac_begin(context);
    AC_NEED(context, table);
    AC_TRY(ac_check_count(context, "columns", table->count + 1, ANTICLUST_MAX_COLUMNS));
    if (!(weight == 0 || (weight >= 1e-50 && weight <= 1e50)))
        return AC_FAIL(context, ARGUMENT,
                       "the weight of %s is %g, but it must be 0, or from 1e-50 to 1e50",
                       name ? name : "a column", weight);
    return ANTICLUST_OK;
}

anticlust_status anticlust_table_add_column(anticlust_context *context, anticlust_table *table,
                                            const char *name, int32_t type, const double *values,
                                            double weight)
{
    AC_TRY(begin_column(context, table, name, weight));
    AC_NEED(context, values);
    if (type < ANTICLUST_NUMERIC || type > ANTICLUST_ASYMMETRIC)
        return AC_FAIL(context, ARGUMENT, "%d is not a type of column", type);
    return ac_finish(context, ac_table_add(context, table, name, type, values, weight));
}

anticlust_status anticlust_table_add_sets(anticlust_context *context, anticlust_table *table,
                                          const char *name, const int32_t *starts,
                                          const int32_t *codes, int32_t levels, double weight)
{
    AC_TRY(begin_column(context, table, name, weight));
    ac_pool pool = {0};
    ac_roster by_level;
    ac_given_lists given = {
        .count = table->rows, .levels = levels, .starts = starts, .codes = codes};
    anticlust_status status = ac_read_lists(context, &given, &pool, &by_level);
    if (status == ANTICLUST_OK)
        status = ac_finish(context, ac_table_add_sets(context, table, name, &by_level, weight));
    return ac_pool_end(&pool, status);
}
