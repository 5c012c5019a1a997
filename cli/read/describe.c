/* Telling the user how the input was read. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>

enum { LISTED_COLUMNS = 30, LISTED_NAMES = 4, LISTED_NOTES = 10, NAME_WIDTH = 28 };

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

/* The years show how those of two digits were read. */
static const char *dates_text(const column *dates, int32_t rows)
{
    double first = INFINITY, last = -INFINITY;
    for (int32_t row = 0; row < rows; row++) {
        first = fmin(first, dates->values[row]);
        last = fmax(last, dates->values[row]);
    }
    return format_text("numeric, from dates (%d to %d)", date_year(first), date_year(last));
}

static const char *type_text(const column *feature, int32_t rows)
{
    if (feature->missing == rows)
        return "no values, so not used";
    if (feature->type == ANTICLUST_NUMERIC)
        return feature->writing == WRITTEN_AS_DATES ? dates_text(feature, rows) : "numeric";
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
    for (int32_t i = 0; i < data->note_count && i < LISTED_NOTES; i++)
        say("%s\n", data->notes[i]);
    if (data->note_count > LISTED_NOTES)
        say("There are such notes on %d more columns.\n", data->note_count - LISTED_NOTES);
}

void dataset_note(dataset *data, const char *text)
{
    data->notes = reallocate((void *)data->notes, (size_t)data->note_count + 1, sizeof text);
    data->notes[data->note_count++] = text;
}
