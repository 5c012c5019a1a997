#include "read/shape.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>

/* Years, wavelengths and pandas' 0, 1, 2 may name columns; 4.35 beside 0.2 does not. */
static bool header_is_data(const sheet *table, int32_t *fraction)
{
    double value, previous = -INFINITY;
    int32_t numbers = 0;
    bool rising = true;
    *fraction = -1;
    for (int32_t position = 0; position < table->columns; position++) {
        if (!number_parse_either(sheet_cell(table, SHEET_HEADER, position), &value))
            continue;
        numbers++;
        rising &= value > previous;
        previous = value;
        if (*fraction < 0 && value != floor(value))
            *fraction = position;
    }
    return *fraction >= 0 && (!rising || numbers < 3);
}

void check_header(const sheet *table, bool keep_case)
{
    int32_t fraction;
    if (header_is_data(table, &fraction))
        sheet_fail(table, SHEET_HEADER, fraction,
                   "this line looks like data, but a table must begin with a header; if it is one, "
                   "put a letter in this name");
    name_set *seen = names_new(keep_case);
    for (int32_t position = 0; position < table->columns; position++) {
        const char *name = sheet_cell(table, SHEET_HEADER, position);
        int32_t before = names_count(seen);
        if (!text_is_blank(name) && names_add(seen, name) < before)
            sheet_fail(table, SHEET_HEADER, position,
                       "an earlier column has this name too; is this line the header? If so, "
                       "rename one or, if they differ in case, give --keep-case");
    }
    names_free(seen);
}

static bool sums_column(const sheet *table, int32_t position)
{
    double sum = 0, value;
    for (int32_t row = 0; row < table->rows - 1; row++)
        sum += number_parse_either(sheet_cell(table, row, position), &value) ? value : 0;
    return number_parse_either(sheet_cell(table, table->rows - 1, position), &value) && sum != 0 &&
           fabs(value - sum) <= 0.005 * fabs(sum);
}

void check_no_totals(const sheet *table)
{
    int32_t last = table->rows - 1, first = 0;
    while (first < table->columns && sheet_is_blank(table, last, first))
        first++;
    key_buffer key = {0};
    if (!text_among(text_key(&key, sheet_cell(table, last, first), false),
                    "total|totals|total:|grand total|sum|summe|gesamt"))
        return;
    for (int32_t position = first + 1; position < table->columns; position++)
        if (sums_column(table, position))
            fail(EXIT_INPUT, "%s, line %d: this row holds the totals of the others; remove it",
                 table->name, sheet_line(table, last));
}
