/* A plain cell is ended where it lies, which keeps it as typed and costs no copy. A quoted one goes
 * through libcsv, which can then be strict about quotes without refusing the plain 5" nail. */
#include "read/records.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/number.h"

#include <csv.h>
#include <string.h>

typedef struct {
    sheet *table;
    bool verbatim;
    char stops[4]; /* what ends a plain cell */
    char *next;
    int32_t line;
    size_t record_room, offset_room, offset_count;
    struct csv_parser parser;
    char *decoded; /* where libcsv's cell goes; NULL once it is there */
} cutter;

static void free_parser(void *parser)
{
    csv_free(parser);
}

static void take_decoded(void *cell, size_t length, void *user)
{
    cutter *cut = user;
    memcpy(cut->decoded, cell, length);
    cut->decoded[length] = '\0';
    cut->decoded = NULL;
}

static void check_cell_size(const cutter *cut, size_t bytes, int32_t line, const char *hint)
{
    if (bytes > MAX_CELL_BYTES)
        fail(EXIT_INPUT, "%s, line %d: a cell is longer than the limit of 1 MiB%s",
             cut->table->name, line, hint);
}

/* Moves past the separator or line end at `end`, and returns it. */
static char pass_stop(cutter *cut, char *end)
{
    char stop = *end;
    bool crlf = stop == '\r' && end[1] == '\n';
    cut->next = end + (stop != '\0') + crlf;
    if (stop == '\n' || stop == '\r') {
        cut->table->crlf |= crlf && cut->line == 1;
        if (++cut->line == INT32_MAX)
            fail(EXIT_INPUT, "%s has too many lines", cut->table->name);
    }
    return stop;
}

static char cut_quoted(cutter *cut, char *cell, int32_t column)
{
    int32_t line = cut->line;
    cut->decoded = cell;
    for (;;) {
        char *start = cut->next, *end = start + strcspn(start, cut->stops);
        check_cell_size(cut, (size_t)(end - cell), line, "; is a quote left open?");
        char stop = pass_stop(cut, end);
        size_t length = (size_t)(end - start) + (stop != '\0');
        bool parsed = csv_parse(&cut->parser, start, length, take_decoded, NULL, cut) == length;
        if (parsed && cut->decoded && cut->next > start + length) /* the LF of a quoted CRLF */
            parsed = csv_parse(&cut->parser, "\n", 1, take_decoded, NULL, cut) == 1;
        if (parsed && !stop)
            parsed = csv_fini(&cut->parser, take_decoded, NULL, cut) == 0;
        if (!parsed && csv_error(&cut->parser) != CSV_EPARSE)
            fail(EXIT_INPUT, "out of memory");
        if (!parsed)
            fail(
                EXIT_INPUT,
                "%s, line %d, column %d: the quote that opens this cell is not closed at its end%s",
                cut->table->name, line, column + 1,
                line == 1 ? "; does the file need --separator?" : "");
        if (!cut->decoded)
            return stop;
    }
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
    if (cell - record->text > UINT32_MAX)
        fail(EXIT_INPUT, "%s, line %d: the row is longer than the limit of 4 GiB", cut->table->name,
             record->line);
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
            stop = cut_quoted(cut, cell, record.cells);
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
    cutter *cut = NEW(cutter, 1);
    *cut = (cutter){.table = table,
                    .verbatim = how->verbatim,
                    .stops = {table->separator, '\n', '\r', '\0'},
                    .next = file.text,
                    .line = 1};
    csv_init(&cut->parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&cut->parser, (unsigned char)table->separator);
    csv_set_blk_size(&cut->parser, 1 << 16);
    void *ticket = own(&cut->parser, free_parser);
    while (*cut->next)
        cut_record(cut);
    release(ticket);
    if (table->rows == 0)
        fail(EXIT_INPUT, "%s is empty", file.name);
    return table;
}
