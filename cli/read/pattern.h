/* What the cells of each column look like in some rows, to tell whether another line is like them.
 */
#ifndef CLI_READ_PATTERN_H
#define CLI_READ_PATTERN_H

#include "base/names.h"
#include "read/sheet.h"

enum { PATTERN_ROWS = 200, PATTERN_COLUMNS = 200 }; /* the most that are looked at */

typedef enum { ANY_TEXT, NUMBERS, DATES, ADDRESSES, CATEGORIES } cell_kind;

typedef struct {
    cell_kind kind;
    bool complete;          /* no cell is blank */
    bool identifying;       /* nor is any a repeat or a fraction */
    double least, greatest; /* of numbers */
    size_t longest;
    name_set *values;
} column_pattern;

typedef struct {
    column_pattern *columns;
    int32_t count, rows;
} sheet_pattern;

/* Of the rows from `from` up to `to`. */
sheet_pattern pattern_of(const sheet *table, int32_t from, int32_t to, const dialect *how);

/* Whether a cell is of the column's kind, and among its categories if it has any. */
bool pattern_admits(const column_pattern *pattern, const char *cell);

#endif
