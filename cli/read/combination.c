/* The categories that an option names: one column's, or the combinations of several, as A+B. */
#include "read/dataset.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

static const column *read_one(const dataset *data, const char *option_name, const char *name)
{
    const column *read =
        dataset_read(data, dataset_column(data, option_name, name), column_read_nominal);
    describe_missing(read);
    return read;
}

const column *column_combined(const column *first, const column *second, int32_t rows)
{
    column *both = NEW(column, 1);
    const char **names = NEW(const char *, rows);
    name_set *seen = names_new(true);
    *both = (column){.name = format_text("%s+%s", first->name, second->name),
                     .position = -1,
                     .type = ANTICLUST_NOMINAL,
                     .weight = 1,
                     .values = NEW(double, rows),
                     .level_names = names};
    for (int32_t row = 0; row < rows; row++) {
        if (isnan(first->values[row]) || isnan(second->values[row])) {
            both->values[row] = NAN;
            both->missing++;
            continue;
        }
        int32_t a = (int32_t)first->values[row], b = (int32_t)second->values[row];
        char *key = format_text("%d+%d", a, b);
        int32_t level = names_add(seen, key);
        if (level == both->levels)
            names[both->levels++] =
                format_text("%s+%s", first->level_names[a], second->level_names[b]);
        else
            release(key);
        both->values[row] = level;
    }
    names_free(seen);
    return both;
}

const column *dataset_categories(const dataset *data, const char *option_name, const char *name)
{
    bool is_one_name =
        !data->sheet || sheet_find_column(data->sheet, name, data->how.keep_case) >= 0;
    int32_t count = 1;
    char **names = text_split(name, is_one_name ? '\0' : '+', &count);
    const column *read = read_one(data, option_name, names[0]);
    for (int32_t i = 1; i < count; i++) {
        const column *next = read_one(data, option_name, names[i]);
        if (read->starts || next->starts)
            fail(EXIT_USAGE, "--%s cannot combine a column of --sets with another", option_name);
        read = column_combined(read, next, data->rows);
    }
    return read;
}
