/* Columns of categories: nominal, ordinal, and true or false. */
#include "read/cells.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What programs write for a missing text. Case counts, since Na and Nan are words, and None is
 * left out, since it is so often an answer. */
static const char missing_texts[] = "NA|N/A|n/a|#N/A|<NA>|NaN|nan|NULL|null|\\N|?";

static const char true_words[] = "true|yes|t|y|1|wahr|ja|vrai|oui|verdadero|s\u00ED";
static const char false_words[] = "false|no|f|n|0|falsch|nein|faux|non|falso";
static const char tick_marks[] = "x|\u2713|\u2714";

column *column_new(const sheet *table, int32_t position, int32_t type, column_writing writing)
{
    column *read = NEW(column, 1);
    *read = (column){.name = text_trimmed(sheet_cell(table, SHEET_HEADER, position)),
                     .position = position,
                     .type = type,
                     .writing = writing,
                     .weight = 1,
                     .values = NEW(double, table->rows),
                     .missing_texts = names_new(true)};
    return read;
}

bool cell_is_declared_missing(const char *cell, const dialect *how)
{
    for (int i = 0; i < how->missing_count; i++)
        if (text_same(cell, how->missing[i], how->keep_case))
            return true;
    return text_is_blank(cell);
}

void column_set_missing(column *read, int32_t row, const char *cell)
{
    read->values[row] = NAN;
    read->missing++;
    names_add(read->missing_texts, cell);
}

bool cell_is_missing_text(const char *cell, const dialect *how, key_buffer *key)
{
    if (cell_is_declared_missing(cell, how))
        return true;
    if (how->missing_count > 0 || !strchr("Nn#<\\? ", *cell))
        return false;
    return text_among(text_key(key, cell, true), missing_texts);
}

void column_set_levels(column *read, name_set *levels)
{
    read->level_set = levels;
    read->levels = names_count(levels);
    read->level_names = names_all(levels);
}

/* 1, 0, or -1 for neither. */
static int truth_of(const char *text, key_buffer *key)
{
    const char *word = text_key(key, text, false);
    return text_among(word, true_words) ? 1 : text_among(word, false_words) ? 0 : -1;
}

static void warn_of_case(const column *read, const char *first, const char *second, key_buffer *key,
                         bool *warned)
{
    if (*warned || strcmp(first, second) == 0 || text_same(first, second, true))
        return;
    *warned = truth_of(first, key) < 0;
    if (*warned)
        warn("in column %s, '%s' and '%s' differ only in case and are taken as one; --keep-case "
             "keeps them apart",
             SHOWN(read->name), SHOWN(first), SHOWN(second));
}

column *column_read_names(const sheet *table, int32_t position, const dialect *how)
{
    column *read = column_new(table, position, ANTICLUST_NOMINAL, WRITTEN_AS_TEXT);
    name_set *levels = names_new(how->keep_case);
    key_buffer key = {0};
    bool warned = false;
    for (int32_t row = 0; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        if (cell_is_missing_text(cell, how, &key)) {
            column_set_missing(read, row, cell);
            continue;
        }
        int32_t level = names_add(levels, cell);
        read->values[row] = level;
        warn_of_case(read, names_all(levels)[level], cell, &key, &warned);
    }
    release(key.text);
    column_set_levels(read, levels);
    return read;
}

/* Single letters count only as one pair, T and F or Y and N: N, F and T may be anything. */
static bool spells_truth(const column *read, bool keep_case)
{
    key_buffer key = {0};
    bool words = false, t_or_f = false, y_or_n = false, all = true;
    for (int32_t level = 0; level < read->levels && all; level++) {
        all = truth_of(read->level_names[level], &key) >= 0;
        words |= !text_among(key.text, "0|1");
        t_or_f |= text_among(key.text, "t|f");
        y_or_n |= text_among(key.text, "y|n");
    }
    release(key.text);
    bool letters = t_or_f || y_or_n;
    return all && words && !(t_or_f && y_or_n) && !(letters && (keep_case || read->levels == 1));
}

static void recode_as_truth(column *read, int32_t rows)
{
    const char **names = NEW(const char *, 2);
    int *truths = NEW(int, read->levels);
    key_buffer key = {0};
    names[0] = "false";
    names[1] = "true";
    for (int32_t level = read->levels - 1; level >= 0; level--) {
        truths[level] = truth_of(read->level_names[level], &key) != 0;
        names[truths[level]] = read->level_names[level];
    }
    for (int32_t row = 0; row < rows; row++)
        if (!isnan(read->values[row]))
            read->values[row] = truths[(int32_t)read->values[row]];
    read->writing = WRITTEN_AS_TRUTH;
    read->levels = 2;
    read->level_names = names;
}

column *column_read_nominal(const sheet *table, int32_t position, const dialect *how)
{
    column *read = column_read_names(table, position, how);
    if (spells_truth(read, how->keep_case))
        recode_as_truth(read, table->rows);
    return read;
}

/* Whether the cells that are not blank all have one mark: a tick, a word for true or the column's
 * name; or any one text, if at least as many are blank. */
static bool holds_ticks(const sheet *table, int32_t position, const dialect *how)
{
    const char *mark = NULL;
    int32_t blanks = 0;
    for (int32_t row = 0; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        if (text_is_blank(cell))
            blanks++;
        else if (!mark)
            mark = cell;
        else if (strcmp(cell, mark) != 0 && !text_same(cell, mark, false))
            return false;
    }
    key_buffer key = {0};
    double number;
    if (!mark || blanks == 0 || cell_is_missing_number(mark, how, &key) ||
        truth_of(mark, &key) == 0)
        return false;
    return truth_of(mark, &key) == 1 || text_among(key.text, tick_marks) ||
           text_same(mark, sheet_cell(table, SHEET_HEADER, position), false) ||
           (2 * blanks >= table->rows && !number_parse_either(mark, &number));
}

column *column_read_ticks(const sheet *table, int32_t position, const dialect *how)
{
    if (!holds_ticks(table, position, how))
        return NULL;
    column *read = column_new(table, position, ANTICLUST_NOMINAL, WRITTEN_AS_TRUTH);
    name_set *levels = names_new(false);
    names_add(levels, "(empty)");
    for (int32_t row = 0; row < table->rows; row++)
        if (!sheet_is_blank(table, row, position))
            read->values[row] = names_add(levels, sheet_cell(table, row, position));
    column_set_levels(read, levels);
    return read;
}

column *column_read_truth(const sheet *table, int32_t position, const dialect *how)
{
    column *read = column_read_names(table, position, how);
    key_buffer key = {0};
    for (int32_t row = 0; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        if (!isnan(read->values[row]) && truth_of(cell, &key) < 0 &&
            !text_among(key.text, tick_marks))
            sheet_fail(table, row, position, "'%s' is neither true nor false (yes or no, 1 or 0)",
                       SHOWN(cell));
    }
    column *ticks = column_read_ticks(table, position, how);
    if (ticks)
        read = ticks;
    else
        recode_as_truth(read, table->rows);
    read->type = ANTICLUST_ASYMMETRIC;
    return read;
}

/* The number of a step such as "2. a little", "2 - a little" or "2 (a little)"; else -1. */
static int step_of(const char *text)
{
    text += strspn(text, " ");
    size_t digits = strspn(text, "0123456789"), marks = strspn(text + digits, " .):=-(");
    const char *rest = text + digits + marks;
    bool parted = marks > strspn(text + digits, " ") && (marks > 1 || text[digits] == '=');
    return digits > 0 && digits <= 2 && parted && *rest && !strchr("0123456789", *rest)
               ? (int)strtol(text, NULL, 10)
               : -1;
}

void column_order_steps(column *read, int32_t rows, bool keep_case)
{
    enum { MOST_STEPS = 100 };
    const char *names[MOST_STEPS] = {0};
    if (read->type != ANTICLUST_NOMINAL || read->levels < 3)
        return;
    for (int32_t level = 0; level < read->levels; level++) {
        int step = step_of(read->level_names[level]);
        if (step < 0 || names[step])
            return;
        names[step] = read->level_names[level];
    }
    name_set *ordered = names_new(keep_case);
    for (int step = 0; step < MOST_STEPS; step++)
        if (names[step])
            names_add(ordered, names[step]);
    for (int32_t row = 0; row < rows; row++)
        if (!isnan(read->values[row]))
            read->values[row] = names_find(ordered, read->level_names[(int32_t)read->values[row]]);
    column_set_levels(read, ordered);
    read->type = ANTICLUST_ORDINAL;
}

static name_set *parse_levels(const char *list, const column *read, bool keep_case)
{
    int32_t count;
    char **texts = text_split(list, ',', &count);
    name_set *levels = names_new(keep_case);
    for (int32_t level = 0; level < count; level++)
        if (text_is_blank(texts[level]) || names_add(levels, text_trimmed(texts[level])) != level)
            fail(EXIT_USAGE, "--ordinal %s: the level '%s' is empty or given twice",
                 SHOWN(read->name), SHOWN(texts[level]));
    return levels;
}

column *column_read_ordinal(const sheet *table, int32_t position, const dialect *how,
                            const char *levels)
{
    column *read = column_new(table, position, ANTICLUST_ORDINAL, WRITTEN_AS_TEXT);
    column_set_levels(read, parse_levels(levels, read, how->keep_case));
    key_buffer key = {0};
    for (int32_t row = 0; row < table->rows; row++) {
        const char *cell = sheet_cell(table, row, position);
        int32_t level = names_find(read->level_set, cell);
        if (level >= 0)
            read->values[row] = level;
        else if (cell_is_missing_text(cell, how, &key))
            column_set_missing(read, row, cell);
        else
            sheet_fail(table, row, position, "'%s' is not among the levels of --ordinal%s",
                       SHOWN(cell), text_suggestion(cell, read->level_names, read->levels));
    }
    return read;
}

int32_t column_find_level(const column *categories, const char *text)
{
    key_buffer key = {0};
    if (categories->writing == WRITTEN_AS_TRUTH)
        return text_same(text, categories->level_names[1], false) ? 1 : truth_of(text, &key);
    return names_find(categories->level_set, text);
}
