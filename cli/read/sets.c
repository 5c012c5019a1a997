/* Columns whose cells list several values. */
#include "read/cells.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MOST_INDICATORS = 200 };

/* The parts point into a copy that lasts, since a name set keeps them. */
static void add_values(column *read, const char *cell, name_set *levels, size_t *room, int32_t row)
{
    int32_t first = read->starts[row], end = first;
    char *rest = format_text("%s", cell);
    for (const char *part; (part = strsep(&rest, ",;"));) {
        if (text_is_blank(part))
            continue;
        int32_t known = names_find(levels, part), at = first;
        int32_t level = known >= 0 ? known : names_add(levels, text_trimmed(part));
        read->codes = make_room(read->codes, room, (size_t)end + 1, sizeof *read->codes);
        while (at < end && read->codes[at] != level)
            at++;
        read->codes[at] = level;
        end += at == end;
    }
    read->starts[row + 1] = end;
}

column *column_read_sets(const sheet *table, int32_t position, const dialect *how, name_set *levels)
{
    column *read = column_new(table, position, ANTICLUST_NOMINAL, WRITTEN_AS_TEXT);
    key_buffer key = {0};
    size_t room = 0;
    levels = levels ? levels : names_new(how->keep_case);
    read->starts = NEW(int32_t, table->rows + 1);
    read->codes = make_room(NULL, &room, 1, sizeof *read->codes);
    for (int32_t row = 0; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        add_values(read, cell_is_missing_text(cell, how, &key) ? "" : cell, levels, &room, row);
        if (read->starts[row + 1] == read->starts[row])
            column_set_missing(read, row, cell);
    }
    column_set_levels(read, levels);
    return read;
}

bool column_has_level(const column *read, int32_t row, int32_t level)
{
    if (!read->starts)
        return read->values[row] == level;
    for (int32_t at = read->starts[row]; at < read->starts[row + 1]; at++)
        if (read->codes[at] == level)
            return true;
    return false;
}

int32_t column_indicator_count(const column *read)
{
    return read->levels < MOST_INDICATORS ? read->levels : MOST_INDICATORS;
}

const column *column_indicators(const column *read, int32_t rows)
{
    static const char *const answers[] = {"no", "yes"};
    column *indicators = NEW(column, column_indicator_count(read));
    for (int32_t level = 0; level < column_indicator_count(read); level++) {
        double *values = NEW(double, rows);
        for (int32_t row = 0; row < rows; row++)
            values[row] =
                isnan(read->values[row]) ? NAN : (double)column_has_level(read, row, level);
        indicators[level] =
            (column){.name = format_text("%s: %s", read->name, read->level_names[level]),
                     .position = read->position,
                     .type = ANTICLUST_NOMINAL,
                     .writing = WRITTEN_AS_TRUTH,
                     .weight = read->weight,
                     .similar = read->similar,
                     .values = values,
                     .levels = 2,
                     .level_names = answers,
                     .missing = read->missing};
    }
    return indicators;
}
