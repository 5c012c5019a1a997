/* Columns of numbers and dates. A cell such as 1,234 or 01/02/2024 has two readings; the other
 * cells settle which is meant, or else an option must. */
#include "read/cells.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>
#include <string.h>

enum { PREFETCHED_ROWS = 8 };
static const double largest_magnitude = 1e100;

/* No number is spelled so, which makes the list safe to be longer than that for text. */
static const char missing_numbers[] =
    "na|n/a|n.a.|n.a|#n/a|#na|<na>|nan|-nan|nat|null|\\n|none|nil|missing|.|-|--|?|\u2013|\u2014";
static const char infinities[] = "inf|-inf|+inf|infinity|-infinity|+infinity|\u221E|-\u221E";

typedef struct {
    column_writing writing;
    char choice; /* the decimal mark, or what comes first in a date */
} reading;

typedef struct {
    const sheet *table;
    int32_t position;
    const dialect *how;
    key_buffer key;
} cells;

/* How one reading fares on a column. */
typedef struct {
    int32_t fitting, first_stray;
} trial;

static bool parse_cell(const char *cell, reading as, double *value, int32_t *sign)
{
    *sign = 0;
    if (as.writing == WRITTEN_AS_DATES)
        return date_parse(cell, as.choice, value);
    return number_parse(cell, as.choice, value, sign);
}

static const char *cell_at(const cells *from, int32_t row)
{
    return sheet_cell(from->table, row, from->position);
}

bool cell_is_missing_number(const char *cell, const dialect *how, key_buffer *key)
{
    return cell_is_declared_missing(cell, how) ||
           text_among(text_key(key, cell, false), missing_numbers);
}

static bool is_missing(cells *from, const char *cell)
{
    return cell_is_missing_number(cell, from->how, &from->key);
}

static reading other_reading(reading as)
{
    if (as.writing == WRITTEN_AS_DATES)
        return (reading){as.writing, as.choice == 'd' ? 'm' : 'd'};
    return (reading){as.writing, as.choice == '.' ? ',' : '.'};
}

static bool is_settled_by_option(const cells *from, reading as)
{
    return as.writing == WRITTEN_AS_DATES ? from->how->date_order : from->how->decimal;
}

static bool fits(const char *cell, reading as)
{
    double value;
    int32_t sign;
    return parse_cell(cell, as, &value, &sign);
}

/* Whether at least half the cells that are not missing are written this way. A long column is
 * judged on its first cells. */
static bool is_mostly(cells *from, column_writing writing)
{
    reading as = {writing, writing == WRITTEN_AS_DATES ? 'd' : '.'};
    int32_t present = 0, fitting = 0;
    for (int32_t row = 0; row < from->table->rows && present < 2000; row++) {
        const char *cell = cell_at(from, row);
        if (is_missing(from, cell))
            continue;
        present++;
        fitting += fits(cell, as) || fits(cell, other_reading(as)) ||
                   (writing == WRITTEN_AS_NUMBERS && text_among(from->key.text, infinities));
    }
    return fitting > 0 && 2 * fitting >= present;
}

static void check_signs(const cells *from, const column *read, int32_t row, int32_t sign,
                        int32_t *signed_row, int32_t *first_sign)
{
    if (sign && *first_sign && sign != *first_sign)
        sheet_fail(from->table, row, read->position, "'%s' is not in the unit of '%s' on line %d",
                   SHOWN(cell_at(from, row)), SHOWN(cell_at(from, *signed_row)),
                   sheet_line(from->table, *signed_row));
    if (sign && !*first_sign) {
        *first_sign = sign;
        *signed_row = row;
    }
}

/* Beside 45%, a bare 0.5 is a half, but a bare 50 may be either. */
static void check_bare_percentages(const cells *from, const column *read)
{
    for (int32_t row = 0; row < from->table->rows; row++) {
        const char *cell = cell_at(from, row);
        if (fabs(read->values[row]) > 1 && !strchr(cell, '%') && !strstr(cell, "\uFF05"))
            sheet_fail(from->table, row, read->position,
                       "'%s' has no %% sign, unlike other cells of this column", SHOWN(cell));
    }
}

static trial fill(cells *from, column *read, reading as)
{
    trial result = {0, -1};
    int32_t sign, first_sign = 0, signed_row = 0;
    read->missing = 0;
    for (int32_t row = 0; row < from->table->rows; row++) {
        const char *cell = cell_at(from, row);
        if (row + PREFETCHED_ROWS < from->table->rows) /* a column's cells lie far apart */
            __builtin_prefetch(cell_at(from, row + PREFETCHED_ROWS));
        bool declared = from->how->missing_count > 0 && cell_is_declared_missing(cell, from->how);
        if (!declared && parse_cell(cell, as, &read->values[row], &sign) &&
            fabs(read->values[row]) <= largest_magnitude) {
            result.fitting++;
            check_signs(from, read, row, sign, &signed_row, &first_sign);
        } else if (is_missing(from, cell)) {
            column_set_missing(read, row, cell);
        } else if (result.first_stray < 0) {
            result.first_stray = row;
        }
    }
    if (first_sign == '%' && result.first_stray < 0)
        check_bare_percentages(from, read);
    return result;
}

/* The first row that the other reading takes differently, if it fits every cell too; else -1. */
static int32_t find_ambiguity(const cells *from, const column *read, reading as)
{
    int32_t differing = -1, sign;
    for (int32_t row = 0; row < from->table->rows; row++) {
        double value;
        if (isnan(read->values[row]))
            continue;
        if (!parse_cell(cell_at(from, row), other_reading(as), &value, &sign))
            return -1;
        if (differing < 0 && value != read->values[row])
            differing = row;
    }
    return differing;
}

/* The choice that the file's other cells show, if they show just one; else 0. A large table is
 * only sampled. */
static char choice_shown_by_sheet(const sheet *table, reading as)
{
    bool for_this = false, for_other = false;
    int32_t columns = table->columns < 200 ? table->columns : 200;
    for (int32_t row = 0; row < table->rows && row < 20000 / columns; row++)
        for (int32_t position = 0; position < columns; position++) {
            const char *cell = sheet_cell(table, row, position);
            bool fits_this = fits(cell, as), fits_other = fits(cell, other_reading(as));
            for_this |= fits_this && !fits_other;
            for_other |= fits_other && !fits_this;
        }
    if (for_this == for_other)
        return '\0';
    return (for_this ? as : other_reading(as)).choice;
}

static char habit_of(const sheet *table, column_writing writing)
{
    struct sheet_habits *habits = table->habits;
    if (!habits->known)
        *habits = (struct sheet_habits){
            true, choice_shown_by_sheet(table, (reading){WRITTEN_AS_NUMBERS, '.'}),
            choice_shown_by_sheet(table, (reading){WRITTEN_AS_DATES, 'd'})};
    return (char)(writing == WRITTEN_AS_DATES ? habits->date_order : habits->decimal);
}

static void settle_ambiguity(cells *from, column *read, reading as)
{
    int32_t row = find_ambiguity(from, read, as);
    if (row < 0)
        return;
    const char *cell = cell_at(from, row);
    char choice = habit_of(from->table, as.writing);
    /* Spreadsheets that write 1.234 for a thousand part their cells with semicolons. */
    if (!choice && as.choice == '.' && strchr(cell, '.') && from->table->separator != ';')
        return;
    if (!choice && as.writing == WRITTEN_AS_DATES)
        sheet_fail(from->table, row, read->position,
                   "'%s' may have the day or the month first; give --dates dmy or --dates mdy",
                   SHOWN(cell));
    if (!choice)
        sheet_fail(from->table, row, read->position,
                   "'%s' may have a decimal mark or a thousands separator; give --decimal . or "
                   "--decimal ,",
                   SHOWN(cell));
    if (choice != as.choice)
        fill(from, read, other_reading(as));
}

_Noreturn static void fail_on_stray(cells *from, const column *read, reading as, int32_t row,
                                    const char *remedy)
{
    const char *cell = cell_at(from, row);
    bool dates = as.writing == WRITTEN_AS_DATES;
    if (fits(cell, as) || text_among(text_key(&from->key, cell, false), infinities))
        sheet_fail(from->table, row, read->position,
                   "'%s' is not a finite number up to 1e100; mend the cell, or name it with "
                   "--missing",
                   SHOWN(cell));
    if (fits(cell, other_reading(as)))
        sheet_fail(from->table, row, read->position, "'%s' does not fit %s, as %s", SHOWN(cell),
                   dates ? (as.choice == 'd' ? "--dates dmy" : "--dates mdy")
                         : (as.choice == '.' ? "--decimal ." : "--decimal ,"),
                   is_settled_by_option(from, as) ? "is given" : "the other cells do");
    sheet_fail(from->table, row, read->position,
               "'%s' is not a %s; mend the cell, or name it with --missing%s%s", SHOWN(cell),
               dates ? "date" : "number", remedy,
               *remedy && (row < 2 || row == from->table->rows - 1)
                   ? format_text(". If the line is not data, give --skip-lines %s",
                                 sheet_lines(from->table, row, row))
                   : "");
}

static column *read_as(cells *from, column_writing writing, const char *remedy)
{
    column *read = column_new(from->table, from->position, ANTICLUST_NUMERIC, writing);
    reading as = {writing, from->how->decimal == ',' ? ',' : '.'};
    if (writing == WRITTEN_AS_DATES)
        as.choice = from->how->date_order == 'm' ? 'm' : 'd';
    trial result = fill(from, read, as);
    if (!is_settled_by_option(from, as) && result.first_stray < 0) {
        settle_ambiguity(from, read, as);
    } else if (!is_settled_by_option(from, as)) {
        trial other = fill(from, read, other_reading(as));
        if (other.fitting > result.fitting) {
            result = other;
            as = other_reading(as);
        }
    }
    if (result.first_stray >= 0)
        fail_on_stray(from, read, as, result.first_stray, remedy);
    if (writing == WRITTEN_AS_DATES)
        settle_century(from->table, read);
    release(from->key.text);
    return read;
}

bool column_is_text(const sheet *table, int32_t position, const dialect *how)
{
    cells from = {table, position, how, {0}};
    bool text = !is_mostly(&from, WRITTEN_AS_NUMBERS) && !is_mostly(&from, WRITTEN_AS_DATES);
    release(from.key.text);
    return text;
}

column *column_read(const sheet *table, int32_t position, const dialect *how)
{
    static const char remedy[] = ". If the column holds categories or ids, give --nominal or --id";
    cells from = {table, position, how, {0}};
    if (is_mostly(&from, WRITTEN_AS_NUMBERS))
        return read_as(&from, WRITTEN_AS_NUMBERS, remedy);
    if (is_mostly(&from, WRITTEN_AS_DATES))
        return read_as(&from, WRITTEN_AS_DATES, remedy);
    release(from.key.text);
    return column_read_nominal(table, position, how);
}

column *column_read_numbers(const sheet *table, int32_t position, const dialect *how)
{
    cells from = {table, position, how, {0}};
    bool dates = !is_mostly(&from, WRITTEN_AS_NUMBERS) && is_mostly(&from, WRITTEN_AS_DATES);
    return read_as(&from, dates ? WRITTEN_AS_DATES : WRITTEN_AS_NUMBERS, "");
}
