/* First and last rows that may be no data: more lines of a header, units, or remarks. */
#include "read/shape.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "read/cells.h"
#include "read/pattern.h"

#include <string.h>

enum { MOST_ODD_ROWS = 5, FEWEST_TO_COMPARE = 3, FEWEST_TO_MISS_A_CELL = 5 };

static bool is_set_apart(const sheet *table, int32_t row)
{
    return sheet_line(table, row) > sheet_last_line(table, row - 1) + 1;
}

/* A name alone may be someone who was added late, so it takes more than that. */
static bool is_remark(const sheet *table, int32_t row)
{
    const char *cell = sheet_cell(table, row, 0);
    int32_t spaces = 0;
    for (const char *next = cell; *next; next++)
        spaces += *next == ' ' && next[1] != ' ';
    return sheet_filled_cells(table, row) == 1 &&
           (strstr(cell, ": ") || *cell == '*' || *cell == '#' || spaces >= 6);
}

bool drop_footer(sheet *table)
{
    int32_t first = table->rows;
    while (first > 1 && table->rows - first < MOST_ODD_ROWS && is_remark(table, first - 1))
        first--;
    if (first == table->rows || sheet_filled_cells(table, first - 1) == 1 ||
        !is_set_apart(table, first))
        return false;
    const char *lines = sheet_lines(table, first, table->rows - 1);
    warn("%s, line%s %s: taken as a remark under the table, and left out; --skip-lines %s does so "
         "without this warning",
         table->name, strchr(lines, '-') ? "s" : "", lines, lines);
    table->rows = first;
    return true;
}

/* Text, where the others have numbers or values that recur. */
static bool has_strange_cells(const sheet *table, int32_t row, sheet_pattern others,
                              const dialect *how)
{
    int32_t strangeness = 0;
    key_buffer key = {0};
    for (int32_t position = 0; position < others.count; position++) {
        const column_pattern *pattern = &others.columns[position];
        const char *cell = sheet_cell(table, row, position);
        if (pattern->kind == ANY_TEXT || cell_is_missing_text(cell, how, &key))
            continue;
        if (pattern_admits(pattern, cell))
            return false;
        if (pattern->kind == CATEGORIES)
            strangeness += strlen(cell) > pattern->longest;
        else
            strangeness += cell_is_missing_number(cell, how, &key) ? 0 : 2;
    }
    return strangeness >= 2;
}

/* Blanks, where every other row has what identifies it, or has anything at all. */
static bool lacks_usual_cells(const sheet *table, int32_t row, sheet_pattern others)
{
    int32_t lacking = 0;
    bool identity = false;
    for (int32_t position = 0; position < others.count; position++)
        if (others.columns[position].complete && sheet_is_blank(table, row, position)) {
            lacking++;
            identity |= others.columns[position].identifying;
        }
    if (sheet_filled_cells(table, row) == 1)
        return lacking > 1 || (lacking == 1 && row > 0 && is_set_apart(table, row));
    return lacking > 1 && identity && others.rows >= FEWEST_TO_MISS_A_CELL;
}

/* Warns, and returns true, if each of the first or the last `count` rows is unlike the rest. */
static bool warn_of_odd_rows(const sheet *table, int32_t count, bool at_top, const dialect *how)
{
    int32_t rest = table->rows - count < PATTERN_ROWS ? table->rows - count : PATTERN_ROWS;
    int32_t first = at_top ? 0 : table->rows - count, from = at_top ? count : first - rest;
    if (rest < FEWEST_TO_COMPARE || rest < count)
        return false;
    sheet_pattern others = pattern_of(table, from, from + rest, how);
    bool strange = false;
    for (int32_t row = first; row < first + count; row++) {
        bool own = has_strange_cells(table, row, others, how);
        if (!own && !lacks_usual_cells(table, row, others))
            return false;
        strange |= own;
    }
    const char *lines = sheet_lines(table, first, first + count - 1);
    warn("%s, line%s %s: %s. If this is not data, give --skip-lines %s", table->name,
         strchr(lines, '-') ? "s" : "", lines,
         strange ? "there is text where the other rows have numbers or values that recur"
                 : "cells are empty that all the other rows fill",
         lines);
    return true;
}

void check_edges(const sheet *table, const dialect *how)
{
    for (int at_top = 1; at_top >= 0; at_top--)
        for (int32_t count = MOST_ODD_ROWS; count > 0; count--)
            if (warn_of_odd_rows(table, count, at_top, how))
                break;
}
