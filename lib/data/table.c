#include "data/table.h"

#include "base/order.h"

#include <stdlib.h>
#include <string.h>

static ac_column new_column(const char *name, int32_t index, int32_t type, double weight)
{
    return (ac_column){.name = name ? ac_format_name("column '%s'", ac_format_name("%s", name).text)
                                    : ac_format_name("column %d", index + 1),
                       .type = type,
                       .binary = true,
                       .weight = weight,
                       .least = INFINITY,
                       .greatest = -INFINITY,
                       .stride = 1};
}

static anticlust_status refuse_cell(anticlust_context *context, const ac_column *column,
                                    int32_t row)
{
    return AC_FAIL(context, DATA, "%s has %g in %s, %s", ac_item_name(context, row).text,
                   ac_cell(column, row), column->name.text,
                   column->type == ANTICLUST_ASYMMETRIC
                       ? "which is asymmetric binary and takes only 0 and 1"
                       : "but a value must be finite and at most 1e100 in size");
}

/* Goes row by row, which is how a caller's array lies in memory. */
static anticlust_status summarise(anticlust_context *context, ac_column *columns, int32_t count,
                                  int32_t rows)
{
    for (int32_t row = 0; row < rows; row++)
        for (ac_column *column = columns; column < columns + count; column++) {
            double cell = ac_cell(column, row);
            if (isnan(cell)) {
                column->missing++;
                continue;
            }
            column->binary &= (cell == 0) | (cell == 1);
            if (fabs(cell) > AC_LARGEST_VALUE ||
                (column->type == ANTICLUST_ASYMMETRIC && !column->binary))
                return refuse_cell(context, column, row);
            column->least = AC_MIN(column->least, cell);
            column->greatest = AC_MAX(column->greatest, cell);
            column->mean += cell;
        }
    for (ac_column *column = columns; column < columns + count; column++) {
        if (column->missing == rows)
            column->least = column->greatest = 0;
        double mean = column->mean / AC_MAX(1, rows - column->missing);
        column->mean = fmax(column->least, fmin(mean, column->greatest));
    }
    for (int32_t row = 0; row < rows; row++)
        for (ac_column *column = columns; column < columns + count; column++) {
            double deviation = ac_cell(column, row) - column->mean;
            column->sd += isnan(deviation) ? 0 : deviation * deviation;
        }
    for (ac_column *column = columns; column < columns + count; column++)
        column->sd = sqrt(column->sd / AC_MAX(1, rows - column->missing - 1));
    return ANTICLUST_OK;
}

static anticlust_status recode(ac_column *column, double *cells, int32_t rows)
{
    ac_pool pool = {0};
    int32_t *order = AC_TAKE(&pool, int32_t, rows);
    AC_TRY(ac_pool_status(&pool));
    for (int32_t row = 0; row < rows; row++)
        cells[row] = isnan(cells[row]) ? INFINITY : cells[row];
    anticlust_status status = ac_order_by(cells, rows, order);
    double previous = -INFINITY;
    for (int32_t i = 0; status == ANTICLUST_OK && i < rows; i++) {
        double cell = cells[order[i]];
        column->levels += isfinite(cell) && cell != previous;
        cells[order[i]] = isfinite(cell) ? (double)(column->levels - 1) : NAN;
        previous = cell;
    }
    return ac_pool_end(&pool, status);
}

anticlust_status ac_table_add(anticlust_context *context, anticlust_table *table, const char *name,
                              int32_t type, const double *values, double weight)
{
    ac_column column = new_column(name, table->count, type, weight);
    column.cells = values;
    AC_TRY(summarise(context, &column, 1, table->rows));
    ac_column *columns = ac_grow(table->columns, table->count, &table->capacity, sizeof column);
    if (!columns)
        return ANTICLUST_ERROR_MEMORY;
    table->columns = columns;
    table->pool.failed = false; /* an earlier failure lost nothing */
    double *cells = AC_TAKE(&table->pool, double, table->rows);
    AC_TRY(ac_pool_status(&table->pool));
    column.cells = memcpy(cells, values, (size_t)table->rows * sizeof *cells);
    if (type == ANTICLUST_NOMINAL)
        AC_TRY(recode(&column, cells, table->rows));
    columns[table->count++] = column;
    return ANTICLUST_OK;
}

anticlust_status ac_table_add_sets(anticlust_context *context, anticlust_table *table,
                                   const char *name, const ac_roster *by_level, double weight)
{
    table->pool.failed = false;
    ac_roster sets = ac_roster_transposed(&table->pool, by_level, table->rows);
    double *rows = AC_TAKE(&table->pool, double, table->rows);
    AC_TRY(ac_pool_status(&table->pool));
    for (int32_t row = 0; row < table->rows; row++)
        rows[row] = ac_roster_size(&sets, row) > 0 ? (double)row : NAN;
    AC_TRY(ac_table_add(context, table, name, ANTICLUST_NUMERIC, rows, weight));
    ac_column *column = &table->columns[table->count - 1];
    column->type = ANTICLUST_NOMINAL;
    column->binary = false;
    column->levels = by_level->groups;
    column->sets = sets;
    return ANTICLUST_OK;
}

anticlust_status ac_table_view(anticlust_context *context, anticlust_table *table, int32_t columns,
                               const double *values)
{
    table->columns = calloc((size_t)columns, sizeof *table->columns);
    if (!table->columns)
        return ANTICLUST_ERROR_MEMORY;
    table->count = table->capacity = columns;
    for (int32_t c = 0; c < columns; c++) {
        table->columns[c] = new_column(NULL, c, ANTICLUST_NUMERIC, 1);
        table->columns[c].cells = values + c;
        table->columns[c].stride = (size_t)columns;
    }
    return summarise(context, table->columns, columns, table->rows);
}

void ac_table_clear(anticlust_table *table)
{
    free(table->columns);
    ac_pool_free(&table->pool);
}

double ac_column_unit(const ac_column *column, int32_t scale)
{
    double unit = scale == AC_SCALE_SD      ? column->sd
                  : scale == AC_SCALE_RANGE ? column->greatest - column->least
                                            : 1;
    return unit > 1 / AC_LARGEST_VALUE ? unit : 1;
}

void ac_warn_if_swamped(anticlust_context *context, const ac_column *columns, int32_t count)
{
    const ac_column *widest = NULL;
    double total = 0, most = 0;
    for (const ac_column *column = columns; column < columns + count; column++) {
        double variance = column->type == ANTICLUST_NOMINAL ? 0.5 * (column->levels > 1)
                                                            : column->sd * column->sd;
        total += column->weight * variance;
        if (column->weight * variance > most) {
            most = column->weight * variance;
            widest = column;
        }
    }
    if (widest && most > 0.9 * total && most < total)
        ac_warn(context,
                "%s swamps the others, with %d%% of the variance: set scale to sd or range to "
                "give each column an equal say",
                widest->name.text, (int)(100 * most / total));
}
