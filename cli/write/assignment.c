#include "write/assignment.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/terminal.h"
#include "base/text.h"
#include "write/output.h"

#include <string.h>

static bool may_fill(const arguments *args, const sheet *table, int32_t position, bool keep_case)
{
    const char *fixed, *kept = argument(args, "keep");
    if (kept && sheet_find_column(table, kept, keep_case) == position)
        return true;
    for (int i = 0; (fixed = argument_at(args, "fixed", i)); i++)
        if (sheet_find_column(table, fixed, keep_case) == position)
            return true;
    for (int32_t row = 0; row < table->rows; row++)
        if (!sheet_is_blank(table, row, position))
            return false;
    return true;
}

static void check_numbered_headers(const sheet *table, const char *stem, int32_t count,
                                   bool keep_case)
{
    name_set *headers = names_new(keep_case);
    for (int32_t position = 0; position < table->columns; position++)
        names_add(headers, sheet_cell(table, SHEET_HEADER, position));
    for (int32_t number = 1; number <= count; number++) {
        char *name = format_text("%s%d", stem, number);
        if (names_find(headers, name) >= 0)
            fail(EXIT_USAGE, "%s has a column '%s' already; name the new ones with --group-column",
                 table->name, SHOWN(name));
        release(name);
    }
    names_free(headers);
}

assignment_layout assignment_plan(const arguments *args, const sheet *table, const char *const *ids)
{
    const char *name = argument(args, "group-column");
    assignment_layout layout = {.table = table,
                                .ids = ids,
                                .group_header = name ? name : "group",
                                .group_position = table ? table->columns : 1,
                                .verbatim = argument(args, "verbatim") != NULL};
    name = layout.group_header;
    if (text_is_blank(name) || text_valid_length(name, strlen(name)) < strlen(name))
        fail(EXIT_USAGE, "--group-column needs a name, in UTF-8");
    bool keep_case = argument(args, "keep-case") != NULL;
    if (draws_asked(args) > 0 && table && output_wants_table(args))
        check_numbered_headers(table, name, draws_asked(args), keep_case);
    int32_t position = table ? sheet_find_column(table, name, keep_case) : -1;
    layout.stem = name;
    if (position >= 0 && draws_asked(args) > 0) {
        layout.group_header = format_text("%s1", name); /* for the CSV that a report saves */
        return layout;
    }
    if (position >= 0 && may_fill(args, table, position, keep_case)) {
        layout.group_position = position;
        layout.group_header = sheet_cell(table, SHEET_HEADER, position);
    } else if (position >= 0 && output_wants_table(args)) {
        fail(EXIT_USAGE,
             "%s has a column '%s' already; name the new one with --group-column, or keep the rows "
             "in those groups with --fixed or --keep",
             table->name, SHOWN(name));
    } else if (position >= 0) {
        layout.group_header = format_text("new %s", name); /* for the CSV that a report saves */
    }
    return layout;
}

void assignment_row(csv_writer *csv, const assignment_layout *layout, int32_t row,
                    const char *group)
{
    const sheet *table = layout->table;
    if (!table)
        csv_cell(csv, row == SHEET_HEADER ? "id" : layout->ids[row]);
    for (int32_t position = 0; table && position < table->columns; position++)
        csv_cell(csv,
                 position == layout->group_position ? group : sheet_cell(table, row, position));
    if (!table || layout->group_position == table->columns)
        csv_cell(csv, group);
}

static const char *group_of(const outcome *found, int32_t point, int32_t row)
{
    int32_t label = found->front[point].labels[row];
    return label < 0 ? "" : found->group_names[label];
}

void assignment_write(FILE *file, const assignment_layout *layout, const outcome *found)
{
    csv_writer csv = csv_begin(file, layout->table, layout->verbatim);
    assignment_row(&csv, layout, SHEET_HEADER,
                   found->draws > 0 ? format_text("%s1", layout->stem) : layout->group_header);
    for (int32_t draw = 1; draw < found->draws; draw++)
        csv_cell(&csv, format_text("%s%d", layout->stem, draw + 1));
    csv_end_row(&csv);
    for (int32_t row = 0; row < found->rows && !ferror_unlocked(file); row++) {
        assignment_row(&csv, layout, row, group_of(found, found->chosen, row));
        for (int32_t draw = 1; draw < found->draws; draw++)
            csv_cell(&csv, group_of(found, draw, row));
        csv_end_row(&csv);
    }
}
