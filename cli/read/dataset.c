#include "read/dataset.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/formats.h"

#include <math.h>
#include <string.h>

static const char *list_columns(const sheet *table)
{
    const char *list = "";
    for (int32_t position = 0; position < table->columns && position < 12; position++)
        list = format_text("%s%s%s", list, position ? ", " : "; the columns are ",
                           shown(sheet_cell(table, SHEET_HEADER, position), 30).text);
    return table->columns > 12 ? format_text("%s, ...", list) : list;
}

int32_t dataset_column(const dataset *data, const char *option_name, const char *name)
{
    const sheet *table = data->sheet;
    if (!table)
        fail(EXIT_USAGE, "--%s names a column, which only a table has%s", option_name,
             text_among(option_name, "together|apart|fixed") ? "; --rules works with any input"
                                                             : "");
    int32_t position = sheet_find_column(table, name, data->how.keep_case);
    if (position >= 0)
        return position;
    const char **headers = NEW(const char *, table->columns);
    for (position = 0; position < table->columns; position++)
        headers[position] = sheet_cell(table, SHEET_HEADER, position);
    const char *hint = table->columns == 1 ? "; there is only one, so the file may need --separator"
                                           : text_suggestion(name, headers, table->columns);
    if (sheet_find_column(table, format_text("%s2", name), data->how.keep_case) >= 0 ||
        strchr(name, ','))
        hint = text_among(option_name, "avoid|fixed")
                   ? "; for several columns, give it once for each"
               : text_among(option_name, "labels|keep") ? "; name several columns as A,B"
                                                        : hint;
    fail(EXIT_INPUT, "%s, line %d: there is no column '%s' for --%s%s", data->name,
         table->header.line, SHOWN(name), option_name, *hint ? hint : list_columns(table));
}

int32_t *dataset_columns(const dataset *data, const char *option_name, const char *list,
                         int32_t *count)
{
    bool is_one_name =
        !data->sheet || sheet_find_column(data->sheet, list, data->how.keep_case) >= 0;
    *count = 1;
    char **names = text_split(list, is_one_name ? '\0' : ',', count);
    int32_t *positions = NEW(int32_t, *count);
    for (int32_t i = 0; i < *count; i++)
        positions[i] = dataset_column(data, option_name, names[i]);
    return positions;
}

const column *dataset_read(const dataset *data, int32_t position,
                           column *(*read)(const sheet *, int32_t, const dialect *))
{
    if (data->lists_values && data->lists_values[position])
        return column_read_sets(data->sheet, position, &data->how, NULL);
    return read(data->sheet, position, &data->how);
}

int32_t dataset_column_with_value(const dataset *data, const char *option_name, const char *form,
                                  const char *text, const char **rest)
{
    const char *equals = strchr(text, '=');
    if (!equals)
        fail(EXIT_USAGE, "--%s takes %s, not '%s'", option_name, form, SHOWN(text));
    /* Either side may hold an equals sign of its own. */
    for (const char *next = equals; next && data->sheet; next = strchr(next + 1, '=')) {
        const char *name = format_text("%.*s", (int)(next - text), text);
        if (sheet_find_column(data->sheet, name, data->how.keep_case) >= 0) {
            equals = next;
            break;
        }
    }
    *rest = equals + 1;
    return dataset_column(data, option_name, format_text("%.*s", (int)(equals - text), text));
}

/* The library refuses the same, but cannot name the line or the options that mend it. */
static void check_fits_distance(const dataset *data, const column *feature)
{
    if (feature->type == ANTICLUST_NOMINAL && feature->writing != WRITTEN_AS_TRUTH)
        sheet_fail(data->sheet, SHEET_HEADER, feature->position,
                   "the %s distance cannot use categories; leave them out with --ignore, order "
                   "them with --ordinal, or give --distance gower",
                   data->distance_name);
    for (int32_t row = 0; feature->missing > 0; row++)
        if (isnan(feature->values[row]))
            sheet_fail(data->sheet, row, feature->position,
                       "the %s distance cannot use a missing cell; fill it, or give --distance "
                       "gower",
                       data->distance_name);
}

static anticlust_status distance_of_some(const dataset *data, anticlust_context *context,
                                         bool similar, anticlust_distance **distance)
{
    bool numbers_only = !text_among(data->distance_name, "gower|overlap");
    anticlust_table *table;
    check_in(data->name, context, anticlust_table_new(context, data->rows, &table));
    void *ticket = own_table(table);
    for (int32_t i = 0; i < data->feature_count; i++) {
        const column *feature = data->features[i];
        if (feature->similar != similar ||
            (feature->missing == data->rows && data->feature_count > 1))
            continue;
        if (numbers_only)
            check_fits_distance(data, feature);
        bool as_numbers = numbers_only && feature->type == ANTICLUST_NOMINAL;
        check_in(data->name, context,
                 feature->starts
                     ? anticlust_table_add_sets(context, table, feature->name, feature->starts,
                                                feature->codes, feature->levels, feature->weight)
                     : anticlust_table_add_column(context, table, feature->name,
                                                  as_numbers ? ANTICLUST_NUMERIC : feature->type,
                                                  feature->values, feature->weight));
    }
    anticlust_status status = anticlust_distance_from_table(context, table, distance);
    release(ticket);
    return status;
}

static anticlust_status distance_from_features(dataset *data, anticlust_context *context)
{
    int32_t similar = 0, mixed = 0;
    for (int32_t i = 0; i < data->feature_count; i++) {
        const column *feature = data->features[i];
        *(feature->similar ? &similar : &mixed) +=
            feature->weight > 0 && feature->missing < data->rows;
    }
    if (data->feature_count == 0) {
        check(context, anticlust_set_option(context, "distance", NULL));
        return anticlust_distance_from_array(context, data->rows, 1, NEW(double, data->rows),
                                             &data->distance);
    }
    if (similar > 0 && mixed > 0) {
        check_in(data->name, context,
                 distance_of_some(data, context, true, &data->similar_distance));
        own_distance(data->similar_distance);
    }
    return distance_of_some(data, context, similar > 0 && mixed == 0, &data->distance);
}

static anticlust_status make_distance(dataset *data, anticlust_context *context,
                                      const double *given)
{
    switch (data->format) {
    case INPUT_TABLE:
        return distance_from_features(data, context);
    case INPUT_MATRIX:
        return anticlust_distance_from_matrix(context, data->rows, given, &data->distance);
    case INPUT_MDGP:
        return anticlust_distance_from_condensed(context, data->rows, given, &data->distance);
    default:
        return anticlust_distance_from_bits(context, data->rows, data->bytes, data->bits,
                                            &data->distance);
    }
}

/* Returns the distances, for the formats that give them. */
static double *read_format(dataset *data, const read_settings *settings, source file)
{
    data->distance_name = "given";
    if (data->format == INPUT_MATRIX)
        return read_matrix(data, file, settings);
    if (data->format == INPUT_MDGP)
        return read_mdgp(data, file);
    if (data->format == INPUT_FPS) {
        data->distance_name = "tanimoto";
        read_fps(data, file, settings);
    } else {
        data->distance_name = settings->distance;
        read_table(data, file, settings);
    }
    return NULL;
}

typedef struct {
    anticlust_context *context;
    const read_settings *settings;
    source file;
    dataset *data;
} reading;

static void read_dataset(void *user)
{
    reading *job = user;
    const read_settings *settings = job->settings;
    double start = now();
    source file = job->file.text ? job->file
                                 : source_read(job->file.name, settings->how.encoding,
                                               settings->format != INPUT_MDGP);
    source_skip_lines(&file, settings->skipped, settings->skipped_count);
    dataset *data = job->data = NEW(dataset, 1);
    *data = (dataset){.name = file.name,
                      .format = settings->format,
                      .how = settings->how,
                      .id_column = -1,
                      .leaves_lines_out = settings->skipped_count > 0};
    double *given = read_format(data, settings, file);
    if (!data->numbered)
        check(job->context, anticlust_set_item_names(job->context, data->rows, data->ids));
    data->read_seconds = now() - start;
    anticlust_status status = make_distance(data, job->context, given);
    own_distance(data->distance);
    check_in(data->name, job->context, status);
    release(given);
    data->distance_seconds = now() - start - data->read_seconds;
}

dataset *dataset_from(anticlust_context *context, const read_settings *settings, source file,
                      failure *why)
{
    reading job = {.context = context, .settings = settings, .file = file};
    return attempt(read_dataset, &job, why) ? job.data : NULL;
}
