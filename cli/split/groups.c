/* The groups: how many, how large and what they are called. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"
#include "read/number.h"
#include "read/shape.h"
#include "split/outcome.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS_SEARCHED = 100000 };

const option_group size_options = {
    "Groups",
    (const option[]){
        {"groups", "K", "K groups whose sizes differ by at most 1.", ONCE},
        {"sizes", "4,4,5", "Groups of exactly these sizes, or of shares such as 80%,20%.", ONCE},
        {"size", "4-5",
         "As few groups as keep each size in the range; one number is an upper limit. With "
         "--groups, so many.",
         ONCE},
        {"capacities", "FILE",
         "Named groups: a header, then name and capacity. Spare room is shared in proportion.",
         INPUT_FILE},
        {0}}};

static const char *size_option_given(const arguments *args)
{
    const char *name = NULL;
    for (const option *known = size_options.options; known->name; known++) {
        if (name && argument(args, known->name) &&
            (strcmp(name, "groups") != 0 || strcmp(known->name, "size") != 0))
            fail(EXIT_USAGE, "--%s and --%s both set the groups; give one", name, known->name);
        name = argument(args, known->name) ? known->name : name;
    }
    return name;
}

static int32_t *parse_sizes(const char *list, int32_t *groups)
{
    char **texts = text_split(list, ',', groups);
    int32_t *sizes = NEW(int32_t, *groups);
    for (int32_t group = 0; group < *groups; group++)
        if (!text_to_count(texts[group], &sizes[group]) || sizes[group] < 1)
            fail(EXIT_USAGE, "--sizes takes whole numbers from 1, as in 4,4,5, not '%s'",
                 SHOWN(texts[group]));
    return sizes;
}

static double *parse_shares(const char *list, int32_t *groups)
{
    char **texts = text_split(list, ',', groups);
    double *shares = NEW(double, *groups);
    for (int32_t group = 0, sign; group < *groups; group++)
        if (!number_parse(texts[group], '.', &shares[group], &sign) || sign != '%' ||
            shares[group] <= 0)
            fail(EXIT_USAGE,
                 "--sizes takes whole numbers, or else shares above 0 as in 80%%,20%%, not '%s'",
                 SHOWN(texts[group]));
    return shares;
}

static void parse_size_range(const char *text, int32_t *least, int32_t *greatest)
{
    int32_t count;
    char **ends = text_split(text, '-', &count);
    *least = 1;
    if (count > 2 || !text_to_count(ends[count - 1], greatest) ||
        (count == 2 && !text_to_count(ends[0], least)) || *least < 1 || *least > *greatest)
        fail(EXIT_USAGE, "--size takes a range such as 4-5, or an upper limit, not '%s'",
             SHOWN(text));
}

void grouping_check_usage(const arguments *args)
{
    several_check_usage(args);
    const char *input = argument(args, "input");
    bool implied = (input && strcmp(input, "mdgp") == 0) || argument(args, "labels") ||
                   argument(args, "assignment");
    if (!size_option_given(args) && !implied && !argument(args, "keep"))
        fail(EXIT_USAGE, "say what groups to make, with --groups, --sizes, --size or --capacities");
    if (argument(args, "required") && !argument(args, "subset") && !implied)
        fail(EXIT_USAGE, "--required needs --subset: without it, no row is left out");
    if (argument(args, "within") && !text_among(objective_asked(args), "balance|variance|kplus"))
        fail(EXIT_USAGE, "--within needs --objective balance, variance or kplus");
    int piped = strcmp(args->files[0], "-") == 0;
    for (int i = 0; i < args->given_count; i++)
        piped += reads_standard_input(&args->given[i]);
    if (piped > 1)
        fail(EXIT_USAGE, "only one file can come from standard input");
}

sheet *grouping_read_sheet(const grouping *plan, const char *path)
{
    dialect how = plan->data->how;
    source file = source_read(path, how.encoding, true);
    if (how.separator && !strchr(file.text, how.separator))
        how.separator = '\0'; /* --separator was meant for another of the files */
    return sheet_parse(file, &how);
}

/* The first two columns that have a name, unless one is called "capacity". */
static void find_capacity_columns(const sheet *table, int32_t *names, int32_t *capacities)
{
    *capacities = sheet_find_column(table, "capacity", false);
    *names = table->columns > 2 && sheet_is_blank(table, SHEET_HEADER, 0);
    *names += *names == *capacities;
    *capacities = *capacities < 0 ? *names + 1 : *capacities;
    double value;
    if (*capacities >= table->columns || *names >= table->columns || table->rows == 0 ||
        number_parse_either(sheet_cell(table, SHEET_HEADER, *capacities), &value))
        fail(EXIT_INPUT, "%s, line %d: it needs a header, then each group's name and capacity",
             table->name, table->header.line);
    check_no_totals(table, false);
}

void grouping_set_capacities(grouping *plan, anticlust_context *context, const sheet *table)
{
    int32_t names, position;
    plan->capacities = table;
    find_capacity_columns(table, &names, &position);
    const double *values = column_read_numbers(table, position, &plan->data->how)->values;
    int32_t *capacities = NEW(int32_t, table->rows);
    for (int32_t row = 0; row < table->rows; row++) {
        const char *name = text_trimmed(sheet_cell(table, row, names));
        if (text_is_blank(name))
            sheet_fail(table, row, names, "the group has no name");
        int32_t group = names_add(plan->group_names, name);
        if (group != row)
            sheet_fail(table, row, names, "the group '%s' is also on line %d", SHOWN(name),
                       sheet_line(table, group));
        if (!(values[row] >= 0 && values[row] <= INT32_MAX) || values[row] != floor(values[row]))
            sheet_fail(table, row, position, "the capacity '%s' is not a whole number, 0 or more",
                       SHOWN(sheet_cell(table, row, position)));
        capacities[row] = (int32_t)values[row];
    }
    check_in(table->name, context,
             anticlust_problem_set_capacities(context, plan->problem, table->rows, capacities));
}

static anticlust_status set_sizes(grouping *plan, const arguments *args, const char *name)
{
    anticlust_context *context = args->context;
    const dataset *data = plan->data;
    int32_t groups, least, greatest;
    if (!name && data->format != INPUT_MDGP)
        return anticlust_problem_set_groups(context, plan->problem,
                                            grouping_groups_named(data, args));
    if (!name)
        return anticlust_problem_set_size_limits(context, plan->problem, data->groups, data->least,
                                                 data->greatest);
    if (strcmp(name, "groups") == 0)
        return anticlust_problem_set_groups(context, plan->problem,
                                            argument_integer(args, name, 1, INT32_MAX, 0));
    if (strcmp(name, "sizes") == 0 && strchr(argument(args, name), '%')) {
        const double *shares = parse_shares(argument(args, name), &groups);
        return anticlust_problem_set_shares(context, plan->problem, groups, shares);
    }
    if (strcmp(name, "sizes") == 0) {
        const int32_t *sizes = parse_sizes(argument(args, name), &groups);
        return anticlust_problem_set_sizes(context, plan->problem, groups, sizes);
    }
    parse_size_range(argument(args, name), &least, &greatest);
    if (argument(args, "groups")) {
        /* Of a subset, one number is the size itself: with too few rows, an upper limit would hide
         * that. */
        least = plan->leaves_out && !strchr(argument(args, name), '-') ? greatest : least;
        return anticlust_problem_set_groups_in_range(
            context, plan->problem, argument_integer(args, "groups", 1, INT32_MAX, 0), least,
            greatest);
    }
    double places = (double)data->rows * places_for_each(plan->several);
    groups = (int32_t)fmin(grouping_groups_wanted(data, args, greatest), floor(places / least));
    if ((double)(groups - 1) * greatest >= places)
        return anticlust_problem_set_groups_in_range(context, plan->problem, groups, least,
                                                     greatest);
    return anticlust_problem_set_size_range(context, plan->problem, least, greatest);
}

grouping *grouping_new(anticlust_context *context, const dataset *data)
{
    grouping *plan = NEW(grouping, 1);
    plan->data = data;
    plan->group_names = names_new(data->how.keep_case);
    plan->gone_ids = names_new(data->how.keep_case);
    check(context, anticlust_problem_new(context, data->distance, &plan->problem));
    own_problem(plan->problem);
    return plan;
}

void grouping_name_groups(grouping *plan, anticlust_context *context)
{
    plan->groups = anticlust_problem_groups(plan->problem);
    if (names_count(plan->group_names) > 0) {
        check(context, anticlust_problem_set_group_names(context, plan->problem,
                                                         names_all(plan->group_names)));
        return;
    }
    const char **numbers = text_numbers(plan->groups);
    for (int32_t group = 0; group < plan->groups; group++)
        names_add(plan->group_names, numbers[group]);
}

static void set_groups(grouping *plan, const arguments *args)
{
    const char *name = size_option_given(args);
    if (name)
        plan->sizes_text = format_text("--%s %s", name, argument(args, name));
    if (argument(args, "groups") && argument(args, "size"))
        plan->sizes_text =
            format_text("--groups %s %s", argument(args, "groups"), plan->sizes_text);
    if (argument(args, "capacities"))
        grouping_set_capacities(plan, args->context,
                                grouping_read_sheet(plan, argument(args, "capacities")));
    else
        check_in(name ? format_text("%s with %s", plan->data->name, SHOWN(plan->sizes_text))
                      : plan->data->name,
                 args->context, set_sizes(plan, args, name));
}

grouping *grouping_build(const arguments *args, const dataset *data)
{
    grouping *plan = grouping_new(args->context, data);
    plan->leaves_out = argument(args, "subset") != NULL;
    if (plan->leaves_out)
        check(args->context, anticlust_problem_allow_subset(args->context, plan->problem));
    plan->several = several_asked(args);
    if (plan->several.kind == EACH)
        check(args->context,
              anticlust_problem_set_each(args->context, plan->problem, plan->several.count));
    bool scoring = argument(args, "labels") || argument(args, "assignment");
    bool keeping = argument(args, "keep") && !scoring;
    if (size_option_given(args) || data->format == INPUT_MDGP || keeping)
        set_groups(plan, args);
    if (keeping && !plan->capacities)
        grouping_keep_names(plan, args);
    if (scoring)
        grouping_take_labels(plan, args->context, grouping_read_labels(plan, args));
    else
        grouping_name_groups(plan, args->context);
    if (argument(args, "keep"))
        plan->old_names = grouping_named_groups(data, args, "keep", &(int32_t){0})->level_set;
    grouping_add_rules(plan, args);
    grouping_add_wishes(plan, args);
    grouping_add_similar(plan, args);
    grouping_set_strata(plan, args);
    return plan;
}

int32_t grouping_find_group(const grouping *plan, const sheet *table, int32_t row, int32_t position)
{
    return grouping_group_named(plan, sheet_cell(table, row, position), table, row, position);
}

int32_t grouping_group_named(const grouping *plan, const char *name, const sheet *table,
                             int32_t row, int32_t position)
{
    int32_t group = names_find(plan->group_names, name);
    if (group >= 0)
        return group;
    const char *const *names = names_all(plan->group_names);
    const char *hint = text_suggestion(name, names, plan->groups);
    sheet_fail(table, row, position, "there is no group '%s'%s", SHOWN(name),
               *hint ? hint
                     : format_text("; the %d groups run from %s to %s, and --capacities names them",
                                   plan->groups, SHOWN(names[0]), SHOWN(names[plan->groups - 1])));
}

int32_t grouping_row_named(grouping *plan, const char *id)
{
    const dataset *data = plan->data;
    if (!plan->ids) {
        plan->ids = dataset_new_id_set(data);
        for (int32_t i = 0; i < data->rows; i++)
            names_add(plan->ids, data->ids[i]);
    }
    return names_find(plan->ids, id);
}

int32_t grouping_find_row(grouping *plan, const sheet *table, int32_t row, int32_t position)
{
    return grouping_row_in_cell(plan, sheet_cell(table, row, position), table, row, position);
}

/* Where else in the table a text stands that is no id; or NULL. */
static const char *hint_at_other_column(const dataset *data, const char *text)
{
    const sheet *table = data->format == INPUT_TABLE && !text_is_blank(text) ? data->sheet : NULL;
    for (int32_t position = 0; table && position < table->columns; position++) {
        name_set *wanted = dataset_new_id_set(data);
        int32_t found = 0;
        names_add(wanted, text);
        for (int32_t row = 0; row < table->rows && row < MOST_ROWS_SEARCHED; row++)
            found += names_find(wanted, sheet_cell(table, row, position)) == 0;
        const char *name = text_trimmed(sheet_cell(table, SHEET_HEADER, position));
        if (found == 1 && *name)
            return format_text(
                ", but it stands in the column %s; to name rows by that, give --id '%s'",
                SHOWN(name), SHOWN(name));
    }
    return NULL;
}

int32_t grouping_row_in_cell(grouping *plan, const char *id, const sheet *table, int32_t row,
                             int32_t position)
{
    const dataset *data = plan->data;
    int32_t found = grouping_row_named(plan, id);
    if (found >= 0 || names_find(plan->gone_ids, id) >= 0)
        return found;
    const char *elsewhere = data->no_id_reason ? NULL : hint_at_other_column(data, id);
    const char *hint = elsewhere            ? elsewhere
                       : data->no_id_reason ? format_text("; %s", data->no_id_reason)
                       : data->numbered     ? "; the ids are row numbers unless --id names a column"
                                            : text_suggestion(id, data->ids, data->rows);
    if (!plan->old_names || text_is_blank(id))
        sheet_fail(table, row, position, "no row has the id '%s'%s", SHOWN(id), hint);
    names_add(plan->gone_ids, id);
    warn("%s, line %d: no row has the id '%s', so it is passed over as someone who has left%s",
         table->name, sheet_line(table, row), SHOWN(id), hint);
    return -1;
}
