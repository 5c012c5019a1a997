#include "read/hints.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { SAMPLED_ROWS = 200, MOST_GRADES = 20, MOST_CODES = 30, FEWEST_AMOUNTS = 5 };

/* Each from low to high. A column may use any of a scale's words. */
static const char *const scales[] = {
    "none|no|minimal|very low|low|mild|slight|mid|middle|medium|moderate|average|high|severe|very "
    "high|very severe",
    "very small|small|medium|large|very large",
    "strongly disagree|disagree|somewhat disagree|slightly disagree|neutral|neither agree nor "
    "disagree|undecided|slightly agree|somewhat agree|agree|strongly agree",
    "very dissatisfied|dissatisfied|neutral|satisfied|very satisfied",
    "very unlikely|unlikely|neutral|likely|very likely",
    "never|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often|always",
    "none|no "
    "experience|novice|beginner|basic|some|intermediate|proficient|advanced|fluent|expert|native",
    "very poor|very bad|poor|bad|fair|average|ok|good|very good|excellent",
    "not at all|none|none yet|a little|slightly|some|somewhat|moderately|a fair amount|quite a "
    "bit|very|a lot|very much|a great deal|extremely",
    "first|second|third|fourth|fifth|sixth",
    "freshman|sophomore|junior|senior",
};

static const char *name_of(const dataset *data, int32_t position)
{
    return format_text("%s", SHOWN(text_trimmed(sheet_cell(data->sheet, SHEET_HEADER, position))));
}

/* The column's values in a scale's order, as "low,high"; NULL unless the scale has them all. */
static const char *ordered_by(const column *feature, const char *scale)
{
    const char *graded[MOST_GRADES] = {0}, *list = "";
    key_buffer key = {0};
    for (int32_t level = 0; level < feature->levels; level++) {
        int grade = text_position(text_key(&key, feature->level_names[level], false), scale);
        if (grade < 0)
            return NULL;
        graded[grade] = text_trimmed(feature->level_names[level]);
    }
    for (int grade = 0; grade < MOST_GRADES; grade++)
        if (graded[grade])
            list = format_text("%s%s%s", list, *list ? "," : "", graded[grade]);
    return list;
}

static const char *hint_at_ordinal(const dataset *data, const column *feature)
{
    for (size_t i = 0; i < sizeof scales / sizeof *scales && feature->levels >= 3; i++) {
        const char *list = ordered_by(feature, scales[i]),
                   *name = list ? name_of(data, feature->position) : NULL;
        if (list)
            return format_text("Hint: %s looks graded. To use its order, give --ordinal '%s=%s'.",
                               name, name, list);
    }
    return NULL;
}

/* Lists differ in length and share values, which "Lyon, France" and "Family, Given" do not. */
static const char *hint_at_sets(const dataset *data, int32_t position)
{
    name_set *cells = names_new(false), *values = names_new(false);
    int32_t fewest = INT32_MAX, most = 0, listed = 0;
    for (int32_t row = 0; row < data->rows && row < SAMPLED_ROWS; row++) {
        const char *cell = sheet_cell(data->sheet, row, position);
        int32_t known = names_count(cells), count;
        if (text_is_blank(cell) || names_add(cells, cell) < known)
            continue;
        char **parts = text_split(cell, strchr(cell, ';') ? ';' : ',', &count);
        for (int32_t i = 0; i < count; i++)
            names_add(values, parts[i]);
        listed += count;
        fewest = count < fewest ? count : fewest;
        most = count > most ? count : most;
    }
    if (most <= fewest || 4 * names_count(values) > 3 * listed)
        return NULL;
    const char *name = name_of(data, position);
    return format_text("Hint: the cells of %s seem to list several values. To compare them value "
                       "by value, give --sets '%s'.",
                       name, name);
}

/* As "50 kg" and "18:10" are, in which the same thing follows each number. */
static const char *hint_at_units(const dataset *data, int32_t position)
{
    name_set *units = names_new(false), *amounts = names_new(false);
    for (int32_t row = 0; row < data->rows && row < SAMPLED_ROWS; row++) {
        const char *cell = sheet_cell(data->sheet, row, position);
        if (text_is_blank(cell))
            continue;
        if (!strchr("0123456789", *cell))
            return NULL;
        names_add(units, cell + strspn(cell, "0123456789.,:"));
        names_add(amounts, cell);
    }
    if (names_count(units) != 1 || names_count(amounts) < FEWEST_AMOUNTS)
        return NULL;
    return format_text("Hint: %s has times or units, and so is text. To compare its amounts, write "
                       "them as plain numbers.",
                       name_of(data, position));
}

const char *hint_for_text(const dataset *data, int32_t position)
{
    const char *hint = hint_at_units(data, position);
    return hint ? hint : hint_at_sets(data, position);
}

/* The wells 1E1 and 2E3 of a plate are numbers by accident. */
static bool looks_like_wells(const dataset *data, const column *feature)
{
    for (int32_t row = 0; row < data->rows && row < SAMPLED_ROWS; row++) {
        const char *cell = sheet_cell(data->sheet, row, feature->position);
        size_t digits = strspn(cell, "0123456789");
        bool is_well = digits > 0 && cell[digits] == 'E' &&
                       !cell[digits + 1 + strspn(cell + digits + 1, "0123456789")];
        if (!is_well && !isnan(feature->values[row]))
            return false;
    }
    return feature->missing < data->rows;
}

/* Between two codes, a number and a category are the same. */
static bool has_a_few_codes(const dataset *data, const column *feature)
{
    name_set *codes = names_new(true);
    for (int32_t row = 0; row < data->rows && row < SAMPLED_ROWS; row++)
        if (!isnan(feature->values[row]))
            names_add(codes, sheet_cell(data->sheet, row, feature->position));
    return names_count(codes) > 2 && names_count(codes) <= MOST_CODES;
}

const char *hint_for_feature(const dataset *data, const column *feature, bool counted)
{
    if (feature->type == ANTICLUST_NOMINAL && !feature->starts) {
        const char *hint = hint_at_ordinal(data, feature);
        return hint ? hint : hint_for_text(data, feature->position);
    }
    if (feature->writing != WRITTEN_AS_NUMBERS ||
        !(looks_like_wells(data, feature) || (counted && has_a_few_codes(data, feature))))
        return NULL;
    const char *name = name_of(data, feature->position);
    return format_text("Hint: %s is read as numbers. If they are codes, give --nominal '%s'.", name,
                       name);
}
