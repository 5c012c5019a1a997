/* The page's names, each point's labels, and the table that it saves. */
#include "base/memory.h"
#include "report/page_data.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAMED_GROUPS = 1000, /* the page lists no more */
    LABEL_BYTES = 1000000,
    ID_BYTES = 600000,
    TABLE_BYTES = 1200000,
    BASE = 36 /* the greatest that JavaScript's parseInt reads */
};

static json_t *json_excerpts(const char *const *texts, int32_t count)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(list, json_excerpt(texts[i]));
    return list;
}

static bool ids_fit(const outcome *found)
{
    size_t bytes = 0;
    for (int32_t row = 0; row < found->rows && bytes <= ID_BYTES; row++)
        bytes += strlen(found->ids[row]) + strlen("\"\",");
    return bytes <= ID_BYTES;
}

/* ---- Labels --------------------------------------------------------------------------------- */

static size_t digits_for(int32_t groups)
{
    size_t digits = 1;
    for (; groups >= BASE; groups /= BASE)
        digits++;
    return digits;
}

/* Each label plus one, in the same number of digits. */
static json_t *json_labels(const outcome *found, int32_t point)
{
    size_t digits = digits_for(found->groups), length = digits * (size_t)found->rows;
    char *text = NEW(char, length);
    for (int32_t row = 0; row < found->rows; row++) {
        int32_t rest = found->front[point].labels[row] + 1;
        for (size_t digit = digits; digit-- > 0; rest /= BASE)
            text[(size_t)row * digits + digit] =
                "0123456789abcdefghijklmnopqrstuvwxyz"[rest % BASE];
    }
    json_t *labels = json_stringn(text, length);
    release(text);
    return labels;
}

/* ---- The table ------------------------------------------------------------------------------ */

/* The command's own writer fills this, so that the page saves the very bytes that it prints. */
typedef struct {
    char *text;
    size_t length;
    csv_writer csv;
} memory_csv;

static void memory_csv_close(void *handle)
{
    memory_csv *memory = handle;
    fclose(memory->csv.file);
    free(memory->text);
}

static void *memory_csv_open(memory_csv *memory, const assignment_layout *layout)
{
    FILE *file = open_memstream(&memory->text, &memory->length);
    if (!file)
        fail(EXIT_INPUT, "out of memory");
    memory->csv = csv_begin(file, layout->table, layout->verbatim);
    return own(memory, memory_csv_close);
}

static void memory_csv_flush(memory_csv *memory)
{
    if (fflush(memory->csv.file) != 0 || ferror(memory->csv.file))
        fail(EXIT_INPUT, "out of memory");
}

/* Whether the table fitted, with `group` in each row's group cell. */
static bool write_table(memory_csv *memory, const assignment_layout *layout, int32_t rows,
                        const char *group)
{
    for (int32_t row = SHEET_HEADER; row < rows; row++) {
        assignment_row(&memory->csv, layout, row,
                       row == SHEET_HEADER ? layout->group_header : group);
        csv_end_row(&memory->csv);
        memory_csv_flush(memory);
        if (memory->length > TABLE_BYTES)
            return false;
    }
    return true;
}

/* The text between the group cells, which are where two tables with other groups differ. NULL if
 * the table is too large. */
static json_t *json_table_pieces(const assignment_layout *layout, int32_t rows)
{
    memory_csv ones, twos;
    void *first = memory_csv_open(&ones, layout), *second = memory_csv_open(&twos, layout);
    json_t *pieces = NULL;
    if (write_table(&ones, layout, rows, "1") && write_table(&twos, layout, rows, "2")) {
        pieces = json_array();
        for (size_t start = 0, end = 0; end <= ones.length; end++)
            if (end == ones.length || ones.text[end] != twos.text[end]) {
                json_array_append_new(pieces, json_stringn(ones.text + start, end - start));
                start = end + 1;
            }
    }
    release(second);
    release(first);
    return pieces;
}

/* Each group's name as a cell: quoted, and defused if it looks like a formula. */
static json_t *json_group_cells(const assignment_layout *layout, const outcome *found)
{
    memory_csv memory;
    void *ticket = memory_csv_open(&memory, layout);
    json_t *cells = json_array();
    memory_csv_flush(&memory);
    for (int32_t group = 0; group < found->groups; group++) {
        size_t start = memory.length;
        memory.csv.row_begun = false;
        csv_cell(&memory.csv, found->group_names[group]);
        memory_csv_flush(&memory);
        json_array_append_new(cells, json_stringn(memory.text + start, memory.length - start));
    }
    release(ticket);
    return cells;
}

/* The whole table if it fits, or else ids and groups alone. */
static json_t *json_table(assignment_layout layout, const outcome *found)
{
    json_t *pieces = json_table_pieces(&layout, found->rows);
    bool whole = pieces != NULL;
    if (!whole) {
        layout.table = NULL;
        layout.group_position = 1;
        pieces = json_table_pieces(&layout, found->rows);
    }
    if (!pieces)
        return json_null();
    return json_pack("{so so sb}", "pieces", pieces, "cells", json_group_cells(&layout, found),
                     "whole", whole);
}

/* A schedule has no point to choose, so its table is one piece with no cell to fill. */
static json_t *json_schedule_table(assignment_layout layout, const outcome *found)
{
    for (int whole = 1; whole >= 0; whole--, layout.table = NULL) {
        memory_csv memory;
        void *ticket = memory_csv_open(&memory, &layout);
        rewind(memory.csv.file); /* the table writes its own beginning */
        assignment_write(memory.csv.file, &layout, found);
        memory_csv_flush(&memory);
        json_t *table = memory.length > TABLE_BYTES
                            ? NULL
                            : json_pack("{s[s%] s[] sb}", "pieces", memory.text, memory.length,
                                        "cells", "whole", whole);
        release(ticket);
        if (table)
            return table;
    }
    return json_null();
}

void page_add_members(json_t *report, const report_source *from, const int32_t *order)
{
    const outcome *found = from->seen.found;
    int32_t named = found->groups < NAMED_GROUPS ? found->groups : NAMED_GROUPS;
    json_object_set_new(report, "groups", json_excerpts(found->group_names, named));
    json_t *at_fault = json_array();
    for (int32_t group = 0; found->at_fault && group < named; group++)
        if (found->at_fault[group])
            json_array_append_new(at_fault, json_integer(group));
    json_object_update_new(report,
                           json_pack("{so si}", "atFault", at_fault, "faultsOf", found->knee));
    if (!ids_fit(found))
        return;
    json_object_set_new(report, "ids", json_excerpts(found->ids, found->rows));
    if (from->layout)
        json_object_set_new(report, "table",
                            (is_schedule(found->several) ? json_schedule_table
                                                         : json_table)(*from->layout, from->found));

    json_t *points = json_object_get(report, "points");
    size_t room = LABEL_BYTES / (digits_for(found->groups) * (size_t)found->rows);
    for (size_t i = 0; i < (size_t)found->points && i < room; i++)
        json_object_set_new(json_array_get(points, (size_t)order[i]), "labels",
                            json_labels(found, order[i]));
}
