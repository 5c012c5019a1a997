/* Rows of totals or means under a table. */
#include "read/shape.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>
#include <string.h>

/* A block of statistics may have so many rows. Without a label, only a small table is added up. */
enum { LAST_ROWS = 6, MOST_UNLABELLED_CELLS = 200000, MOST_LINES_NAMED = 30 };

/* Below this, numbers that all match are no coincidence. */
static const double least_chance = 1e-4;

typedef enum { TOTALS, MEANS, NEITHER } statistic;

static const char *const statistic_words[] = {
    "total|totals|sum|summe|gesamt",
    "mean|means|average|averages|avg|mittelwert|durchschnitt|moyenne|promedio"};

static const char other_words[] = "subtotal|median|sd|stdev|std|minimum|maximum|possible";

/* How a row's numbers compare with a statistic of the rows above it. */
typedef struct {
    int32_t numbers, matching;
    double chance; /* that an ordinary row would match as well */
} comparison;

/* Whether a short label ends in one of these words, as "Class average" and "Total 2" do, but not
 * "Total Corn Flakes". */
static bool ends_in(const char *label, const char *wanted)
{
    int32_t count, number;
    key_buffer key = {0};
    char **words = text_split(text_key(&key, label, false), ' ', &count);
    char *last =
        words[count > 1 && text_to_count(words[count - 1], &number) ? count - 2 : count - 1];
    last[strcspn(last, ":.")] = '\0';
    return count <= 3 && text_among(last, wanted);
}

static int32_t first_filled(const sheet *table, int32_t row)
{
    int32_t position = 0;
    while (position < table->columns && sheet_is_blank(table, row, position))
        position++;
    return position;
}

static const char *label_text(const sheet *table, int32_t row)
{
    return sheet_cell(table, row, first_filled(table, row));
}

/* What the first filled cell calls the row, unless an earlier row has the same there. */
static statistic label_of(const sheet *table, int32_t row)
{
    const char *label = label_text(table, row);
    statistic found = TOTALS;
    while (found < NEITHER && !ends_in(label, statistic_words[found]))
        found++;
    for (int32_t above = 0, position = first_filled(table, row); found != NEITHER && above < row;
         above++)
        if (strcmp(sheet_cell(table, above, position), label) == 0)
            return NEITHER;
    return found;
}

static bool is_called_a_statistic(const sheet *table, int32_t row)
{
    const char *label = label_text(table, row);
    return ends_in(label, statistic_words[TOTALS]) || ends_in(label, statistic_words[MEANS]) ||
           ends_in(label, other_words);
}

/* People may have been added under a row of means, so only further statistics go with it. */
static int32_t end_of_statistics(const sheet *table, int32_t row)
{
    while (row + 1 < table->rows &&
           (is_called_a_statistic(table, row + 1) ||
            text_among(label_text(table, row + 1), "Min|Max|N|n|Count|min|max|count")))
        row++;
    return row;
}

/* In a column of names, a word for a statistic is a sign even where the numbers are stale. */
static void warn_of_labels(const sheet *table)
{
    name_set *names = names_new(false);
    const char *lines = "", *label = NULL;
    int32_t blocks = 0;
    for (int32_t row = 0; row < table->rows; row++) {
        names_add(names, label_text(table, row));
        if (!is_called_a_statistic(table, row) || ++blocks > MOST_LINES_NAMED)
            continue;
        label = label ? label : label_text(table, row);
        int32_t last = end_of_statistics(table, row);
        lines = format_text("%s%s%s", lines, *lines ? "," : "", sheet_lines(table, row, last));
        row = last;
    }
    if (label && table->columns > 1 && 3 * names_count(names) >= 2 * table->rows &&
        3 * blocks <= table->rows)
        warn("%s, line%s %s: '%s' does not look like a name. If this is not data, give "
             "--skip-lines %s",
             table->name, strpbrk(lines, ",-") ? "s" : "", lines, SHOWN(text_trimmed(label)),
             lines);
}

/* A unit of the last digit that is written. */
static double precision_of(const char *cell)
{
    const char *mark = strpbrk(cell, ".,");
    return pow(10,
               -(double)(mark ? strspn(mark + 1, "0123456789") : 0) - (strchr(cell, '%') ? 2 : 0));
}

static void compare_column(const sheet *table, int32_t row, int32_t position, statistic kind,
                           comparison *result)
{
    const char *cell = sheet_cell(table, row, position);
    double given, value, sum = 0, count = 0, least = INFINITY, greatest = -INFINITY;
    if (!number_parse_either(cell, &given))
        return;
    for (int32_t above = 0; above < row; above++)
        if (number_parse_either(sheet_cell(table, above, position), &value)) {
            sum += value;
            count++;
            least = fmin(least, value);
            greatest = fmax(greatest, value);
        }
    double expected = kind == TOTALS ? sum : sum / count;
    double slack =
        kind == TOTALS ? 0.005 * fabs(sum) : 0.51 * precision_of(cell) + 1e-9 * fabs(expected);
    result->numbers++;
    if (sum == 0 || fabs(given - expected) > slack)
        return;
    result->matching++;
    result->chance *= fmin(1, 8 * slack / (greatest - least));
}

static comparison compare_row(const sheet *table, int32_t row, statistic kind)
{
    comparison result = {.chance = 1};
    for (int32_t position = 0; position < table->columns; position++)
        compare_column(table, row, position, kind, &result);
    return result;
}

void check_no_totals(const sheet *table, bool skippable)
{
    bool small = (int64_t)table->rows * table->columns <= MOST_UNLABELLED_CELLS;
    for (int32_t row = table->rows > LAST_ROWS ? table->rows - LAST_ROWS : 1; row < table->rows;
         row++) {
        statistic label = label_of(table, row);
        for (statistic kind = TOTALS; kind < NEITHER; kind++) {
            if (kind != label && (!small || row < 3))
                continue;
            comparison found = compare_row(table, row, kind);
            bool certain = kind == label && found.matching > 0;
            if (!certain && (found.matching < 2 || found.matching < found.numbers ||
                             found.chance > least_chance))
                continue;
            const char *text = format_text(
                "%s, line %d holds the %s of the rows above it; %sremove it%s", table->name,
                sheet_line(table, row), kind == TOTALS ? "totals" : "means",
                certain ? "" : "if it is not data, ",
                skippable ? format_text(", or give --skip-lines %s",
                                        sheet_lines(table, row, end_of_statistics(table, row)))
                          : "");
            if (certain)
                fail(EXIT_INPUT, "%s", text);
            warn("%s", text);
            return;
        }
    }
    if (small && skippable)
        warn_of_labels(table);
}
