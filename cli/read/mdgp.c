/* MDGPLIB's format: "n K ss|ds" and each group's least and greatest size, then "i j d" lines. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"

#include <math.h>
#include <string.h>

enum { SHORTEST_PAIR_LINE = 6 };

typedef struct {
    const char *name;
    char *rest_of_file, *rest_of_line;
    long line;
} scanner;

static bool next_line(scanner *scan)
{
    do {
        scan->rest_of_line = source_next_line(&scan->rest_of_file);
        scan->line++;
    } while (scan->rest_of_line && text_is_blank(scan->rest_of_line));
    return scan->rest_of_line != NULL;
}

static const char *next_word(scanner *scan, const char *what)
{
    const char *word = strtok_r(scan->rest_of_line, " \t", &scan->rest_of_line);
    if (!word)
        fail(EXIT_INPUT, "%s, line %ld: %s is missing", scan->name, scan->line, what);
    return word;
}

static int32_t next_count(scanner *scan, const char *what, int32_t least, int32_t greatest)
{
    const char *word = next_word(scan, what);
    int32_t count;
    if (!text_to_count(word, &count) || count < least || count > greatest)
        fail(EXIT_INPUT, "%s, line %ld: %s is '%s', not a whole number from %d to %d", scan->name,
             scan->line, what, SHOWN(word), least, greatest);
    return count;
}

static void end_line(const scanner *scan)
{
    if (!text_is_blank(scan->rest_of_line))
        fail(EXIT_INPUT, "%s, line %ld: '%s' is left over", scan->name, scan->line,
             SHOWN(scan->rest_of_line));
}

static size_t pair_count(int32_t items)
{
    return (size_t)items * (size_t)(items - 1) / 2;
}

static void read_first_line(dataset *data, scanner *scan, size_t file_length)
{
    if (!next_line(scan))
        fail(EXIT_INPUT, "%s is empty", data->name);
    data->rows = next_count(scan, "the number of items", 1, ANTICLUST_MAX_ITEMS);
    if (pair_count(data->rows) > file_length / SHORTEST_PAIR_LINE)
        fail(EXIT_INPUT, "%s is too short to hold the %zu pairs of %d items", data->name,
             pair_count(data->rows), data->rows);
    data->groups = next_count(scan, "the number of groups", 1, data->rows);
    const char *kind = next_word(scan, "ss or ds");
    if (!text_among(kind, "ss|ds"))
        fail(EXIT_INPUT, "%s, line %ld: '%s' is neither ss nor ds", data->name, scan->line,
             SHOWN(kind));
    int32_t *least = NEW(int32_t, data->groups), *greatest = NEW(int32_t, data->groups);
    for (int32_t group = 0; group < data->groups; group++) {
        least[group] = next_count(scan, "a group's least size", 0, data->rows);
        greatest[group] = next_count(scan, "a group's greatest size", least[group], INT32_MAX);
    }
    end_line(scan);
    data->least = least;
    data->greatest = greatest;
}

static void read_pair(scanner *scan, int32_t items, double *condensed)
{
    int32_t first = next_count(scan, "the first item", 0, items - 1);
    int32_t second = next_count(scan, "the second item", 0, items - 1);
    const char *word = next_word(scan, "the distance");
    double value;
    const char *end = number_scan(word, '.', &value);
    if (!end || *end || value < 0)
        fail(EXIT_INPUT, "%s, line %ld: the distance '%s' is not a finite number, 0 or more",
             scan->name, scan->line, SHOWN(word));
    end_line(scan);
    int32_t low = first < second ? first : second, high = first + second - low;
    double zero = 0;
    double *cell =
        low == high
            ? &zero
            : &condensed[pair_count(items) - pair_count(items - low) + (size_t)(high - low - 1)];
    if (!isnan(*cell) && *cell != value)
        fail(EXIT_INPUT, "%s, line %ld: the pair %d %d has the distance %g already", scan->name,
             scan->line, first, second, *cell);
    *cell = value;
}

double *read_mdgp(dataset *data, source file)
{
    scanner scan = {file.name, file.text, NULL, 0};
    read_first_line(data, &scan, file.length);
    double *condensed = NEW(double, pair_count(data->rows));
    for (size_t pair = 0; pair < pair_count(data->rows); pair++)
        condensed[pair] = NAN;
    while (next_line(&scan))
        read_pair(&scan, data->rows, condensed);
    const double *next = condensed;
    for (int32_t first = 0; first < data->rows; first++)
        for (int32_t second = first + 1; second < data->rows; second++)
            if (isnan(*next++))
                fail(EXIT_INPUT, "%s has no line for the pair %d %d", data->name, first, second);
    ids_from_numbers(data);
    return condensed;
}
