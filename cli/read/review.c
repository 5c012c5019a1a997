/* Features that were probably not meant as such. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/hints.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLED_ROWS = 2000, FEWEST_CELLS = 4, SERIAL_DIGITS = 7, WORDS_OF_A_COMMENT = 4 };

static int compare_numbers(const void *first, const void *second)
{
    double one = *(const double *)first, other = *(const double *)second;
    return (one > other) - (one < other);
}

/* Sorts the values, and counts those that equal the one before. */
static int32_t count_repeats(double *values, int32_t count)
{
    int32_t repeats = 0;
    qsort(values, (size_t)count, sizeof *values, compare_numbers);
    for (int32_t i = 1; i < count; i++)
        repeats += values[i] == values[i - 1];
    return repeats;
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
    bool distinct = count_repeats(sorted, rows) == 0;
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
    int32_t earlier, row = find_repeat(data, table, feature->position, &earlier);
    if (row < 0)
        return NULL;
    if (row == 0 && !has_any_value(data, row))
        fail(EXIT_INPUT,
             "%s, line %d has neither a name nor a value; if it gives units, give --skip-lines %d",
             data->name, sheet_line(table, row), sheet_line(table, row));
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

/* Long whole numbers of about one length that hardly repeat, as phone and student numbers are. Sums
 * of money differ in length or are round. */
static bool looks_like_serials(const column *feature, int32_t rows)
{
    double sample[SAMPLED_ROWS];
    int32_t count = 0, round = 0;
    for (int32_t row = 0;
         row < rows && count < SAMPLED_ROWS && feature->writing == WRITTEN_AS_NUMBERS; row++) {
        double value = feature->values[row];
        if (isnan(value))
            continue;
        if (value != floor(value) || value < pow(10, SERIAL_DIGITS - 1))
            return false;
        round += fmod(value, 100) == 0;
        sample[count++] = value;
    }
    if (count < FEWEST_CELLS)
        return false;
    int32_t repeats = count_repeats(sample, count);
    /* Phone numbers come with and without a country's code. */
    bool alike = sample[0] >= 1e8 || floor(log10(sample[0])) == floor(log10(sample[count - 1]));
    return alike && 4 * repeats <= count && 2 * round < count;
}

static int32_t count_of(const char *text, const char *characters)
{
    int32_t count = 0;
    for (; (text = strpbrk(text, characters)); text++)
        count++;
    return count;
}

/* What most values of a column of text are, if they stand once each and are no categories; or NULL.
 */
static const char *free_text_kind(const column *feature, int32_t rows)
{
    if (feature->type != ANTICLUST_NOMINAL || feature->starts || feature->levels < 2)
        return NULL;
    int32_t *uses = NEW(int32_t, feature->levels), comments = 0, numbers = 0, addresses = 0;
    for (int32_t row = 0; row < rows; row++)
        if (!isnan(feature->values[row]))
            uses[(int32_t)feature->values[row]]++;
    for (int32_t level = 0; level < feature->levels; level++) {
        const char *text = feature->level_names[level];
        comments += uses[level] == 1 && count_of(text, " ") + 1 >= WORDS_OF_A_COMMENT;
        numbers += uses[level] == 1 && count_of(text, "0123456789") >= SERIAL_DIGITS &&
                   !text[strspn(text, "0123456789+-()/. ")];
        addresses += uses[level] == 1 && count_of(text, "@") == 1;
    }
    release(uses);
    int32_t enough = feature->levels > 2 ? (feature->levels + 1) / 2 : 2;
    return comments >= enough    ? "free comments"
           : numbers >= enough   ? "phone numbers or codes"
           : addresses >= enough ? "e-mail addresses"
                                 : NULL;
}

static bool nearly_all_differ(const column *feature, int32_t rows)
{
    return feature->type == ANTICLUST_NOMINAL && !feature->starts &&
           feature->levels > FEWEST_CELLS && feature->levels >= 0.85 * (rows - feature->missing);
}

static void warn_of_unmeant(dataset *data, const column *feature, bool settled)
{
    const char *name = format_text("%s", SHOWN(feature->name)),
               *text_kind = settled ? NULL : free_text_kind(feature, data->rows);
    if (data->feature_count > 1 && feature->position != data->id_column &&
        looks_like_id(feature, data->rows))
        warn("column %s looks like an id, but is used as a number; if it is one, give --id or "
             "--ignore",
             name);
    else if (!settled && looks_like_serials(feature, data->rows))
        warn("column %s looks like ids or phone numbers, but is used as a number; if it should not "
             "count, give --ignore",
             name);
    else if (text_kind)
        warn("column %s looks like %s, but is used as categories; if it should not count, give "
             "--ignore",
             name, text_kind);
    if (data->numbered && !data->no_id_reason && !text_kind) {
        data->no_id_reason = why_not_id(data, feature);
        if (data->no_id_reason)
            warn("%s; it is used as categories", data->no_id_reason);
    } else if (!settled && !text_kind && nearly_all_differ(feature, data->rows)) {
        dataset_note(data, format_text("Hint: the values of %s nearly all differ. If it should not "
                                       "count, give --ignore '%s'.",
                                       name, name));
    }
}

void review_feature(dataset *data, const column *feature, bool settled, bool counted)
{
    warn_of_unmeant(data, feature, settled);
    warn_of_stray_stops(feature);
    const char *hint = settled ? NULL : hint_for_feature(data, feature, counted);
    if (hint)
        dataset_note(data, hint);
}

void review_text(dataset *data, int32_t position)
{
    const char *hint = hint_for_text(data, position);
    if (hint)
        dataset_note(data, hint);
}
