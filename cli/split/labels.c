/* The assignment that `score` judges. Unless an option sets the groups, the labels do. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool are_group_numbers(const column *labels, int32_t groups)
{
    key_buffer key = {0};
    int32_t number;
    for (int32_t level = 0; level < labels->levels; level++)
        if (!text_to_count(text_key(&key, labels->level_names[level], true), &number) ||
            number < 1 || number > groups)
            return false;
    return true;
}

static void settle_names(grouping *plan, const column *labels, const sheet *table)
{
    int32_t groups = anticlust_problem_groups(plan->problem);
    if (labels->levels == 0)
        sheet_fail(table, SHEET_HEADER, labels->position, "no row has a group");
    if (names_count(plan->group_names) > 0 || (groups > 0 && are_group_numbers(labels, groups)))
        return;
    if (groups > 0 && groups != labels->levels)
        sheet_fail(table, SHEET_HEADER, labels->position, "there are %d groups, but %s makes %d",
                   labels->levels, plan->sizes_text ? plan->sizes_text : "the file", groups);
    grouping_name_groups_as(plan, labels->level_names, labels->levels);
}

static void set_sizes_as_labelled(grouping *plan, anticlust_context *context, const column *labels,
                                  const sheet *table)
{
    int32_t *sizes = NEW(int32_t, labels->levels);
    for (int32_t row = 0; row < table->rows; row++)
        if (!isnan(labels->values[row]))
            sizes[grouping_find_group(plan, table, row, labels->position)]++;
    if (table->rows - labels->missing < plan->data->rows)
        check(context, anticlust_problem_allow_subset(context, plan->problem));
    check(context, anticlust_problem_set_sizes(context, plan->problem, labels->levels, sizes));
}

static int32_t find_in_assignment(const sheet *table, const char *name)
{
    int32_t position = sheet_find_column(table, name, false);
    if (position < 0)
        fail(EXIT_INPUT, "%s, line %d: there is no column '%s'", table->name, table->header.line,
             SHOWN(name));
    return position;
}

/* For each row of an assignment file, the dataset's row with that id. */
static const int32_t *match_rows(grouping *plan, const sheet *table)
{
    int32_t position = find_in_assignment(table, "id");
    int32_t *rows = NEW(int32_t, table->rows), *lines = NEW(int32_t, plan->data->rows);
    for (int32_t row = 0; row < table->rows; row++) {
        rows[row] = grouping_find_row(plan, table, row, position);
        if (lines[rows[row]] > 0)
            sheet_fail(table, row, position, "this id is also on line %d", lines[rows[row]]);
        lines[rows[row]] = sheet_line(table, row);
    }
    return rows;
}

void grouping_take_labels(grouping *plan, const arguments *args)
{
    const dataset *data = plan->data;
    const char *path = argument(args, "assignment");
    const sheet *table = path ? grouping_read_sheet(plan, path) : data->sheet;
    const int32_t *rows = path ? match_rows(plan, table) : NULL;
    const column *read =
        path ? column_read_names(table, find_in_assignment(table, "group"), &data->how)
             : dataset_names(data, args, "labels");
    settle_names(plan, read, table);
    if (anticlust_problem_groups(plan->problem) == 0)
        set_sizes_as_labelled(plan, args->context, read, table);
    grouping_name_groups(plan, args->context);
    int32_t *labels = memset(NEW(int32_t, data->rows), -1, (size_t)data->rows * sizeof(int32_t));
    for (int32_t row = 0; row < table->rows; row++)
        if (!isnan(read->values[row]))
            labels[rows ? rows[row] : row] = grouping_find_group(plan, table, row, read->position);
    plan->labels = labels;
}
