/* The assignments that `score` judges. Unless an option sets the groups, the labels do. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct labelling {
    const sheet *table;
    const int32_t *rows; /* the dataset's, for each of the table's; NULL if they are the same */
    const int32_t *positions;
    int32_t count;
    const column *read; /* those columns, stacked */
};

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

/* The column group, or else group1, group2 and so on. */
static void open_assignment(grouping *plan, const char *path, labelling *given)
{
    given->table = grouping_read_sheet(plan, path);
    given->rows = match_rows(plan, given->table);
    int32_t *positions = sheet_numbered_columns(given->table, "group", false, &given->count);
    given->positions = positions;
    if (given->count > 0 &&
        (plan->several.count > 0 || sheet_find_column(given->table, "group", false) < 0))
        return;
    positions[0] = find_in_assignment(given->table, "group");
    given->count = 1;
}

labelling *grouping_read_labels(grouping *plan, const arguments *args)
{
    labelling *given = NEW(labelling, 1);
    given->table = plan->data->sheet;
    if (argument(args, "assignment"))
        open_assignment(plan, argument(args, "assignment"), given);
    else
        given->positions = dataset_assignment_columns(plan->data, args, "labels", &given->count);
    given->read = column_stacked(given->table, given->positions, given->count, &plan->data->how);
    if (!given->rows)
        describe_missing(given->read);
    if (plan->several.count == 0 && given->count > 1)
        plan->several = (multiplicity){ROUNDS, given->count};
    if (plan->several.count > 0 && plan->several.count != given->count)
        fail(EXIT_USAGE, "--%s %d needs as many columns of labels, but %s has %d: %s",
             several_key(plan->several.kind), plan->several.count, given->table->name, given->count,
             SHOWN(given->read->name));
    return given;
}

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

static int32_t *labels_of(const grouping *plan, const labelling *given)
{
    const sheet *table = given->table;
    size_t rows = (size_t)plan->data->rows, count = rows * given->count;
    int32_t *labels = memset(allocate(count, sizeof *labels), -1, count * sizeof *labels);
    for (size_t i = 0; i < (size_t)given->count; i++)
        for (int32_t row = 0; row < table->rows; row++)
            if (!isnan(given->read->values[i * table->rows + row]))
                labels[i * rows + (given->rows ? given->rows[row] : row)] =
                    grouping_find_group(plan, table, row, given->positions[i]);
    return labels;
}

/* Where a group's size changes from round to round, its largest is its capacity. So it is for a
 * row's several groups, which may lack a place or list one twice. */
static void set_sizes_as_labelled(grouping *plan, anticlust_context *context, int32_t groups,
                                  int32_t count)
{
    int32_t *largest = NEW(int32_t, groups), *sizes = NEW(int32_t, groups), rows = plan->data->rows;
    size_t together = (size_t)rows * places_for_each(plan->several);
    bool leaves_out = false, steady = true;
    for (size_t first = 0; first < (size_t)rows * count; first += together) {
        memset(sizes, 0, (size_t)groups * sizeof *sizes);
        for (const int32_t *label = plan->labels + first; label < plan->labels + first + together;
             label++)
            if (*label < 0)
                leaves_out = true;
            else
                sizes[*label]++;
        for (int32_t group = 0; group < groups; group++) {
            steady &= (first == 0 || sizes[group] == largest[group]) && sizes[group] <= rows;
            largest[group] = sizes[group] > largest[group] ? sizes[group] : largest[group];
        }
    }
    if (plan->several.kind == EACH && (leaves_out || !steady)) {
        steady = false;
        for (int32_t group = 0; group < groups; group++)
            largest[group] = rows;
    } else if (leaves_out) {
        check(context, anticlust_problem_allow_subset(context, plan->problem));
    }
    check(context, (steady ? anticlust_problem_set_sizes : anticlust_problem_set_capacities)(
                       context, plan->problem, groups, largest));
}

void grouping_take_labels(grouping *plan, anticlust_context *context, const labelling *given)
{
    settle_names(plan, given->read, given->table);
    if (anticlust_problem_groups(plan->problem) > 0) {
        grouping_name_groups(plan, context);
        plan->labels = labels_of(plan, given);
        return;
    }
    plan->labels = labels_of(plan, given);
    set_sizes_as_labelled(plan, context, given->read->levels, given->count);
    grouping_name_groups(plan, context);
}
