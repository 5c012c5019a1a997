/* Whether the line that was taken as the header is one. */
#include "read/shape.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/cells.h"
#include "read/number.h"
#include "read/pattern.h"

#include <math.h>

/* The header's cells that are numbers. */
typedef struct {
    int32_t count;
    bool has_fraction, rising, evenly;
    double first, step;
} header_numbers;

static header_numbers numbers_in_header(const sheet *table)
{
    header_numbers found = {.rising = true, .evenly = true};
    double value, previous = 0;
    for (int32_t position = 0; position < table->columns; position++) {
        if (!number_parse_either(sheet_cell(table, SHEET_HEADER, position), &value))
            continue;
        found.first = found.count == 0 ? value : found.first;
        found.step = found.count == 1 ? value - previous : found.step;
        found.rising &= found.count == 0 || value > previous;
        found.evenly &= found.count == 0 || value - previous == found.step;
        found.has_fraction |= value != floor(value);
        found.count++;
        previous = value;
    }
    return found;
}

/* As years do, and pandas' 0, 1, 2. */
static bool numbers_name_columns(header_numbers numbers)
{
    if (numbers.count == 1)
        return numbers.first == 0;
    return numbers.count > 1 && numbers.rising && numbers.evenly &&
           (numbers.count > 2 || numbers.step == 1);
}

static bool is_in_range(const column_pattern *pattern, const char *cell)
{
    double value, span = pattern->greatest - pattern->least;
    return number_parse_either(cell, &value) && value >= pattern->least - 2 * span &&
           value <= pattern->greatest + 2 * span;
}

typedef struct {
    int32_t values, categories;
} likeness;

/* How many of the header's cells could stand in their columns; none if any clearly could not. */
static likeness cells_like_data(const sheet *table, const dialect *how)
{
    sheet_pattern rows =
        pattern_of(table, 0, table->rows < PATTERN_ROWS ? table->rows : PATTERN_ROWS, how);
    likeness found = {0};
    key_buffer key = {0};
    for (int32_t position = 0; position < rows.count; position++) {
        const column_pattern *pattern = &rows.columns[position];
        const char *cell = sheet_cell(table, SHEET_HEADER, position);
        if (pattern->kind == ANY_TEXT || cell_is_missing_text(cell, how, &key))
            continue;
        bool admitted = pattern_admits(pattern, cell);
        if (!admitted && pattern->kind != CATEGORIES)
            return (likeness){0};
        if (pattern->kind == CATEGORIES) /* a column of ticks may repeat its header in each */
            found.categories += admitted && names_count(pattern->values) > 1;
        else
            found.values += pattern->kind != NUMBERS || is_in_range(pattern, cell);
    }
    return found;
}

static void check_is_no_data(const sheet *table, const dialect *how)
{
    header_numbers numbers = numbers_in_header(table);
    /* Wavelengths may name columns; 4.35 beside 0.2 does not. */
    bool fractions = numbers.has_fraction && (!numbers.rising || numbers.count < 3);
    likeness like = numbers_name_columns(numbers) ? (likeness){0} : cells_like_data(table, how);
    if (!fractions && like.values + like.categories == 0)
        return;
    const sheet_record *title = table->title_lines > 0 ? &table->records[-2] : NULL;
    if (title && title->line + 1 == table->header.line && title->cells >= table->columns)
        fail(EXIT_INPUT,
             "%s, line %d looks like data, and line %d lacks names for some of the %d columns; "
             "fill in the missing names, or give --skip-lines %d --no-header",
             table->name, table->header.line, title->line, table->columns, title->line);
    const char *text =
        format_text("%s, line %d looks like data and not like a header; if the table has none, "
                    "give %s--no-header",
                    table->name, table->header.line,
                    title ? format_text("--skip-lines 1-%d ", table->header.line - 1) : "");
    if (fractions || (like.values > 0 && like.values + like.categories > 1))
        fail(EXIT_INPUT, "%s. If it is one, rename a column", text);
    warn("%s", text);
}

void check_header(const sheet *table, const dialect *how)
{
    check_is_no_data(table, how);
    name_set *seen = names_new(how->keep_case);
    for (int32_t position = 0; position < table->columns; position++) {
        const char *name = sheet_cell(table, SHEET_HEADER, position);
        int32_t before = names_count(seen);
        if (!text_is_blank(name) && names_add(seen, name) < before)
            sheet_fail(table, SHEET_HEADER, position,
                       "an earlier column has this name too; if the table has no header, give "
                       "--no-header. Otherwise "
                       "rename one or, if they differ in case, give --keep-case");
    }
    names_free(seen);
}
