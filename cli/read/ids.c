#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A program writes FPS, so there 1 and 1.0 are two ids. */
name_set *dataset_new_id_set(const dataset *data)
{
    return data->format == INPUT_FPS ? names_new_exact() : names_new(data->how.keep_case);
}

int32_t find_repeat(const dataset *data, const sheet *table, int32_t position, int32_t *earlier)
{
    name_set *seen = dataset_new_id_set(data);
    int32_t row = 0;
    for (; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        *earlier = text_is_blank(cell) ? -1 : names_add(seen, cell);
        if (*earlier != row)
            break;
    }
    names_free(seen);
    return row < table->rows ? row : -1;
}

static const char *without_outer_spaces(const char *cell)
{
    bool padded = isspace((unsigned char)cell[0]) || isspace((unsigned char)cell[strlen(cell) - 1]);
    return padded ? text_trimmed(cell) : cell;
}

void ids_take_column(dataset *data, const sheet *table, int32_t position)
{
    const char **ids = NEW(const char *, table->rows);
    for (int32_t row = 0; row < table->rows; row++)
        ids[row] = without_outer_spaces(sheet_cell(table, row, position));
    data->ids = ids;
}

void ids_from_column(dataset *data, const sheet *table, int32_t position)
{
    int32_t earlier, row = find_repeat(data, table, position, &earlier);
    if (row >= 0 && earlier < 0)
        sheet_fail(table, row, position, "the id is empty");
    if (row >= 0) {
        const char *id = sheet_cell(table, row, position);
        bool by_case = !text_same(id, sheet_cell(table, earlier, position), true);
        sheet_fail(table, row, position, "the id '%s' is also on line %d%s", SHOWN(id),
                   sheet_line(table, earlier),
                   by_case ? ", in another case; --keep-case keeps them apart" : "");
    }
    ids_take_column(data, table, position);
}

void ids_from_numbers(dataset *data)
{
    data->ids = text_numbers(data->rows);
    data->numbered = true;
}
