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

anticlust_status anticlust_table_add_column(anticlust_context *context, anticlust_table *table,
                                            const char *name, int32_t type, const double *values,
                                            double weight)
{
    ac_begin(context);
    AC_NEED(context, table);
    AC_NEED(context, values);
    AC_TRY(ac_check_count(context, "columns", table->count + 1, ANTICLUST_MAX_COLUMNS));
    if (type < ANTICLUST_NUMERIC || type > ANTICLUST_ASYMMETRIC)
        return AC_FAIL(context, ARGUMENT, "%d is not a type of column", type);
    if (!(weight == 0 || (weight >= 1e-50 && weight <= 1e50)))
        return AC_FAIL(context, ARGUMENT,
                       "the weight of %s is %g, but it must be 0, or from 1e-50 to 1e50",
                       name ? name : "a column", weight);
    return ac_finish(context, ac_table_add(context, table, name, type, values, weight));
}
