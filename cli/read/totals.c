/* Rows of totals or means under a table. */
#include "read/shape.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>
#include <string.h>

/* A block of statistics may have so many rows. Without a label, only a small table is added up. */
enum { LAST_ROWS = 6, MOST_UNLABELLED_CELLS = 200000 };

/* Below this, numbers that all match are no coincidence. */
static const double least_chance = 1e-4;

typedef enum { TOTALS, MEANS, NEITHER } statistic;

static const char *const statistic_words[] = {
    "total|totals|sum|summe|gesamt",
    "mean|means|average|averages|avg|mittelwert|durchschnitt|moyenne|promedio"};

/* How a row's numbers compare with a statistic of the rows above it. */
typedef struct {
    int32_t numbers, matching;
    double chance; /* that an ordinary row would match as well */
} comparison;

/* What the first filled cell calls the row, unless an earlier row has the same there. */
static statistic label_of(const sheet *table, int32_t row)
{
    int32_t position = 0, count;
    while (position < table->columns && sheet_is_blank(table, row, position))
        position++;
    key_buffer key = {0};
    const char *label = sheet_cell(table, row, position);
    char **words = text_split(text_key(&key, label, false), ' ', &count);
    statistic found = NEITHER;
    for (int32_t i = 0; i < count && count <= 3; i++) {
        words[i][strcspn(words[i], ":.")] = '\0';
        for (statistic kind = TOTALS; kind < NEITHER; kind++)
            found = text_among(words[i], statistic_words[kind]) ? kind : found;
    }
    for (int32_t above = 0; found != NEITHER && above < row; above++)
        if (strcmp(sheet_cell(table, above, position), label) == 0)
            return NEITHER;
    return found;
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
                                        lines_of(table, row, table->rows - 1))
                          : "");
            if (certain)
                fail(EXIT_INPUT, "%s", text);
            warn("%s", text);
            return;
        }
    }
}
