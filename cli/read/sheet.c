#include "read/sheet.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"
#include "read/records.h"

#include <string.h>
#include <strings.h>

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

int32_t sheet_last_line(const sheet *table, int32_t row)
{
    int32_t line = sheet_line(table, row);
    for (int32_t column = 0; column < table->columns; column++)
        for (const char *next = sheet_cell(table, row, column); (next = strpbrk(next, "\r\n"));
             next++)
            line += *next == '\n' || next[1] != '\n';
    return line;
}

const char *sheet_lines(const sheet *table, int32_t first, int32_t last)
{
    int32_t from = sheet_line(table, first), to = sheet_last_line(table, last);
    return from == to ? format_text("%d", from) : format_text("%d-%d", from, to);
}

bool sheet_is_blank(const sheet *table, int32_t row, int32_t column)
{
    return text_is_blank(sheet_cell(table, row, column));
}

void sheet_fail(const sheet *table, int32_t row, int32_t column, const char *format, ...)
{
    const char *header = text_trimmed(sheet_cell(table, SHEET_HEADER, column));
    const char *name = *header ? format_text(" (%s)", SHOWN(header)) : "";
    char cause[1024];
    va_list values;
    va_start(values, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): started just above
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    fail(EXIT_INPUT, "%s, line %d, column %d%s: %s", shown(table->name, 100).text,
         sheet_line(table, row), column + 1, name, cause);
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

int32_t sheet_filled_cells(const sheet *table, int32_t row)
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

/* How many cells most of the first rows fill. Wide rows count for more, since a preamble of keys
 * and values may be longer than the table. */
static int32_t usual_width(const sheet *table)
{
    int32_t widths[SAMPLED_ROWS], usual = 0;
    double most = 0;
    for (int32_t row = 0; row < table->rows && row < SAMPLED_ROWS; row++) {
        double width = widths[row] = sheet_filled_cells(table, row), same = 0;
        for (int32_t earlier = 0; earlier <= row; earlier++)
            same += widths[earlier] == widths[row];
        double weight = same * (same > 1 ? width * width : 1);
        if (weight > most || (weight == most && widths[row] > usual)) {
            most = weight;
            usual = widths[row];
        }
    }
    return usual;
}

/* A header names every column that is in use, or all but the first. */
static bool could_be_header(const sheet *table, int32_t row, int32_t width)
{
    return sheet_filled_cells(table, row) + sheet_is_blank(table, row, 0) >= width;
}

/* Whether a row that is too narrow for a header is a title over the next, and not a header with
 * gaps over its data. */
static bool is_title(const sheet *table, int32_t row, int32_t width)
{
    int32_t filled = sheet_filled_cells(table, row);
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

/* Two stray quotes make one cell of all that lies between them, separators included. */
static void warn_of_swallowed_rows(const sheet *table)
{
    for (int32_t row = 0; row < table->rows; row++) {
        if (row + 1 < table->rows && sheet_line(table, row + 1) == sheet_line(table, row) + 1)
            continue;
        int64_t breaks = sheet_last_line(table, row) - sheet_line(table, row), separators = 0;
        for (int32_t column = 0; breaks > 0 && column < table->columns; column++)
            for (const char *next = sheet_cell(table, row, column); *next; next++)
                separators += *next == table->separator;
        if (breaks > 0 && separators == breaks * (table->columns - 1)) {
            warn("%s, lines %d-%d look like %d rows, but quotes make them one; if the quotes are "
                 "stray, remove them",
                 table->name, sheet_line(table, row), sheet_last_line(table, row), (int)breaks + 1);
            return;
        }
    }
}

sheet *sheet_parse(source file, const dialect *how)
{
    bool quoted = file.text[0] == '"';
    sheet *table = records_cut(file, how);
    take_header(table, find_header(table));
    table->header_shift = has_bare_row_names(table, quoted);
    count_columns(table);
    drop_repeated_headers(table);
    warn_of_swallowed_rows(table);
    return table;
}

void sheet_number_columns(sheet *table, size_t offset_count)
{
    const char **numbers = text_numbers(table->columns); /* they lie in one block */
    table->offsets =
        reallocate(table->offsets, offset_count + (size_t)table->columns, sizeof(uint32_t));
    for (int32_t column = 0; column < table->columns; column++)
        table->offsets[offset_count + (size_t)column] = (uint32_t)(numbers[column] - numbers[0]);
    table->header =
        (sheet_record){numbers[0], offset_count, table->columns, table->records[0].line};
    table->numbered = true;
}

sheet *sheet_parse_without_header(source file, const dialect *how)
{
    sheet *table = records_cut(file, how);
    if (table->rows > 1 && sheet_filled_cells(table, 0) == 1 &&
        strncasecmp(sheet_cell(table, 0, 0), "sep=", 4) == 0)
        take_header(table, 0);
    for (int32_t row = 0; row < table->rows; row++)
        if (table->records[row].cells > table->columns && reach_of(table, row) > table->columns)
            table->columns = reach_of(table, row);
    const sheet_record *last = &table->records[table->rows - 1];
    sheet_number_columns(table, last->first + (size_t)last->cells);
    warn_of_swallowed_rows(table);
    return table;
}
