#include "read/sheet.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"
#include "read/records.h"

#include <string.h>

enum { LONGEST_TITLE = 30, SAMPLED_ROWS = 100 };

const char *sheet_cell(const sheet *table, int32_t row, int32_t column)
{
    const sheet_record *record = row == SHEET_HEADER ? &table->header : &table->records[row];
    column -= row == SHEET_HEADER ? table->header_shift : 0;
    if (column < 0 || column >= record->cells)
        return "";
    return record->text + table->offsets[record->first + (size_t)column];
}

int32_t sheet_line(const sheet *table, int32_t row)
{
    return row == SHEET_HEADER ? table->header.line : table->records[row].line;
}

bool sheet_is_blank(const sheet *table, int32_t row, int32_t column)
{
    return text_is_blank(sheet_cell(table, row, column));
}

void sheet_fail(const sheet *table, int32_t row, int32_t column, const char *format, ...)
{
    const char *header = text_trimmed(sheet_cell(table, SHEET_HEADER, column));
    const char *name = *header ? format_text(" (%s)", SHOWN(header)) : "";
    va_list values;
    va_start(values, format);
    say_line(format_text("anticlust: %s, line %d, column %d%s: ", shown(table->name, 100).text,
                         sheet_line(table, row), column + 1, name),
             format, values);
    va_end(values);
    finish(EXIT_INPUT);
}

int32_t sheet_find_column(const sheet *table, const char *name, bool keep_case)
{
    int32_t found = -1;
    for (int32_t column = 0; column < table->columns; column++) {
        if (!text_same(sheet_cell(table, SHEET_HEADER, column), name, keep_case))
            continue;
        if (found >= 0)
            sheet_fail(table, SHEET_HEADER, column, "column %d has this name too", found + 1);
        found = column;
    }
    return found;
}

/* One past the last cell of a row that is not blank. */
static int32_t reach_of(const sheet *table, int32_t row)
{
    int32_t reach =
        row == SHEET_HEADER ? table->header.cells + table->header_shift : table->records[row].cells;
    while (reach > 0 && sheet_is_blank(table, row, reach - 1))
        reach--;
    return reach;
}

static int32_t filled_cells(const sheet *table, int32_t row)
{
    int32_t filled = 0;
    for (int32_t column = 0; column < table->records[row].cells; column++)
        filled += !sheet_is_blank(table, row, column);
    return filled;
}

static bool holds_number(const sheet *table, int32_t row)
{
    double value;
    for (int32_t column = 0; column < table->records[row].cells; column++)
        if (number_parse_either(sheet_cell(table, row, column), &value))
            return true;
    return false;
}

/* How many cells most of the first rows fill, and of two such counts the greater. */
static int32_t usual_width(const sheet *table)
{
    int32_t widths[SAMPLED_ROWS], usual = 0, most = 0;
    for (int32_t row = 0; row < table->rows && row < SAMPLED_ROWS; row++) {
        widths[row] = filled_cells(table, row);
        int32_t same = 0;
        for (int32_t earlier = 0; earlier <= row; earlier++)
            same += widths[earlier] == widths[row];
        if (same > most || (same == most && widths[row] > usual)) {
            most = same;
            usual = widths[row];
        }
    }
    return usual;
}

/* A header names every column that is in use, or all but the first. */
static bool could_be_header(const sheet *table, int32_t row, int32_t width)
{
    return filled_cells(table, row) + sheet_is_blank(table, row, 0) >= width;
}

/* Whether a row that is too narrow for a header is a title over the next, and not a header with
 * gaps over its data. */
static bool is_title(const sheet *table, int32_t row, int32_t width)
{
    int32_t filled = filled_cells(table, row);
    bool narrow = 2 * filled <= width;
    bool set_apart = sheet_line(table, row + 1) > sheet_line(table, row) + 1;
    if (*sheet_cell(table, row, 0) == '#' || (filled == 1 && width > 2))
        return true;
    return holds_number(table, row + 1) ? narrow && set_apart : narrow || set_apart;
}

static int32_t find_header(const sheet *table)
{
    int32_t width = usual_width(table), row = 0;
    while (row < table->rows && row <= LONGEST_TITLE && !could_be_header(table, row, width))
        row++;
    if (row == table->rows || row > LONGEST_TITLE)
        return 0;
    while (row > 0 && !is_title(table, row - 1, width))
        row--;
    return row;
}

static void take_header(sheet *table, int32_t row)
{
    table->header = table->records[row];
    table->title_lines = row;
    table->records += row + 1;
    table->rows -= row + 1;
}

/* R's write.table puts no cell above its row names. Unquoted decimal commas in a file of commas
 * look the same, so there the names must be quoted, as R has them. */
static bool has_bare_row_names(const sheet *table, bool quoted)
{
    if (table->rows == 0 || (table->separator == ',' && !quoted))
        return false;
    bool last_in_use = false;
    for (int32_t row = 0; row < table->rows; row++) {
        if (table->records[row].cells != table->header.cells + 1)
            return false;
        last_in_use |= !sheet_is_blank(table, row, table->header.cells);
    }
    return last_in_use;
}

static void count_columns(sheet *table)
{
    int32_t named = table->header.cells + table->header_shift;
    table->columns = reach_of(table, SHEET_HEADER);
    for (int32_t row = 0; row < table->rows; row++) {
        if (table->records[row].cells <= table->columns)
            continue;
        int32_t reach = reach_of(table, row);
        if (reach > named)
            fail(EXIT_INPUT,
                 "%s, line %d: there are %d cells, but the header on line %d has %d; quote a cell "
                 "that holds the separator, or name another with --separator",
                 table->name, sheet_line(table, row), reach, table->header.line, named);
        table->columns = reach > table->columns ? reach : table->columns;
    }
}

static bool repeats_header(const sheet *table, int32_t row)
{
    for (int32_t column = 0; column < table->records[row].cells; column++)
        if (strcmp(sheet_cell(table, row, column), sheet_cell(table, SHEET_HEADER, column)) != 0)
            return false;
    return table->records[row].cells > 2;
}

/* Joining two files with cat leaves the second one's header among the rows. */
static void drop_repeated_headers(sheet *table)
{
    int32_t kept = 0;
    for (int32_t row = 0; row < table->rows; row++) {
        if (repeats_header(table, row) && !holds_number(table, row))
            warn("%s, line %d repeats the header, and is left out", table->name,
                 sheet_line(table, row));
        else
            table->records[kept++] = table->records[row];
    }
    table->rows = kept;
}

static sheet *parse(source file, const dialect *how, bool may_have_title)
{
    bool quoted = file.text[0] == '"';
    sheet *table = records_cut(file, how);
    take_header(table, may_have_title ? find_header(table) : 0);
    table->header_shift = has_bare_row_names(table, quoted);
    count_columns(table);
    return table;
}

sheet *sheet_parse(source file, const dialect *how)
{
    sheet *table = parse(file, how, true);
    drop_repeated_headers(table);
    return table;
}

sheet *sheet_parse_plain(source file, const dialect *how)
{
    return parse(file, how, false);
}
