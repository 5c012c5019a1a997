/* The CSV parser. A plain cell is ended where it lies, which keeps it as typed, 5" nail included.
 * libcsv takes 0.4 to 1 s to cut a million rows of ten numbers, and all of reading 0.7 to 0.9 s. */
#include "read/records.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/number.h"

#include <string.h>

typedef struct {
    sheet *table;
    bool verbatim;
    char stops[4]; /* what ends a plain cell */
    char *next;
    int32_t line;
    size_t record_room, offset_room, offset_count;
} cutter;

static void check_cell_size(const cutter *cut, size_t bytes, int32_t line, const char *hint)
{
    if (bytes > MAX_CELL_BYTES)
        fail(EXIT_INPUT, "%s, line %d: a cell is longer than the limit of 1 MiB%s",
             cut->table->name, line, hint);
}

static void count_line(cutter *cut)
{
    if (++cut->line == INT32_MAX)
        fail(EXIT_INPUT, "%s has too many lines", cut->table->name);
}

/* Moves past the separator or line end at `end`, and returns it. */
static char pass_stop(cutter *cut, char *end)
{
    char stop = *end;
    bool crlf = stop == '\r' && end[1] == '\n';
    cut->next = end + (stop != '\0') + crlf;
    if (stop == '\n' || stop == '\r') {
        cut->table->crlf |= crlf && cut->line == 1;
        count_line(cut);
    }
    return stop;
}

/* Writes the text between the quotes over the cell's start, with each doubled quote as one. */
static char cut_quoted(cutter *cut, char *cell, char *opening, int32_t column)
{
    int32_t line = cut->line;
    char *to = cell, *from = opening + 1;
    for (; *from && (*from != '"' || from[1] == '"'); from += 1 + (*from == '"')) {
        check_cell_size(cut, (size_t)(from - cell), line, "; is a quote left open?");
        if (*from == '\n' || (*from == '\r' && from[1] != '\n'))
            count_line(cut);
        *to++ = *from;
    }
    char *end = from + (*from == '"');
    while ((*end == ' ' || *end == '\t') && *end != cut->table->separator)
        end++;
    if (!*from || !strchr(cut->stops, *end))
        fail(EXIT_INPUT,
             "%s, line %d, column %d: the quote that opens this cell is not closed at its end%s",
             cut->table->name, line, column + 1,
             line == 1 ? "; does the file need --separator?" : "");
    *to = '\0';
    return pass_stop(cut, end);
}

static char cut_plain(cutter *cut, char *cell)
{
    char *end = cell + strcspn(cell, cut->stops);
    check_cell_size(cut, (size_t)(end - cell), cut->line, "");
    char stop = pass_stop(cut, end);
    *end = '\0';
    return stop;
}

static void add_cell(cutter *cut, sheet_record *record, const char *cell)
{
    if (record->cells > ANTICLUST_MAX_COLUMNS)
        fail(EXIT_INPUT, "%s, line %d: there are more columns than the limit of %d",
             cut->table->name, record->line, ANTICLUST_MAX_COLUMNS);
    if (cell - record->text > MAX_LINE_MIB << 20)
        fail(EXIT_INPUT, "%s, line %d is longer than the limit of %d MiB", cut->table->name,
             record->line, MAX_LINE_MIB);
    if (cut->offset_count == cut->offset_room)
        cut->table->offsets = make_room(cut->table->offsets, &cut->offset_room,
                                        cut->offset_count + 1, sizeof(uint32_t));
    cut->table->offsets[cut->offset_count++] = (uint32_t)(cell - record->text);
    record->cells++;
}

static void cut_record(cutter *cut)
{
    sheet *table = cut->table;
    sheet_record record = {cut->next, cut->offset_count, 0, cut->line};
    bool blank = true;
    for (char stop = table->separator; stop == table->separator;) {
        char *cell = cut->next, *first = cell;
        while (*first == ' ' && table->separator != ' ')
            first++;
        if (*first == '"')
            stop = cut_quoted(cut, cell, first, record.cells);
        else
            stop = cut_plain(cut, cell);
        cell += *cell == '\'' && !cut->verbatim && is_formula(cell);
        blank = blank && text_is_blank(cell);
        add_cell(cut, &record, cell);
    }
    if (blank) {
        cut->offset_count = record.first;
        return;
    }
    if (table->rows > ANTICLUST_MAX_ITEMS)
        fail(EXIT_INPUT, "%s has more rows than the limit of %d", table->name, ANTICLUST_MAX_ITEMS);
    table->records =
        make_room(table->records, &cut->record_room, (size_t)table->rows + 1, sizeof record);
    table->records[table->rows++] = record;
}

sheet *records_cut(source file, const dialect *how)
{
    sheet *table = NEW(sheet, 1);
    *table = (sheet){.name = file.name, .separator = how->separator, .had_mark = file.had_mark};
    table->habits = NEW(struct sheet_habits, 1);
    if (!table->separator)
        table->separator = records_find_separator(&file);
    cutter cut = {.table = table,
                  .verbatim = how->verbatim,
                  .stops = {table->separator, '\n', '\r', '\0'},
                  .next = file.text,
                  .line = 1};
    while (*cut.next)
        cut_record(&cut);
    if (table->rows == 0)
        fail(EXIT_INPUT, "%s is empty", file.name);
    return table;
}
