/* --start: the rows of an earlier subset, from the command's own output or its JSON. */
#include "diverse/study.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "write/json.h"

#include <string.h>

/* Finds rows by a key: their id or, in a table without ids, all their cells. */
typedef struct {
    study *target;
    name_set *keys;
    int32_t *row_of_key;
    size_t room;
    int32_t unknown;
    const char *first_unknown;
} finder;

static finder finder_of(study *target, const char *const *keys)
{
    const dataset *data = target->data;
    finder self = {
        .target = target, .keys = dataset_new_id_set(data), .row_of_key = NEW(int32_t, data->rows)};
    for (int32_t row = 0; row < data->rows; row++)
        self.row_of_key[names_add(self.keys, keys[row])] = row;
    return self;
}

static void add_row(finder *self, const char *key)
{
    study *target = self->target;
    int32_t known = names_find(self->keys, key);
    if (known < 0) {
        self->first_unknown = self->unknown++ ? self->first_unknown : key;
        return;
    }
    target->start =
        make_room(target->start, &self->room, (size_t)target->start_count + 1, sizeof(int32_t));
    target->start[target->start_count++] = self->row_of_key[known];
}

static void add_ids(finder *self, const char *file, const json_t *result)
{
    const json_t *ids = json_object_get(result, "ids");
    if (!json_is_array(ids) || !json_object_get(result, "bound"))
        fail(EXIT_INPUT, "%s is not a result of 'anticlust diverse'", file);
    for (size_t i = 0; i < json_array_size(ids); i++) {
        const char *id = json_string_value(json_array_get(ids, i));
        if (!id)
            fail(EXIT_INPUT, "%s: id %zu is not a text", file, i + 1);
        add_row(self, id);
    }
}

static finder read_result(study *target, source file)
{
    json_error_t error;
    const json_t *result = json_loadb(file.text, file.length, 0, &error);
    if (!result)
        fail(EXIT_INPUT, "%s, line %d, column %d: %s", file.name, error.line, error.column,
             error.text);
    finder self = finder_of(target, target->data->ids);
    const json_t *runs = json_object_get(result, "runs");
    if (!json_is_array(runs))
        add_ids(&self, file.name, result);
    for (size_t i = 0; i < json_array_size(runs); i++)
        add_ids(&self, file.name, json_array_get(runs, i));
    return self;
}

static const char **joined_rows(const sheet *table, int32_t count, const int32_t *positions)
{
    const char **keys = NEW(const char *, table->rows);
    for (int32_t row = 0; row < table->rows; row++) {
        size_t length = 1;
        for (int32_t i = 0; i < count; i++)
            length += strlen(sheet_cell(table, row, positions[i])) + 1;
        char *end = NEW(char, length);
        keys[row] = end;
        for (int32_t i = 0; i < count; i++)
            end = stpcpy(stpcpy(end, i ? "," : ""), sheet_cell(table, row, positions[i]));
    }
    return keys;
}

static int32_t earlier_column(const sheet *earlier, const char *name, bool keep_case)
{
    int32_t position = sheet_find_column(earlier, name, keep_case);
    if (position < 0)
        fail(EXIT_INPUT, "%s has no column '%s', so it is not an earlier output for this input",
             earlier->name, SHOWN(name));
    return position;
}

/* Row numbers are not printed, so rows without ids are known by their features, score and run. */
static int32_t key_columns(const study *target, int32_t *positions)
{
    const dataset *data = target->data;
    int32_t count = 0;
    if (!data->numbered) {
        positions[0] = data->id_column;
        return 1;
    }
    for (; count < data->feature_count; count++)
        positions[count] = data->features[count]->position;
    if (target->score)
        positions[count++] = target->score->position;
    if (target->by)
        positions[count++] = target->by->position;
    return count;
}

static finder read_output(study *target, source file)
{
    const dataset *data = target->data;
    bool table = data->format == INPUT_TABLE;
    dialect how = data->how;
    how.separator = (char)(table ? data->sheet->separator : ',');
    const sheet *earlier = sheet_parse(file, &how);
    int32_t *positions = NEW(int32_t, data->feature_count + 2);
    int32_t count = table ? key_columns(target, positions) : 1;
    finder self = finder_of(target, table ? joined_rows(data->sheet, count, positions) : data->ids);
    for (int32_t i = 0; i < count; i++)
        positions[i] = earlier_column(
            earlier, table ? sheet_cell(data->sheet, SHEET_HEADER, positions[i]) : "id",
            how.keep_case);
    const char **keys = joined_rows(earlier, count, positions);
    for (int32_t row = 0; row < earlier->rows; row++)
        add_row(&self, keys[row]);
    return self;
}

const char *start_read(study *self, const char *path)
{
    source file = source_read(path, NULL, false);
    bool is_json = file.text[strspn(file.text, " \t\r\n")] == '{';
    finder found = is_json ? read_result(self, file) : read_output(self, file);
    if (found.unknown > 0)
        warn("%s has %d row%s that %s lacks, such as '%s'", file.name, found.unknown,
             plural(found.unknown), self->data->name, SHOWN(found.first_unknown));
    names_free(found.keys);
    return is_json ? "json" : "output";
}
