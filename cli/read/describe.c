/* Telling the user how the input was read. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LISTED_COLUMNS = 30, LISTED_NAMES = 4, NAME_WIDTH = 28 };

static const char *list_names(const char *const *names, int32_t count)
{
    const char *list = "";
    for (int32_t i = 0; i < count && i < LISTED_NAMES; i++)
        list = format_text("%s%s%s", list, i ? ", " : "",
                           text_is_blank(names[i]) ? "empty" : shown(names[i], 20).text);
    return count > LISTED_NAMES ? format_text("%s, ...", list) : list;
}

static const char *missing_text(const column *read)
{
    return format_text(
        "%d missing (%s)", read->missing,
        list_names(names_all(read->missing_texts), names_count(read->missing_texts)));
}

static bool has_spelled_missing(const column *read)
{
    return names_count(read->missing_texts) > (names_find(read->missing_texts, "") >= 0);
}

void describe_missing(const column *read)
{
    if (has_spelled_missing(read))
        say("Column %s has %s.\n", SHOWN(read->name), missing_text(read));
}

static const char *type_text(const column *feature, int32_t rows)
{
    if (feature->missing == rows)
        return "no values, so not used";
    if (feature->type == ANTICLUST_NUMERIC)
        return feature->writing == WRITTEN_AS_DATES ? "numeric, from dates" : "numeric";
    const char *type = feature->starts                      ? "sets"
                       : feature->type == ANTICLUST_NOMINAL ? "nominal"
                       : feature->type == ANTICLUST_ORDINAL ? "ordinal"
                                                            : "asymmetric";
    return format_text("%s, %d value%s (%s)", type, feature->levels, plural(feature->levels),
                       list_names(feature->level_names, feature->levels));
}

static void describe_feature(const column *feature, int32_t rows, int width)
{
    shown_text name = shown(feature->name, NAME_WIDTH);
    say("  %s%*s  %s", name.text, width - name.width, "", type_text(feature, rows));
    if (feature->similar)
        say(", to be alike");
    if (feature->weight != 1)
        say(", weight %g", feature->weight);
    if (feature->missing > 0 && feature->missing < rows)
        say(", %s", missing_text(feature));
    say("\n");
}

/* Of a wide table's later columns, only those that could surprise are listed. */
static void describe_features(const dataset *data)
{
    int width = 0;
    for (int32_t i = 0; i < data->feature_count; i++) {
        int own_width = shown(data->features[i]->name, NAME_WIDTH).width;
        width = own_width > width ? own_width : width;
    }
    int32_t listed = 0, plain = 0, others = 0;
    for (int32_t i = 0; i < data->feature_count; i++) {
        const column *feature = data->features[i];
        bool is_plain = feature->writing == WRITTEN_AS_NUMBERS && !has_spelled_missing(feature);
        if (listed < (is_plain ? LISTED_COLUMNS : 2 * LISTED_COLUMNS)) {
            describe_feature(feature, data->rows, width);
            listed++;
        } else {
            plain += feature->type == ANTICLUST_NUMERIC;
            others += feature->type != ANTICLUST_NUMERIC;
        }
    }
    if (plain + others > 0)
        say("  and %d more columns: %d numeric, %d of categories\n", plain + others, plain, others);
}

void dataset_describe(const dataset *data)
{
    say("Read %d row%s from %s", data->rows, plural(data->rows), shown(data->name, 100).text);
    if (data->format != INPUT_TABLE) {
        say(", with %s distances.\n", data->distance_name);
        return;
    }
    const char *id = data->numbered ? "" : sheet_cell(data->sheet, SHEET_HEADER, data->id_column);
    say("; id: %s; distance: %s.\n",
        data->numbered      ? "row number"
        : text_is_blank(id) ? "the unnamed first column"
                            : SHOWN(id),
        data->distance_name);
    if (data->sheet->title_lines > 0)
        say("The header is on line %d; what is above it was taken as a title.\n",
            data->sheet->header.line);
    describe_features(data);
    if (data->feature_count == 0 && !data->names_alone)
        say("No column is left to compare the rows by, so the rules and wishes alone decide.\n");
    if (data->passed_over_count > 0)
        say("Not used, being text whose values all differ: %s.\n",
            list_names(data->passed_over, data->passed_over_count));
}

static int compare_numbers(const void *first, const void *second)
{
    double one = *(const double *)first, other = *(const double *)second;
    return (one > other) - (one < other);
}

static bool is_named_like_id(const char *name)
{
    key_buffer key = {0};
    size_t length = strlen(name);
    if (length > 2 && text_among(name + length - 2, "ID|Id"))
        return true;
    const char *word = text_key(&key, name, false);
    for (const char *letter = word; *letter; letter++)
        word = strchr(" _-.", *letter) && letter[1] ? letter + 1 : word;
    return text_among(word, "id|no|no.|nr|number|num|index|code|key|#");
}

/* Whole numbers that all differ, and that run on with hardly a gap or are named like an id. */
static bool looks_like_id(const column *feature, int32_t rows)
{
    if (feature->writing != WRITTEN_AS_NUMBERS || feature->missing > 0 || rows < 5)
        return false;
    double least = INFINITY, greatest = -INFINITY;
    for (int32_t row = 0; row < rows; row++) {
        if (feature->values[row] != floor(feature->values[row]))
            return false;
        least = fmin(least, feature->values[row]);
        greatest = fmax(greatest, feature->values[row]);
    }
    if (greatest - least < rows - 1 ||
        (greatest - least > 1.2 * rows && !is_named_like_id(feature->name)))
        return false;
    double *sorted = memcpy(NEW(double, rows), feature->values, (size_t)rows * sizeof(double));
    qsort(sorted, (size_t)rows, sizeof(double), compare_numbers);
    bool distinct = true;
    for (int32_t row = 1; row < rows; row++)
        distinct &= sorted[row] != sorted[row - 1];
    release(sorted);
    return distinct;
}

static bool has_any_value(const dataset *data, int32_t row)
{
    for (int32_t i = 0; i < data->feature_count; i++)
        if (!isnan(data->features[i]->values[row]))
            return true;
    return false;
}

/* Why a column of names that nearly all differ is not the id; NULL for any other column. */
static const char *why_not_id(const dataset *data, const column *feature)
{
    if (feature->type != ANTICLUST_NOMINAL || feature->levels < 0.75 * data->rows || data->rows < 4)
        return NULL;
    const sheet *table = data->sheet;
    int32_t earlier, row = find_repeat(table, feature->position, data->how.keep_case, &earlier);
    if (row < 0)
        return NULL;
    if (row == 0 && !has_any_value(data, row))
        fail(EXIT_INPUT, "%s, line %d has neither a name nor a value; if it gives units, remove it",
             data->name, sheet_line(table, row));
    if (earlier < 0)
        return format_text("column %s of %s is not the id, since it is empty on line %d",
                           SHOWN(feature->name), data->name, sheet_line(table, row));
    return format_text("column %s of %s is not the id, since '%s' is on line %d and on line %d",
                       SHOWN(feature->name), data->name,
                       SHOWN(sheet_cell(table, row, feature->position)), sheet_line(table, earlier),
                       sheet_line(table, row));
}

static void warn_of_stray_stops(const column *feature)
{
    for (int32_t level = 0; level < feature->levels; level++) {
        const char *name = feature->level_names[level];
        size_t length = strlen(name);
        if (length < 2 || !strchr(".,;", name[length - 1]))
            continue;
        int32_t twin = column_find_level(feature, format_text("%.*s", (int)length - 1, name));
        if (twin >= 0) {
            warn("in column %s, '%s' and '%s' are taken as different values", SHOWN(feature->name),
                 SHOWN(feature->level_names[twin]), SHOWN(name));
            return;
        }
    }
}

void review_features(dataset *data)
{
    for (int32_t i = 0; i < data->feature_count; i++) {
        const column *feature = data->features[i];
        if (data->feature_count > 1 && feature->position != data->id_column &&
            looks_like_id(feature, data->rows))
            warn("column %s looks like an id, but is used as a number; if it is one, give --id or "
                 "--ignore",
                 SHOWN(feature->name));
        warn_of_stray_stops(feature);
        if (data->numbered && !data->no_id_reason) {
            data->no_id_reason = why_not_id(data, feature);
            if (data->no_id_reason)
                warn("%s; it is used as categories", data->no_id_reason);
        }
    }
}
