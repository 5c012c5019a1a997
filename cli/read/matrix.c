/* A square matrix under a header, with or without a first column of names. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <string.h>

/* No program groups the digits of a matrix, so any comma in a number is a decimal one. */
static double read_distance(const dataset *data, const sheet *table, int32_t row, int32_t position)
{
    const char *cell = sheet_cell(table, row, position);
    char mark = data->how.decimal;
    if (!mark)
        mark = strchr(cell, ',') ? ',' : '.';
    double value;
    const char *end = number_scan(cell + strspn(cell, " "), mark, &value);
    if (text_is_blank(cell))
        sheet_fail(table, row, position, "the cell is empty; the matrix must have both halves");
    if (!end || !text_is_blank(end))
        sheet_fail(table, row, position, "'%s' is not a finite number", SHOWN(cell));
    return value;
}

static void take_header_as_ids(dataset *data, const sheet *table)
{
    name_set *names = names_new(data->how.keep_case);
    for (int32_t position = 0; position < table->columns; position++) {
        const char *name = text_trimmed(sheet_cell(table, SHEET_HEADER, position));
        if (!*name || names_add(names, name) != position)
            sheet_fail(table, SHEET_HEADER, position,
                       "the header must give each column a name of its own");
    }
    data->ids = names_all(names);
}

/* R and pandas may spell the header's names otherwise, but the same names in another order would
 * pair the wrong rows. */
static void check_order(const dataset *data, const sheet *table)
{
    name_set *ids = names_new(data->how.keep_case);
    for (int32_t row = 0; row < data->rows; row++)
        names_add(ids, data->ids[row]);
    int32_t misplaced = -1;
    for (int32_t row = data->rows - 1; row >= 0; row--) {
        int32_t found = names_find(ids, sheet_cell(table, SHEET_HEADER, row + 1));
        if (found < 0)
            return;
        misplaced = found != row ? row : misplaced;
    }
    if (misplaced >= 0)
        sheet_fail(table, misplaced, 0, "the row '%s' is not in the order of the header",
                   SHOWN(data->ids[misplaced]));
}

static void check_square(const sheet *table)
{
    if (table->rows == 0 || (table->columns != table->rows && table->columns != table->rows + 1))
        fail(EXIT_INPUT,
             "%s is not a square matrix under a header: it has %d row%s and %d column%s",
             table->name, table->rows, plural(table->rows), table->columns, plural(table->columns));
    for (int32_t row = 0; row < table->rows; row++)
        if (table->records[row].cells < table->columns)
            sheet_fail(table, row, table->records[row].cells,
                       "the row ends early; the matrix must have both halves");
}

double *read_matrix(dataset *data, source file, const read_settings *settings)
{
    sheet *table =
        (settings->no_header ? sheet_parse_without_header : sheet_parse)(file, &data->how);
    check_square(table);
    int32_t n = data->rows = table->rows, first = table->columns - n;
    double corner;
    if (first == 1 && !table->numbered &&
        number_parse_either(sheet_cell(table, SHEET_HEADER, 0), &corner))
        sheet_fail(table, SHEET_HEADER, 0,
                   "this line looks like data; if the matrix has no header, give --no-header");
    if (first == 1) {
        ids_from_column(data, table, 0);
        if (!table->numbered)
            check_order(data, table);
    } else {
        take_header_as_ids(data, table);
    }
    double *matrix = NEW(double, (size_t)n *(size_t)n), *next = matrix;
    for (int32_t row = 0; row < n; row++)
        for (int32_t position = first; position < table->columns; position++)
            *next++ = read_distance(data, table, row, position);
    release(table->offsets);
    return matrix;
}
