/* The rules that options draw from the table's columns. */
#include "split/grouping.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

const option_group rule_options = {
    "Rules, which always hold (any set of them works together)",
    (const option[]){
        {"together", "COL", "Rows with the same value share a group.", REPEATABLE},
        {"apart", "COL", "Rows with the same value never share a group.", REPEATABLE},
        {"fixed", "COL", "A cell that is not empty names the row's group.", REPEATABLE},
        {"allow", "COL", "A cell lists the only groups that the row may enter.", REPEATABLE},
        {"forbid", "COL", "A cell lists groups that the row may not enter.", REPEATABLE},
        {"match", "COL=GROUPCOL",
         "A row shares a value with its group's cell in the file of --capacities.", REPEATABLE},
        {"same", "COL", "The members of a group share a value.", REPEATABLE},
        {"rules", "FILE",
         "CSV rule,id,target: together or apart with a second id, allow or forbid with a group.",
         INPUT_FILE | REPEATABLE},
        {"balance", "COL",
         "Each group has its share of each value, rounded up or down; with A+B, of each "
         "combination.",
         REPEATABLE},
        {"quota", "COL=VALUE:MIN-MAX", "Each group has that many rows with the value.", REPEATABLE},
        {"no-lone", "COL=VALUE", "Each group has no row with the value, or at least two.",
         REPEATABLE},
        {"cover", "COL", "Each group has every value at least once.", REPEATABLE},
        {"subset", NULL, "Let the sizes add up to fewer than all rows; the rest are left out.",
         ONCE},
        {"required", "COL", "Never leave out a row whose cell is true.", REPEATABLE},
        {"relax", NULL, NULL, ONCE},
        {0}}};

/* One option at work. */
typedef struct {
    grouping *plan;
    anticlust_context *context;
    const given_option *given;
    rule_set *set;
} rule_source;

static const column *read_values(const rule_source *from,
                                 column *(*read)(const sheet *, int32_t, const dialect *))
{
    const dataset *data = from->plan->data;
    const column *named = dataset_read(
        data, dataset_column(data, from->given->option->name, from->given->value), read);
    describe_missing(named);
    return named;
}

static void note_added(const rule_source *from, anticlust_status status)
{
    check_in(from->plan->data->name, from->context, status);
    from->plan->rule_count = anticlust_problem_rules(from->plan->problem);
}

static const column *read_column(const rule_source *from,
                                 column *(*read)(const sheet *, int32_t, const dialect *))
{
    const dataset *data = from->plan->data;
    int32_t position = dataset_column(data, from->given->option->name, from->given->value);
    const column *named = read(data->sheet, position, &data->how);
    describe_missing(named);
    return named;
}

static int32_t *codes_of(const grouping *plan, const column *read)
{
    if (read->starts)
        return read->codes;
    int32_t *codes = NEW(int32_t, plan->data->rows);
    for (int32_t row = 0; row < plan->data->rows; row++)
        codes[row] = isnan(read->values[row]) ? -1 : (int32_t)read->values[row];
    return codes;
}

/* A value that one row has binds nothing, unless every group needs it. */
static void add_for_each_value(const rule_source *from, int32_t kind, const column *read)
{
    grouping *plan = from->plan;
    int32_t *codes = codes_of(plan, read);
    const char *prefix = format_text("--%s %s=", from->given->option->name, SHOWN(read->name));
    note_added(from, anticlust_problem_add_rules_for_lists(
                         from->context, plan->problem, kind, read->starts, codes, read->levels,
                         kind == ANTICLUST_COVER ? 1 : 2, prefix, read->level_names));
    release(read->starts ? NULL : codes);
}

static void add_balance(const rule_source *from)
{
    const column *read = from->set->counted =
        dataset_categories(from->plan->data, "balance", from->given->value);
    if (read->levels > 10 && read->levels > from->plan->data->rows / 2)
        warn("--balance counts each value apart, and most values of %s are rare; as a feature, a "
             "number is balanced without it",
             SHOWN(read->name));
    add_for_each_value(from, ANTICLUST_BALANCE, read);
}

static void add_fixed(const rule_source *from)
{
    const dataset *data = from->plan->data;
    const column *read = read_column(from, column_read_names);
    for (int32_t row = 0; row < data->rows; row++) {
        const char *cell = sheet_cell(data->sheet, row, read->position);
        if (isnan(read->values[row]) && names_find(from->plan->group_names, cell) < 0)
            continue;
        int32_t group = grouping_find_group(from->plan, data->sheet, row, read->position);
        note_added(from, anticlust_problem_add_placement(from->context, from->plan->problem,
                                                         ANTICLUST_FIXED, from->set->text, row, 1,
                                                         &group));
    }
}

static bool is_gone(const grouping *plan, const char *group)
{
    return plan->old_names && names_find(plan->old_names, group) >= 0 &&
           names_find(plan->group_names, group) < 0;
}

/* Commas or semicolons part the names, unless the whole cell is one. `listed` is all false between
 * calls. */
static int32_t read_groups(const grouping *plan, int32_t kind, int32_t row, int32_t position,
                           bool *listed, int32_t *groups)
{
    const sheet *table = plan->data->sheet;
    const char *cell = sheet_cell(table, row, position);
    int32_t parts = 1, count = 0;
    int separator = names_find(plan->group_names, cell) >= 0 ? '\0' : strchr(cell, ';') ? ';' : ',';
    char **names = text_split(cell, (char)separator, &parts);
    for (int32_t i = 0; i < parts; i++) {
        if (text_is_blank(names[i]) || (kind == ANTICLUST_FORBID && is_gone(plan, names[i])))
            continue;
        int32_t group = grouping_group_named(plan, text_trimmed(names[i]), table, row, position);
        if (!listed[group])
            groups[count++] = group;
        listed[group] = true;
    }
    for (int32_t i = 0; i < count; i++)
        listed[groups[i]] = false;
    return count;
}

static void add_listed_groups(const rule_source *from, int32_t kind)
{
    const grouping *plan = from->plan;
    const column *read = read_column(from, column_read_names);
    bool *listed = NEW(bool, plan->groups);
    int32_t *groups = NEW(int32_t, plan->groups);
    for (int32_t row = 0; row < plan->data->rows; row++) {
        const char *cell = sheet_cell(plan->data->sheet, row, read->position);
        if (isnan(read->values[row]) && names_find(plan->group_names, cell) < 0)
            continue;
        int32_t count = read_groups(plan, kind, row, read->position, listed, groups);
        if (count > 0)
            note_added(from, anticlust_problem_add_placement(from->context, plan->problem, kind,
                                                             from->set->text, row, count, groups));
    }
}

static void add_allow(const rule_source *from)
{
    add_listed_groups(from, ANTICLUST_ALLOW);
}

static void add_forbid(const rule_source *from)
{
    add_listed_groups(from, ANTICLUST_FORBID);
}

static const int32_t *rows_of_level(const rule_source *from, const column *read, int32_t level,
                                    int32_t *count)
{
    int32_t *rows = NEW(int32_t, from->plan->data->rows);
    *count = 0;
    for (int32_t row = 0; row < from->plan->data->rows; row++)
        if (column_has_level(read, row, level))
            rows[(*count)++] = row;
    return rows;
}

static void add_for_level(const rule_source *from, int32_t kind, const column *read, int32_t level)
{
    int32_t count;
    const int32_t *rows = rows_of_level(from, read, level, &count);
    if (count > 0)
        note_added(from, anticlust_problem_add_rule(from->context, from->plan->problem, kind,
                                                    from->set->text, count, rows));
}

/* Reads the column of a "COL=VALUE" into the rule set, and returns that value's level. */
static int32_t read_counted_value(const rule_source *from, const char *text)
{
    const dataset *data = from->plan->data;
    const char *value;
    int32_t position = dataset_column_with_value(data, from->given->option->name,
                                                 from->given->option->value, text, &value);
    const column *read = from->set->counted = dataset_read(data, position, column_read_nominal);
    int32_t level = column_find_level(read, value);
    if (level >= 0)
        return level;
    sheet_fail(data->sheet, SHEET_HEADER, position, "no row has the value '%s' of --%s%s",
               SHOWN(value), from->given->option->name,
               names_find(read->missing_texts, value) >= 0 && *value
                   ? ", which was taken as missing; --missing '' keeps it"
                   : text_suggestion(value, read->level_names, read->levels));
}

/* "2-3", "2" for exactly two, or "2-" and "-3" with an open end. */
static bool parse_quota_range(const char *text, int32_t rows, int32_t *least, int32_t *greatest)
{
    int32_t count;
    char **ends = text_split(text, '-', &count);
    *least = 0;
    if (count > 2 || !strpbrk(text, "0123456789") || (*ends[0] && !text_to_count(ends[0], least)))
        return false;
    *greatest = rows > *least ? rows : *least;
    return (!*ends[count - 1] || text_to_count(ends[count - 1], greatest)) && *least <= *greatest;
}

static void add_quota(const rule_source *from)
{
    const char *text = from->given->value, *colon = strrchr(text, ':');
    int32_t least, greatest, count;
    if (!colon || !parse_quota_range(colon + 1, from->plan->data->rows, &least, &greatest))
        fail(EXIT_USAGE, "--quota takes COL=VALUE:MIN-MAX, as in sex=F:2-3, not '%s'", SHOWN(text));
    int32_t level = read_counted_value(from, format_text("%.*s", (int)(colon - text), text));
    const int32_t *rows = rows_of_level(from, from->set->counted, level, &count);
    note_added(from, anticlust_problem_add_quota(from->context, from->plan->problem,
                                                 from->set->text, count, rows, least, greatest));
}

static void add_no_lone(const rule_source *from)
{
    int32_t level = read_counted_value(from, from->given->value);
    add_for_level(from, ANTICLUST_NO_LONE, from->set->counted, level);
}

static void add_together(const rule_source *from)
{
    add_for_each_value(from, ANTICLUST_TOGETHER, read_values(from, column_read_names));
}

static void add_apart(const rule_source *from)
{
    add_for_each_value(from, ANTICLUST_APART, read_values(from, column_read_names));
}

static void add_avoid(const rule_source *from)
{
    from->set->wish = WISH_AVOID;
    add_for_each_value(from, ANTICLUST_AVOID, read_values(from, column_read_names));
}

static void add_cover(const rule_source *from)
{
    from->set->counted = read_values(from, column_read_nominal);
    add_for_each_value(from, ANTICLUST_COVER, from->set->counted);
}

static void add_same(const rule_source *from)
{
    const column *read = from->set->shared = read_values(from, column_read_nominal);
    note_added(from,
               anticlust_problem_add_same(from->context, from->plan->problem, from->set->text,
                                          read->starts, codes_of(from->plan, read), read->levels));
}

static void add_match(const rule_source *from)
{
    const grouping *plan = from->plan;
    const dataset *data = plan->data;
    const char *name;
    int32_t position = dataset_column_with_value(
        data, from->given->option->name, from->given->option->value, from->given->value, &name);
    if (!plan->capacities)
        fail(EXIT_USAGE, "--match needs --capacities, whose file says what each group offers");
    int32_t offers = sheet_find_column(plan->capacities, name, data->how.keep_case);
    if (offers < 0)
        fail(EXIT_INPUT, "%s, line %d: there is no column '%s' for --match", plan->capacities->name,
             plan->capacities->header.line, SHOWN(name));
    const column *offered = column_read_sets(plan->capacities, offers, &data->how, NULL);
    int32_t known = offered->levels;
    const column *wanted = column_read_sets(data->sheet, position, &data->how, offered->level_set);
    for (int32_t row = 0; row < data->rows && !plan->leaves_out; row++) {
        bool met = wanted->starts[row] == wanted->starts[row + 1];
        for (int32_t at = wanted->starts[row]; at < wanted->starts[row + 1]; at++)
            met |= wanted->codes[at] < known;
        const char *cell = sheet_cell(data->sheet, row, position);
        if (!met)
            sheet_fail(data->sheet, row, position, "no group of %s offers '%s'%s",
                       plan->capacities->name, SHOWN(cell),
                       text_suggestion(cell, wanted->level_names, known));
    }
    note_added(from, anticlust_problem_add_match(from->context, plan->problem, from->set->text,
                                                 wanted->starts, wanted->codes, offered->starts,
                                                 offered->codes, wanted->levels));
}

static void add_required(const rule_source *from)
{
    add_for_level(from, ANTICLUST_REQUIRED, read_column(from, column_read_truth), 1);
}

static void add_file(const rule_source *from)
{
    grouping_add_rule_file(from->plan, from->context,
                           grouping_read_sheet(from->plan, from->given->value));
}

static const struct {
    const char *option;
    void (*add)(const rule_source *from);
} adders[] = {{"together", add_together}, {"apart", add_apart},       {"fixed", add_fixed},
              {"rules", add_file},        {"balance", add_balance},   {"quota", add_quota},
              {"no-lone", add_no_lone},   {"required", add_required}, {"avoid", add_avoid},
              {"allow", add_allow},       {"forbid", add_forbid},     {"match", add_match},
              {"same", add_same},         {"cover", add_cover}};

rule_set *grouping_open_set(grouping *plan, const given_option *given)
{
    rule_set *set = &plan->rule_sets[plan->rule_set_count++];
    set->given = given;
    set->text = format_text("--%s %s", given->option->name, shown(given->value, 100).text);
    set->first = plan->rule_count;
    return set;
}

/* The kinds come in a fixed order, so that the order of the options does not change a result. */
void grouping_add_rules(grouping *plan, const arguments *args)
{
    plan->rule_sets = NEW(rule_set, args->given_count);
    for (size_t kind = 0; kind < sizeof adders / sizeof *adders; kind++)
        for (int i = 0; i < args->given_count; i++) {
            const given_option *given = &args->given[i];
            if (strcmp(given->option->name, adders[kind].option) != 0)
                continue;
            rule_set *set = grouping_open_set(plan, given);
            adders[kind].add(&(rule_source){plan, args->context, given, set});
            set->count = plan->rule_count - set->first;
        }
}

void grouping_set_strata(grouping *plan, const arguments *args)
{
    const char *name = argument(args, "within");
    if (!name)
        return;
    plan->strata = dataset_categories(plan->data, "within", name);
    if (plan->strata->starts)
        fail(EXIT_USAGE, "--within takes one value for each row, and no column of --sets");
    check_in(plan->data->name, args->context,
             anticlust_problem_set_strata(args->context, plan->problem,
                                          codes_of(plan, plan->strata), plan->strata->levels));
}
