#include "read/pattern.h"

#include "base/memory.h"
#include "read/cells.h"
#include "read/number.h"

#include <math.h>
#include <string.h>

static cell_kind kind_of(const char *cell, double *number)
{
    double days;
    if (number_parse_either(cell, number))
        return NUMBERS;
    if (date_parse(cell, 'd', &days) || date_parse(cell, 'm', &days))
        return DATES;
    const char *at = strchr(cell, '@');
    return at && at > cell && strchr(at, '.') ? ADDRESSES : ANY_TEXT;
}

static column_pattern column_pattern_of(const sheet *table, int32_t position, int32_t from,
                                        int32_t to, const dialect *how)
{
    column_pattern pattern = {.complete = true,
                              .least = INFINITY,
                              .greatest = -INFINITY,
                              .values = names_new(how->keep_case)};
    int32_t counts[CATEGORIES] = {0}, present = 0, fractions = 0;
    key_buffer key = {0};
    for (int32_t row = from; row < to; row++) {
        const char *cell = sheet_cell(table, row, position);
        pattern.complete &= !text_is_blank(cell);
        if (cell_is_missing_text(cell, how, &key))
            continue;
        double number;
        cell_kind kind = kind_of(cell, &number);
        present++;
        counts[kind]++;
        names_add(pattern.values, cell);
        pattern.longest = strlen(cell) > pattern.longest ? strlen(cell) : pattern.longest;
        if (kind == NUMBERS) {
            fractions += number != floor(number);
            pattern.least = fmin(pattern.least, number);
            pattern.greatest = fmax(pattern.greatest, number);
        }
    }
    int32_t distinct = names_count(pattern.values);
    pattern.identifying = distinct == to - from && fractions == 0;
    pattern.kind = distinct > 0 && 3 * distinct <= 2 * present ? CATEGORIES : ANY_TEXT;
    for (cell_kind kind = NUMBERS; kind <= ADDRESSES; kind++)
        if (counts[kind] > 0.7 * present)
            pattern.kind = kind;
    return pattern;
}

sheet_pattern pattern_of(const sheet *table, int32_t from, int32_t to, const dialect *how)
{
    sheet_pattern pattern = {.count = table->columns < PATTERN_COLUMNS ? table->columns
                                                                       : PATTERN_COLUMNS,
                             .rows = to - from};
    pattern.columns = NEW(column_pattern, pattern.count);
    for (int32_t position = 0; position < pattern.count; position++)
        pattern.columns[position] = column_pattern_of(table, position, from, to, how);
    return pattern;
}

bool pattern_admits(const column_pattern *pattern, const char *cell)
{
    double number;
    return pattern->kind == CATEGORIES ? names_find(pattern->values, cell) >= 0
                                       : kind_of(cell, &number) == pattern->kind;
}
